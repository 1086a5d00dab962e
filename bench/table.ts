// Prints the figures as the rows of a Markdown table, each as soon as it is known.

type Target = { atLeast: number } | { atMost: number };

export const printRow = (...cells: (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);

export function printHeadings(...headings: string[]): void {
  console.log();
  printRow(...headings);
  printRow(...headings.map(() => '---'));
}

export const time = (seconds: number): string => `${seconds.toFixed(seconds < 1 ? 3 : seconds < 10 ? 2 : 1)} s`;

function againstTarget(figure: number, unit: string, target?: Target): string[] {
  const shown = figure.toFixed(figure < 10 ? 2 : figure < 100 ? 1 : 0) + unit;
  if (!target) return [shown, '', ''];
  const [words, isMet] =
    'atLeast' in target
      ? [`at least ${target.atLeast}`, figure >= target.atLeast]
      : [`at most ${target.atMost}`, figure <= target.atMost];
  return [shown, words, isMet ? 'met' : 'MISSED'];
}

export function faster(what: string, ours: number, peerName: string, peer: number, atLeast?: number): void {
  const target = atLeast === undefined ? undefined : { atLeast };
  printRow(what, time(ours), `${peerName}: ${time(peer)}`, ...againstTarget(peer / ours, '× as fast', target));
}

export function slower(what: string, ours: number, peerName: string, peer: number, atMost?: number): void {
  const target = atMost === undefined ? undefined : { atMost };
  printRow(what, time(ours), `${peerName}: ${time(peer)}`, ...againstTarget(ours / peer, '× the time', target));
}

export function amount(what: string, seconds: number, figure: number, unit: string, atMost?: number): void {
  printRow(what, time(seconds), '', ...againstTarget(figure, unit, atMost === undefined ? undefined : { atMost }));
}
