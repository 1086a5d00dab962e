// Writes out the cases that a kit holds, each with all that it inherits. No suite.json is copied.
import { existsSync } from 'node:fs';
import { basename, posix, resolve } from 'node:path';
import type { RunContext } from '../../assignments/assignment';
import { isWithin, pathFrom } from '../../files/paths';
import { readBytes } from '../../files/read';
import { groupBy } from '../../group-by';
import { type ProgramFile, textFile } from '../../model/program';
import { PACKED_FILE } from '../../suite/case-names';
import type { PackedCase, PackedSettings, PackedSuite } from '../../suite/packed';
import type { Settings } from '../../suite/settings';
import type { Suite } from '../../suite/suite';
import type { TeacherSide } from '../../suite/teacher-paths';
import { MAX_CASE_BYTES } from '../../suite/test-case';
import { CourseFiles, type Shown } from './course-files';
import { type CountedCase, type Division, folderOf } from './held-cases';

/** The settings of a folder that are copied as they are. One that is not listed here stays out of the kit. */
const COPIED = [
  ...['compare', 'limits', 'seed', 'args', 'exit', 'terminal', 'checkerArgs', 'checkerLimits', 'fullScore'],
  ...['build', 'run', 'languages', 'submit', 'rules'],
] as (keyof Settings & keyof PackedSettings)[];

interface Packed {
  files: ProgramFile[];
  shown: Shown[];
}

const placeOf = (path: string, root: string): string | undefined =>
  isWithin(path, root) ? pathFrom(root, path) || '.' : undefined;

function settingsOf(each: CountedCase, folder: Settings, teacher: TeacherSide, held: HeldFacts): PackedSettings {
  const { allOrNothing, needs, leastOf, caseCommands } = folder;
  const ofHeld = (paths?: string[]) => paths?.filter((path) => held.folders.has(resolve(folderOf(each), path)));
  return {
    ...(Object.fromEntries(COPIED.map((field) => [field, folder[field]])) as Pick<
      Settings,
      'compare' | 'limits' | 'rules'
    >),
    assignment: each.testCase.assignment,
    hidden: false,
    teacher,
    allOrNothing: allOrNothing && (placeOf(allOrNothing, each.files.root) ?? '.'),
    needs: ofHeld(needs),
    leastOf: ofHeld(leastOf),
    caseCommands: caseCommands?.filter((command) => held.commands.has(command)),
  };
}

/** Settings that speak of other cases are cut down to these. */
interface HeldFacts {
  folders: Set<string>;
  commands: Set<string | undefined>;
}

/** A case, and its own files by their paths in the packed suite. */
async function packCase(each: CountedCase): Promise<[Omit<PackedCase, 'settings'>, ProgramFile[]]> {
  const { files, testCase, assignment, group, points } = each;
  const { id, root, unitTest, named } = files;
  const { fields: resolved, reads = [] } = (await assignment.resolve?.(testCase)) ?? {};
  const input = files.isInline ? undefined : placeOf(files.input, root);
  const expected = files.hasExpected
    ? (placeOf(files.expected, root) ?? posix.join(posix.dirname(id), basename(files.expected)))
    : undefined;
  const own = [
    ...(input === undefined ? [] : [{ path: input, content: testCase.input }]),
    ...(expected === undefined ? [] : [{ path: expected, content: testCase.expected! }]),
    // These are only for students to read, as `resolved` has what is in them.
    ...reads
      .filter((path) => isWithin(path, root) && existsSync(path))
      .map((path) => ({ path: placeOf(path, root)!, content: readBytes(path, MAX_CASE_BYTES) })),
  ];
  const entry = { ...named?.entry, hidden: undefined, points: undefined, note: testCase.settings.note };
  const test = unitTest && { ...unitTest.test, startSeconds: unitTest.batch.startSeconds };
  return [{ id, group, points, input, expected, entry, unitTest: test, resolved }, own];
}

/** A line for each case, so that a person can find one. */
function textOf({ version, settings, cases }: PackedSuite): string {
  const list = (items: object[]): string => `[\n${items.map((item) => `    ${JSON.stringify(item)}`).join(',\n')}\n  ]`;
  return `{\n  "version": ${version},\n  "settings": ${list(settings)},\n  "cases": ${list(cases)}\n}\n`;
}

export async function packSuite(suite: Suite, division: Division, runContext: RunContext): Promise<Packed> {
  const { held } = division;
  const packed = await Promise.all(held.map(packCase));
  const ownFiles = [...new Map(packed.flatMap(([, files]) => files).map((file) => [file.path, file])).values()];
  const course = new CourseFiles(division, [PACKED_FILE, ...ownFiles.map(({ path }) => path)], runContext);
  const sides = new Map<object, TeacherSide>();
  for (const [assignment, cases] of groupBy(held, (each) => each.assignment))
    sides.set(assignment, await course.sideOf(cases));

  const facts: HeldFacts = {
    folders: new Set(held.map(folderOf)),
    commands: new Set(held.flatMap(({ testCase: { settings } }) => [settings.build, settings.run])),
  };
  const positions = new Map<string, number>();
  const cases = held.map((each, at): PackedCase => {
    const teacher = sides.get(each.assignment)!;
    const folder = suite.settingsOf({ ...each.files, named: undefined });
    const key = JSON.stringify(settingsOf(each, folder, teacher, facts));
    if (!positions.has(key)) positions.set(key, positions.size);
    const [own] = packed[at]!;
    const input = own.unitTest ? `${teacher.tests!.path}/${own.unitTest.file}` : own.input;
    return { ...own, input, settings: positions.get(key)! };
  });
  const settings = [...positions.keys()].map((key) => JSON.parse(key) as PackedSettings);

  // A folder that `files` names has to be there even with nothing in it, and git keeps no empty folder.
  const shownFiles = course.shown.flatMap(({ place, files }) =>
    (files.length > 0 ? files : [textFile('.gitkeep', '')]).map((file) => ({
      ...file,
      path: posix.join(place, file.path),
    })),
  );
  return {
    files: [textFile(PACKED_FILE, textOf({ version: 1, settings, cases })), ...ownFiles, ...shownFiles],
    shown: course.shown,
  };
}
