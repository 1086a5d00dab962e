// Makes a case of each unit test that the solution ran.
import { dirname, join, relative, resolve, sep } from 'node:path';
import { isFolder, isWithin } from '../files/paths';
import { groupBy } from '../group-by';
import type { TestBuild, TestList, UnitTest } from '../model/unit-tests';
import { didYouMean } from '../text/nearest';
import { quote, visible } from '../text/visible';
import { someOf } from '../text/words';
import type { CaseFiles, SearchFolder } from './case-files';
import type { Settings, SettingsReader } from './settings';
import { type NamedEntry, readSuiteFile } from './suite-file';
import type { TestsSource } from './teacher-paths';

/** An entry with any other field is a case of its own. */
const FIELDS_OF_A_TEST = ['points', 'hidden', 'note', 'limits', 'seed'];

export interface UnitTestCases {
  cases: CaseFiles[];
  /** The entries under `cases` that name some of the tests. */
  taken: Set<NamedEntry>;
  warnings: string[];
}

interface PlacedTest {
  test: UnitTest;
  /** Its file's path below the folder of tests. */
  file: string;
  files: CaseFiles;
  settings: Settings;
}

const withoutParameters = (name: string): string => name.replace(/ ?\[.*\]$|\/\d+$/s, '');

/** The names that mean this test, with all its sets of parameters or with one, the most exact last. */
function namesOf({ test: { name }, file }: PlacedTest): string[] {
  const whole = withoutParameters(name);
  const own = whole.split(whole.includes(' > ') ? ' > ' : whole.includes(' ') ? '\0' : /\.|::/).at(-1)!;
  const stem = file.replace(/\.\w+$/, '');
  return ['', name.slice(whole.length)].flatMap((parameters) =>
    [own, whole, `${stem}/${whole}`, `${file}/${whole}`].map((each) => each + parameters),
  );
}

/** The entries for a test's file and for the test, the most exact last. */
function entriesFor(placed: PlacedTest): NamedEntry[] {
  const rankOf = ({ name, suite }: NamedEntry): number =>
    name === placed.file || resolve(dirname(suite.file), name) === resolve(placed.files.input)
      ? 0
      : namesOf(placed).lastIndexOf(name) + 1 || -1;
  return [...placed.settings.entries.values()]
    .filter(
      (named) => Object.keys(named.entry).every((field) => FIELDS_OF_A_TEST.includes(field)) && rankOf(named) >= 0,
    )
    .sort((a, b) => rankOf(a) - rankOf(b));
}

function refuseAmbiguous(named: NamedEntry, all: readonly PlacedTest[]): void {
  const meant = all.filter((placed) => namesOf(placed).includes(named.name));
  const ids = new Set(meant.map(({ file, test }) => `${file}/${withoutParameters(test.name)}`));
  if (ids.size < 2) return;
  const reason = `${quote(named.name)} could be ${visible(someOf([...ids]))}; give the whole id`;
  throw named.suite.errorAt(['cases', named.name], reason);
}

/** For an entry that names nothing. */
export const didYouMeanTest = (name: string, cases: readonly CaseFiles[]): string =>
  didYouMean(
    name,
    cases.flatMap(({ unitTest, name: id }) =>
      unitTest ? [id, unitTest.test.name, unitTest.test.name.split('.').at(-1)!] : [],
    ),
  );

/** A folder that holds only hidden tests is withheld whole, with their data. */
function buildOf(side: readonly PlacedTest[], all: readonly PlacedTest[], prefix: string): TestBuild {
  const testFiles = [...new Set(side.map(({ test }) => test.file))];
  if (side[0]!.settings.hidden) return { testFiles, withheld: [], mixed: [] };
  const hidden = [...new Set(all.flatMap(({ test, settings }) => (settings.hidden ? test.file : [])))];
  const folders = hidden
    .flatMap((file) => [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1)))
    .filter((folder) => !prefix.startsWith(folder) && !testFiles.some((file) => file.startsWith(folder)));
  return {
    testFiles,
    withheld: [...new Set([...hidden.filter((file) => !testFiles.includes(file)), ...folders])],
    mixed: hidden.filter((file) => testFiles.includes(file)),
  };
}

export function putInBatches(side: readonly Omit<PlacedTest, 'file'>[], build: TestBuild, startSeconds: number): void {
  for (const alike of groupBy(side, ({ settings }) => JSON.stringify([settings.limits, settings.seed])).values()) {
    const batch = { tests: alike.map(({ test }) => test), build, startSeconds };
    for (const { files, test } of alike) files.unitTest = { test, batch };
  }
}

/** `place` is the folder whose suite.json names the tests. Throws `InputError` for an entry that cannot be used. */
export function unitTestCases(
  { root, folder: home, prefix: idPrefix }: SearchFolder,
  { path }: TestsSource,
  { tests, prefix, startSeconds }: TestList,
  reader: SettingsReader,
): UnitTestCases {
  const all = tests.map((test): PlacedTest => {
    const file = test.file.slice(prefix.length);
    const input = isFolder(path) ? join(path, file) : path;
    // A suite.json among the tests, or marks for one of their folders, applies as it does to any other case.
    const folder = isWithin(input, home) ? join(home, relative(home, dirname(input))) : home;
    const name = `${file}/${test.name}`;
    const id = (idPrefix + name).replaceAll(sep, '/');
    const files = { id, name, root, folder, input, isInline: true as const, expected: input, hasExpected: false };
    return { test, file, files, settings: reader.of(folder) };
  });

  const suite = readSuiteFile(home)!;
  const taken = new Set<NamedEntry>();
  for (const placed of all) {
    const entries = entriesFor(placed);
    for (const named of entries) taken.add(named);
    const entry = entries.reduce<NamedEntry['entry']>(
      (below, { entry: own }) => ({ ...below, ...own, limits: { ...below.limits, ...own.limits } }),
      placed.test.declared,
    );
    placed.files.named = { name: placed.files.name, suite, ...entries.at(-1), entry };
    placed.settings = reader.forCase(placed.settings, entry);
  }
  for (const named of taken) refuseAmbiguous(named, all);

  const warnings: string[] = [];
  for (const side of groupBy(all, ({ settings }) => settings.hidden).values()) {
    const build = buildOf(side, all, prefix);
    putInBatches(side, build, startSeconds);
    for (const file of build.mixed) {
      warnings.push(
        `${visible(all.find(({ test }) => test.file === file)!.files.input)}: it holds both hidden and visible tests, ` +
          "so a student's code can read the hidden ones and print them; move those to a file of their own",
      );
    }
  }

  const cases = all.map(({ files }) => files);
  // Nothing else would report a mistyped entry among the tests, and it may have been meant to hide one.
  for (const named of new Set(all.flatMap(({ settings }) => [...settings.entries.values()]))) {
    if (taken.has(named) || !isWithin(named.suite.file, path)) continue;
    const reason = `no test is named ${quote(named.name)}${didYouMeanTest(named.name, cases)}`;
    throw named.suite.errorAt(['cases', named.name], reason);
  }
  return { cases, taken, warnings };
}
