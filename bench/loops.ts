// The peers: what a teaching assistant would write in the shell. They have no sandbox, and say only pass or fail.
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { type Contender, prints } from './measure';
import { checkPasses, type ClassOfStudents } from './verdicts';

/** How a suite's files are named. */
export interface Cases {
  folder: string;
  count: number;
  inputEnding: string;
  outputEnding: string;
}

export interface Commands {
  build?: string;
  run: string;
}

/** Each shell is given many cases, so the peer does not pay for one shell a case. */
const loopOver = ({ inputEnding, outputEnding }: Cases, run: string, onPass: string): string =>
  `for f; do ${run} <"$f" | cmp -s - "\${f%${inputEnding}}${outputEnding}" && ${onPass}; done`;

/** One program, which is already built and passes every case. */
export function programLoop(cases: Cases, run: string): Contender {
  const inputs = `find ${cases.folder} -name '*${cases.inputEnding}'`;
  return {
    argv: ['sh', '-c', `${inputs} | xargs -P2 -n 100 sh -c '${loopOver(cases, run, 'printf .')}' sh`],
    check: prints(new RegExp(`^\\.{${cases.count}}$`)),
  };
}

/** Builds each student's program, and prints the student's name for each case that it passes. */
export function classLoop(cases: Cases, students: ClassOfStudents, { build = 'true', run }: Commands): Contender {
  const script = `${students.folder}.sh`;
  // It works in a copy, so that neither side finds an earlier round's programs among the students' files.
  const copy = `${students.folder}-loop`;
  const steps = ['name=$1', `cd ${copy}/$name`, build, `set -- ../../${cases.folder}/*${cases.inputEnding}`];
  writeFileSync(script, `${[...steps, loopOver(cases, `timeout 2 ${run}`, 'echo $name')].join(' && ')}; exit 0`);
  return {
    argv: ['sh', '-c', `ls ${copy} | xargs -P2 -n 1 sh ${script}`],
    before() {
      rmSync(copy, { recursive: true, force: true });
      cpSync(students.folder, copy, { recursive: true });
    },
    check(stdout) {
      const names = stdout.split('\n');
      checkPasses(students, (name) => names.filter((each) => each === name).length, cases.count);
    },
  };
}
