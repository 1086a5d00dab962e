// A packed suite lists its cases with everything already worked out, so it needs no solution and no other case.
import { dirname, join, resolve } from 'node:path';
import { parseJson } from '../files/json';
import { MIB, readText } from '../files/read';
import { groupBy } from '../group-by';
import type { TestList, UnitTest } from '../model/unit-tests';
import type { CaseFiles, SearchFolder } from './case-files';
import type { Settings, SettingsReader } from './settings';
import type { CaseEntry, SuiteDocument } from './suite-file';
import type { TeacherSide } from './teacher-paths';
import { putInBatches } from './unit-test-cases';

/** The settings that some cases share. Every path is from the packed suite's folder, with `/`. */
export type PackedSettings = Omit<Settings, 'marks' | 'entries' | 'frozen' | 'readings'>;

export interface PackedCase {
  id: string;
  group: string;
  /** Its marks in the whole suite. */
  points: number;
  /** The position of its settings. */
  settings: number;
  /** Absent for a case that is wholly in `entry`. For a unit test, its file. */
  input?: string;
  expected?: string;
  entry: CaseEntry;
  unitTest?: UnitTest & Pick<TestList, 'startSeconds'>;
  /** What `Assignment.resolve` gave. */
  resolved?: object;
}

export interface PackedSuite {
  version: 1;
  settings: PackedSettings[];
  cases: PackedCase[];
}

function locatedIn(folder: string, side: TeacherSide): TeacherSide {
  const { checker, interactor, files, filesByLanguage, tests, outline } = side;
  const at = (path: string): string => join(folder, path);
  return {
    checker: checker && at(checker),
    interactor: interactor && at(interactor),
    files: files?.map(at),
    filesByLanguage:
      filesByLanguage && Object.fromEntries(Object.entries(filesByLanguage).map(([name, path]) => [name, at(path)])),
    tests: tests && { ...tests, path: at(tests.path), home: resolve(folder) },
    outline,
  };
}

/** JSON holds a binary file as `Buffer.toJSON` gives it. */
function withBuffers(entry: CaseEntry): CaseEntry {
  const files = Object.entries(entry.files ?? {}).map(
    ([path, content]) => [path, typeof content === 'string' ? content : Buffer.from(content)] as const,
  );
  return entry.files ? { ...entry, files: Object.fromEntries(files) } : entry;
}

/** The cases that `file` lists. Throws `InputError`. */
export function packedCasesIn(
  { root, folder, prefix }: SearchFolder,
  file: string,
  reader: SettingsReader,
): CaseFiles[] {
  const { value, errorAt } = parseJson<PackedSuite>(file, readText(file, 256 * MIB), 'packed-suite');
  const suite: SuiteDocument = { file, value: {}, errorAt };
  const named = value.cases.map(({ id, entry }) => ({ name: id, entry: withBuffers(entry), suite }));
  const entries = new Map(named.map((each) => [resolve(folder, each.name), each]));
  const shared = value.settings.map(({ teacher, allOrNothing, ...settings }): Settings => ({
    ...settings,
    teacher: locatedIn(folder, teacher),
    allOrNothing: allOrNothing && resolve(folder, allOrNothing),
    marks: new Map(),
    entries,
    frozen: true,
    readings: {},
    rulesSource: suite,
  }));

  const all = value.cases.map(({ id, group, points, input, expected, unitTest, resolved, ...packed }, at) => {
    const settings = shared[packed.settings];
    if (!settings) throw errorAt(['cases', at, 'settings'], 'there are no settings at this position');
    const path = input === undefined ? file : join(folder, input);
    const files: CaseFiles = {
      id: prefix + id,
      name: id,
      root,
      folder: dirname(path),
      input: path,
      ...((input === undefined || unitTest) && { isInline: true }),
      expected: expected === undefined ? path : join(folder, expected),
      hasExpected: expected !== undefined,
      named: named[at],
      packed: { settings, group, points, resolved },
    };
    return { files, test: unitTest, settings: reader.forCase(settings, named[at]!.entry) };
  });

  const tests = all.flatMap(({ test, ...rest }) => (test ? { test, ...rest } : []));
  for (const side of groupBy(tests, ({ settings }) => settings.teacher.tests?.path).values()) {
    const testFiles = [...new Set(side.map(({ test }) => test.file))];
    putInBatches(side, { testFiles, withheld: [], mixed: [] }, side[0]!.test.startSeconds);
  }
  return all.map(({ files }) => files);
}
