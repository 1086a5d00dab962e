import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateCases } from '../../assignments/dragon/generation/generate';
import { UserError } from '../../errors';
import { writeAtomically } from '../../files/write';
import type { TaskName } from '../../games/dragon/task';
import { PACKAGE_ROOT } from '../../package-root';
import { caseFiles } from '../../assignments/dragon/formats/write-case';
import { visible } from '../../text/visible';
import { shellWord, someOf } from '../../text/words';
import { print } from '../../text/console';

const STARTER_CASES = 16;
const COURSE_MARKS: Record<TaskName, number> = {
  readFile: 3,
  findKthStrongestDragon: 1,
  compatibilityCheck: 1,
  buddyMatching: 1,
  computeChallengeTime: 1,
  fighterDamage: 1,
  findHeritageLocation: 0.5,
  findKeyLocation: 0.5,
  totalTime: 1,
};

function starterFiles(): [path: string, content: string][] {
  const suite = {
    $schema: '../node_modules/dragon-grader/schemas/suite.schema.json',
    limits: { time: 2, memory: 256 },
    marks: COURSE_MARKS,
  };
  const cases = [...generateCases({ seed: 0, count: STARTER_CASES, readings: {} })].flatMap(
    ({ task, output, aim }, index) =>
      Object.entries(caseFiles(`starter-${index + 1}`, task, output, aim?.rule)).map(
        ([name, content]): [string, string] => [join('testcases', task.task, name), content],
      ),
  );
  return [
    [join('testcases', 'suite.json'), `${JSON.stringify(suite, null, 2)}\n`],
    [join('testcases', '.gitattributes'), '# Some cases test line ends, so git must not convert them.\n* -text\n'],
    [
      join('.github', 'workflows', 'grade.yml'),
      readFileSync(join(PACKAGE_ROOT, 'examples', 'workflows', 'grade.yml'), 'utf8'),
    ],
    ...cases,
  ];
}

export function initAction(folder: string): void {
  const files = starterFiles().map(([path, content]) => ({ path: join(folder, path), content }));
  const existing = files.map(({ path }) => path).filter((path) => existsSync(path));
  if (existing.length > 0) throw new UserError(`nothing was written, as these exist already: ${someOf(existing)}`);
  for (const { path, content } of files) writeAtomically(path, content);
  const cases = visible(shellWord(join(folder, 'testcases')));
  print(
    [
      `Wrote ${STARTER_CASES} dragon cases, a suite.json and .github/workflows/grade.yml in ${visible(folder)}. Next:`,
      `  grade ${cases}`,
      `  grade generate ${cases}`,
      `  grade audit ${cases}`,
      'The workflow needs dragon-grader among the devDependencies of a package.json there, and its lock file.',
    ].join('\n'),
  );
}
