import { readFileSync } from 'node:fs';
import { digest } from '../../../files/digest';
import { MAX_DRAGONS, readRoster } from '../../../games/dragon/roster';
import { InvalidTask, type Task } from '../../../games/dragon/task';
import { selectNamedFiles } from '../../../submissions/select';
import type { TestCase } from '../../../suite/test-case';
import type { Machine } from '../../../execution/machine';
import type { Job } from '../../../execution/process/job';
import type { ProgramFile, Limits } from '../../../model/program';
import { limitsFor } from '../../../subjects/outcome';
import { Compiler } from '../../../execution/compiler';
import { dragonKit, kitKey, kitSource, STANDARD } from './kit';
import {
  BUILD_RUNNER,
  buildJob,
  buildProblem,
  type Built,
  hasSucceeded,
  type Recipe,
} from '../../../subjects/build/recipe';
import { fastInputs } from './shortcuts';

const PROGRAM = process.platform === 'win32' ? 'main.exe' : 'main';
const COURSE_FLAGS = ['-o', PROGRAM, '-I', '.', STANDARD];
/** A static program starts three times as fast, and gold links it twice as fast. */
const FAST_LINK = ['-static', '-s', '-fuse-ld=gold'];

export const DRAGON_INCLUDES = { 'dragon.h': ['main.h'], 'dragon.cpp': ['dragon.h'] };

export function jobForTask(task: Task, limits: Limits): Job {
  const roster = 'roster' in task ? task.roster : undefined;
  const first =
    'threshold' in task ? task.threshold : 'warrior' in task ? task.warrior.skill : 'damage' in task ? task.damage : 0;
  return {
    argv: [
      `./${PROGRAM}`,
      task.task,
      // A roster must not take the program's place in the working folder.
      roster?.name === PROGRAM ? `${PROGRAM}_` : (roster?.name ?? ''),
      'warrior' in task ? task.warrior.name : '',
      String(first),
      String('hp' in task ? task.hp : 0),
      'map' in task ? task.map.map((row) => row.join(' ')).join(' ') : '',
      ...('warriors' in task ? task.warriors : [])
        .slice(0, MAX_DRAGONS)
        .flatMap(({ name, skill, id }) => [name, String(skill), String(id)]),
    ],
    files:
      roster?.text === undefined || roster.name === PROGRAM
        ? []
        : [{ path: roster.name, content: Buffer.from(roster.text) }],
    limits,
  };
}

function jobFor(testCase: TestCase): Job {
  const { task, errorFor } = testCase.requireDragon();
  const roster = 'roster' in task ? readRoster(task.roster, testCase.settings.dragonRules) : undefined;
  if (roster && 'dragons' in roster && roster.dragons.length > MAX_DRAGONS) {
    throw errorFor(
      new InvalidTask('roster', `N is ${roster.dragons.length}, but students' arrays hold ${MAX_DRAGONS} dragons`),
    );
  }
  return jobForTask(task, limitsFor(testCase));
}

/** The dragon assignment: the student's dragon.h and dragon.cpp, with our main.h and driver. */
export function dragonRecipe(): Recipe {
  const compiler = Compiler.require('building a submission');
  const key = kitKey(compiler);
  let canLinkFast = process.platform === 'linux';

  async function build(sources: ProgramFile[], machine: Machine): Promise<Built> {
    // No student's code runs in this build, so one sandbox can serve the whole class.
    const pool = machine.sharedPool({ ...BUILD_RUNNER, shared: await dragonKit(compiler, key, machine.cache) });
    const plain = [...compiler.argv, ...COURSE_FLAGS, 'calls.cpp', 'dragon.cpp', 'driver.o'];
    const fast = [
      ...compiler.argv,
      ...COURSE_FLAGS,
      '-pipe',
      ...fastInputs(sources),
      'driver.o',
      ...(canLinkFast ? FAST_LINK : []),
    ];
    let result = await pool.run(buildJob(fast, sources));
    // The course's own flags have the last word on whether it builds, and give the errors that the student would see.
    if (result.ending === 'exit' && !hasSucceeded(result)) {
      canLinkFast &&= !/cannot find (?:-l|.ld.)|-static|-fuse-ld/.test(result.stderr.toString());
      result = await pool.run(buildJob(plain, sources));
    }
    if (!hasSucceeded(result)) return { problem: buildProblem(result, plain) };
    return { files: result.files.filter(({ path }) => path === PROGRAM) };
  }

  return {
    identity: digest(key, ...COURSE_FLAGS, ...FAST_LINK),
    includes: DRAGON_INCLUDES,
    requiredGlobals: ['dragons', 'dragonDamages', 'N'],
    compileWith: { flags: [STANDARD], files: [{ path: 'main.h', content: readFileSync(kitSource('main.h')) }] },
    select: (files) => selectNamedFiles(files, Object.keys(DRAGON_INCLUDES)),
    build,
    jobFor,
  };
}
