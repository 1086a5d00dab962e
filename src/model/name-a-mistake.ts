import type { Insight, Results } from './results';

/**
 * The lines of suite.json that would name the unexplained wrong output that some students share. `from` is the student
 * whose code to copy to `program`: the one who passed most, and so is likeliest to have no other fault.
 */
export function linesToNameMistake(
  { subjects }: { subjects: readonly Pick<Results['subjects'][number], 'name' | 'score'>[] },
  { cases, students }: Insight['sharedOutputs'][number],
): { from: string; program: string; lines: string[] } {
  const sharing = new Set(students);
  const best = subjects.filter(({ name }) => sharing.has(name)).sort((a, b) => b.score - a.score)[0];
  const stem = (cases[0] ?? '').replace(/\W+/g, '-').slice(-40).replace(/^-|-$/g, '');
  const name = `wrong-on-${stem || 'a-case'}`;
  const program = `mistakes/${name}`;
  const entry = `"${name}": { "program": "${program}", "says": "What is wrong, and the right rule." }`;
  return { from: best?.name ?? students[0]!, program, lines: ['"mistakes": {', `  ${entry}`, '}'] };
}
