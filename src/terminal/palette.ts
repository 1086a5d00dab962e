import type { Colors } from '../text/console';
import type { Paint, Tint } from '../games/game';

export function painter(colors: Colors): Paint {
  const { bold, inverse, dim, cyan, red, yellow, magenta, green, blue } = colors;
  const styles: Record<Tint, (text: string) => string> = {
    player: (text) => bold(cyan(text)),
    hurt: (text) => inverse(red(text)),
    shielded: (text) => inverse(cyan(text)),
    medium: (text) => bold(yellow(text)),
    hard: (text) => bold(magenta(text)),
    danger: (text) => bold(red(text)),
    bonus: (text) => bold(green(text)),
    platform: blue,
    faint: dim,
  };
  return (tint, text) => styles[tint](text);
}
