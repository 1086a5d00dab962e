import { combat } from './combat/game';
import type { Game } from './game';
import { platformer } from './platformer/game';

/** Oldest rules first. A change of rules is a new entry, so that old logs keep replaying. */
const GAMES: readonly Game[] = [combat, platformer];

export const GAME_NAMES = [...new Set(GAMES.map((game) => game.name))];

export function rulesVersionsOf(name: string): number[] {
  return GAMES.filter((game) => game.name === name).map((game) => game.rulesVersion);
}

export function findGame(name: string, rulesVersion: number): Game | undefined {
  return GAMES.find((game) => game.name === name && game.rulesVersion === rulesVersion);
}
