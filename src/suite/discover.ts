import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { reasonOf, UserError } from '../errors';
import { isFolder, isWithin } from '../files/paths';
import { namesIn } from '../files/read';
import type { TestList } from '../model/unit-tests';
import { type CaseFiles, pairFiles, type SearchFolder } from './case-files';
import { NAMING_RULE, PACKED_FILE, readCaseFileName } from './case-names';
import { entryFor, inlineCasesIn } from './named-cases';
import { packedCasesIn } from './packed';
import { type Settings, SettingsReader } from './settings';
import { SUITE_FILE } from './suite-file';
import { didYouMeanTest, unitTestCases, type UnitTestCases } from './unit-test-cases';

export interface Discovery {
  cases: CaseFiles[];
  warnings: string[];
  /** Errors in suite.json files. They are listed here since a faulty file may have no case to report them on. */
  faults: string[];
  /** The settings of each folder whose unit tests gave no cases, because no list of them was given. */
  unlisted: Settings[];
}

/** The unit tests of each folder whose suite.json has `tests`, by its absolute path. */
export type TestLists = ReadonlyMap<string, TestList>;

const IGNORED = /^(?:\.|~\$|node_modules$|__MACOSX$)/;

/** Sorts in the same order on every machine, with case2 before case10. */
function sortNaturally(entries: Dirent[]): Dirent[] {
  return entries
    .map((entry) => ({
      entry,
      key: `${entry.name.replace(/\d+/g, (digits) => digits.padStart(12, '0'))}\0${entry.name}`,
    }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ entry }) => entry);
}

class Finder {
  readonly cases: CaseFiles[] = [];
  readonly warnings: string[] = [];
  readonly faults = new Set<string>();
  readonly loneOutputs: string[] = [];
  readonly claimedOutputs = new Set<string>();
  readonly unlisted = new Set<Settings>();
  private readonly visited = new Set<string>();

  constructor(
    private readonly reader: SettingsReader,
    private readonly skipped: ReadonlySet<string>,
    private readonly testLists?: TestLists,
  ) {}

  add(path: string): void {
    if (path === '') throw new UserError('a path is empty; name a folder of cases or an input file');
    let isFile: boolean;
    try {
      isFile = !statSync(path).isDirectory();
    } catch (error) {
      throw new UserError(`${path}: ${reasonOf(error)}`);
    }
    const { tests } = this.reader.of(isFile ? dirname(path) : path).teacher;
    if (tests && isWithin(path, tests.path)) {
      const home = relative('.', tests.home) || '.';
      const { cases = [] } = this.unitTestsOf({ root: home, folder: home, prefix: '' }) ?? {};
      return void this.cases.push(...cases.filter(({ input }) => isWithin(input, path)));
    }
    if (isFile && basename(path) !== SUITE_FILE) return this.addFile(path);
    const folder = isFile ? dirname(path) : path;
    this.walk({ root: folder, folder, prefix: '' });
  }

  private addFile(path: string): void {
    const [folder, file] = [dirname(path), basename(path)];
    const named = readCaseFileName(file);
    if (named?.side === 'output') return;
    const related = new Set([file, ...namesIn(folder).filter((other) => named && other.includes(named.name))]);
    const samePair = [...related].filter((other) => readCaseFileName(other)?.pair === named?.pair);
    const { kattis } = this.reader.of(folder);
    const wanted = samePair.filter((other) => kattis?.holdsCases(join(folder, other)) !== false);
    const { cases } = pairFiles({ root: folder, folder, prefix: '' }, wanted, true);
    if (cases.length === 0) this.warnings.push(`${path}: ignored, as ${NAMING_RULE}`);
    this.keep(cases);
  }

  private keep(cases: CaseFiles[]): void {
    const settings = cases[0] && this.reader.of(cases[0].folder);
    for (const warning of settings?.kattis?.warningsFor(settings) ?? [])
      if (!this.warnings.includes(warning)) this.warnings.push(warning);
    for (const files of cases) {
      const named = entryFor(files, settings!);
      this.cases.push(named ? { ...files, named } : files);
    }
  }

  /** The cases of the unit tests that a folder's own suite.json names. */
  private unitTestsOf(place: SearchFolder): UnitTestCases | undefined {
    const settings = this.reader.of(place.folder);
    const { tests } = settings.teacher;
    if (tests?.home !== resolve(place.folder)) return undefined;
    const list = this.testLists?.get(tests.home);
    if (!list) return void this.unlisted.add(settings);
    const found = unitTestCases(place, tests, list, this.reader);
    this.warnings.push(...found.warnings);
    return found;
  }

  private walk(place: SearchFolder): void {
    const { root, folder, prefix } = place;
    let entries: Dirent[];
    try {
      const real = realpathSync.native(folder);
      if (this.visited.has(real)) return void this.warnings.push(`${folder}: skipped, as it was read already`);
      this.visited.add(real);
      entries = readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      const fault = `${folder}: cannot be read: ${reasonOf(error)}`;
      const id = prefix.slice(0, -1) || basename(folder);
      return void this.cases.push({
        id,
        name: id,
        root,
        folder,
        input: folder,
        expected: folder,
        hasExpected: true,
        fault,
      });
    }
    if (entries.some(({ name }) => name === PACKED_FILE)) {
      for (const files of packedCasesIn(place, join(folder, PACKED_FILE), this.reader)) this.cases.push(files);
      return;
    }
    const settings = this.reader.of(
      folder,
      entries.map(({ name }) => name),
    );
    if (settings.fault !== undefined) this.faults.add(settings.fault);
    const files: string[] = [];
    const folders: string[] = [];
    const isWanted = ({ name }: Dirent): boolean =>
      !IGNORED.test(name) && settings.kattis?.holdsCases(join(folder, name)) !== false;
    for (const entry of sortNaturally(entries.filter(isWanted))) {
      const leadsToFolder = entry.isDirectory() || (entry.isSymbolicLink() && isFolder(join(folder, entry.name)));
      (leadsToFolder ? folders : files).push(entry.name);
    }

    const unitTests = this.unitTestsOf(place);
    for (const files of unitTests?.cases ?? []) this.cases.push(files);
    const first = this.cases.length;
    const { cases, loneOutputs, claimed } = pairFiles(place, files, settings.teacher.solution !== undefined);
    this.keep(cases);
    for (const path of loneOutputs) this.loneOutputs.push(path);
    for (const path of claimed) this.claimedOutputs.add(resolve(path));
    for (const name of folders) {
      if (!this.skipped.has(resolve(folder, name)))
        this.walk({ root, folder: join(folder, name), prefix: `${prefix}${name}/` });
    }
    if (settings.entries.size === 0) return;
    for (const inline of inlineCasesIn(place, settings, this.cases.slice(first))) {
      if (unitTests?.taken.has(inline.named!)) continue;
      if (unitTests && inline.fault !== undefined) inline.fault += didYouMeanTest(inline.name, unitTests.cases);
      this.cases.push(inline);
      this.claimedOutputs.add(resolve(inline.expected));
    }
  }
}

const pathOf = ({ isInline, folder, name, input }: CaseFiles): string => (isInline ? join(folder, name) : input);

/** Makes ids unique: cases that share an id are given their paths as ids. */
function separateIds(cases: CaseFiles[]): void {
  const uses = new Map<string, number>();
  for (const { id } of cases) uses.set(id, (uses.get(id) ?? 0) + 1);
  if (uses.size === cases.length) return;
  const clashing = cases.filter(({ id }) => uses.get(id)! > 1);
  const byFolder = clashing.map(({ root, id }) => join(root, id).replaceAll(sep, '/'));
  const isEnough = new Set(byFolder).size === clashing.length && !clashing.some((_, at) => uses.has(byFolder[at]!));
  clashing.forEach((files, at) => (files.id = isEnough ? byFolder[at]! : pathOf(files).replaceAll(sep, '/')));
}

/** The cases in some folders and input files, in a stable order. The folders in `skipped` are not looked into. */
export function discover(
  paths: readonly string[],
  reader = new SettingsReader(),
  skipped: readonly string[] = [],
  testLists?: TestLists,
): Discovery {
  const finder = new Finder(reader, new Set(skipped.map((path) => resolve(path))), testLists);
  for (const path of paths) finder.add(path);
  // Filter out the teacher's files last, since a deeper suite.json may name a folder that was already searched.
  const teachers = [...reader.teacherPaths];
  const isTeachers = (path: string): boolean => teachers.some((each) => isWithin(path, each));
  const found =
    teachers.length > 0 ? finder.cases.filter(({ input, unitTest }) => unitTest ?? !isTeachers(input)) : finder.cases;
  const cases = paths.length > 1 ? [...new Map(found.map((files) => [resolve(pathOf(files)), files])).values()] : found;
  separateIds(cases);
  const orphans = finder.loneOutputs.filter((path) => !finder.claimedOutputs.has(resolve(path)) && !isTeachers(path));
  return {
    cases,
    warnings: [...finder.warnings, ...orphans.map((path) => `${path}: this output has no input`)],
    faults: [...finder.faults],
    unlisted: [...finder.unlisted],
  };
}
