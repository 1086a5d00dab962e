// Measures a suite beyond the catalogue: every operator and number of the right solution is changed in turn, and the
// changed solutions are graded as a class. Usage: ts-node scripts/mutate.ts [CASES...]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { grade } from '../src';
import { temporaryFolder } from '../src/files/temporary';
import { writeAtomically } from '../src/files/write';
import { PACKAGE_ROOT } from '../src/package-root';

const RIGHT = join(PACKAGE_ROOT, 'examples', 'class', 'right');
const SWAPS: Record<string, string[]> = {
  '<': ['<='],
  '<=': ['<'],
  '>': ['>='],
  '>=': ['>'],
  '==': ['!='],
  '!=': ['==', '<', '>'],
  '&&': ['||'],
  '||': ['&&'],
  '+': ['-'],
  '-': ['+'],
};
/** Comments and literals come first, so that nothing inside them is changed. */
const TOKEN =
  /\/\/.*|#.*|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?<= )(?:[<>]=?|[=!]=|&&|\|\||[+-])(?= )|(?<![\w.])\d+(?![\w.])/g;

function mutantsOf(source: string): { name: string; source: string; line: string }[] {
  return [...source.matchAll(TOKEN)].flatMap(({ 0: token, index }) => {
    const changes = /^\d/.test(token)
      ? [Number(token) - 1, Number(token) + 1].map((n) => `(${n})`)
      : (SWAPS[token] ?? []);
    const before = source.slice(0, index).split('\n');
    return changes.map((change, choice) => ({
      name: `${before.length}-${before.at(-1)!.length}-${choice}`,
      source: source.slice(0, index) + change + source.slice(index + token.length),
      line: `${before.at(-1)!.trimStart()}«${token} → ${change}»${source.slice(index + token.length).split('\n')[0]}`,
    }));
  });
}

async function main(): Promise<void> {
  const folder = temporaryFolder();
  const mutants = mutantsOf(readFileSync(join(RIGHT, 'dragon.cpp'), 'utf8'));
  for (const { name, source } of mutants) {
    writeAtomically(join(folder.path, name, 'dragon.cpp'), source);
    writeAtomically(join(folder.path, name, 'dragon.h'), readFileSync(join(RIGHT, 'dragon.h')));
  }
  const paths = process.argv.length > 2 ? process.argv.slice(2) : [join(PACKAGE_ROOT, 'testcases', 'dragon')];
  const { subjects } = await grade({ paths, class: folder.path, timeLimit: 0.05 });
  const built = subjects.filter(({ problems }) => !problems);
  const survivors = new Set(built.filter(({ score, maxScore }) => score === maxScore).map(({ name }) => name));
  for (const { name, line } of mutants) if (survivors.has(name)) console.log(`line ${name.split('-')[0]}: ${line}`);
  console.log(`${built.length - survivors.size} of ${built.length} changed solutions that build lose marks`);
}

void main();
