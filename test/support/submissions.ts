import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { byId, inFolder, mapOf } from './dragon';
import { project, ROOT } from './project';

export const HEADER = readFileSync(join(ROOT, 'examples', 'class', 'right', 'dragon.h'), 'utf8');

/** A whole submission in which only findKeyLocation does anything. `x` and `y` are its results. */
export function keySolution(body = 'x = y = 1;', before = '') {
  const source = `#include "dragon.h"
${before}
Dragon dragons[MAX_DRAGONS];
int dragonDamages[5], N;
int readFile(const string, Dragon[], int[5], int &) { return 1; }
string findKthStrongestDragon(Dragon[], int[5], int, int) { return ""; }
void compatibilityCheck(Dragon[], string, int) {}
void buddyMatching(Dragon[], string[][3]) {}
void computeChallengeTime(string[][3], int[10][10]) {}
void fighterDamage(Dragon[], string[][3], int[]) {}
void findHeritageLocation(int[10][10], int &, int &) {}
void totalTime(int[10][10], int, int) {}
void findKeyLocation(int map[10][10], int &x, int &y) { ${body} }
`;
  return { 'dragon.h': HEADER, 'dragon.cpp': source };
}

/** A case whose key is (1,1). A program can tell such cases apart by map[0][0]. */
export const keyCase = (name, corner = 1, fields = {}) => ({
  [`cases/${name}_input.json`]: { task: 'findKeyLocation', map: mapOf({ '0,0': corner }), ...fields },
  [`cases/${name}_output.txt`]: '(1,1)\n',
});

/** Grades one submission on one key case, and any other files given. */
export function gradeSubmission(sources, files = {}, args = [], options = {}) {
  const folder = project({ ...keyCase('key'), ...inFolder('mine', sources), ...files });
  const run = folder.grade(['cases', '--submission', 'mine', ...args], options);
  const subject = folder.has('reports/results.json') ? folder.results().subjects[0] : undefined;
  return { ...folder, ...run, subject, cases: subject && byId(subject) };
}
