// Reads a Kattis problem package as the settings that a suite.json in each of its folders would give.
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../errors';
import { pathFrom } from '../../files/paths';
import { readBytes } from '../../files/read';
import type { CaseSettings } from '../../model/case';
import type { KattisPackage, Settings } from '../settings-types';
import type { CaseEntry, NamedEntry } from '../suite-file';
import { pathsOf } from '../teacher-paths';
import { MAX_CASE_BYTES } from '../test-case';
import { allFolders, type DataFile, type DataFolder, foldersWithCases, lookUp, readData, readDataFile } from './data';
import { readGroups } from './groups';
import { type Problem, readProblem, TIME_LIMIT_FILES } from './problem';
import { filesAt, findPrograms, refuseConstants } from './programs';
import { type FolderShare, sharesOf } from './shares';
import { comparisonFor } from './validator-flags';
import { notSupported, wordsOf, type YamlFile } from './yaml-file';

interface PackageFacts {
  problem: Problem;
  hasValidator: boolean;
}

/** The case settings that some data files give. `files` has the nearest first. */
function caseSettingsOf(
  { problem, hasValidator }: PackageFacts,
  files: YamlFile<DataFile>[],
  isSample: boolean,
): Partial<CaseSettings> {
  const staticCheck = lookUp(files, 'static_validation_score');
  if (staticCheck) throw staticCheck.error(notSupported('static validators'));
  const groupFlags = lookUp(files, 'output_validator_args') ?? lookUp(files, 'output_validator_flags');
  const flags = [...wordsOf(problem.source.value.validator_flags), ...wordsOf(groupFlags?.value)];
  // An interactive problem's input is the interactor's secret, even in a sample.
  const isShown = lookUp(files, 'full_feedback')?.value ?? (isSample && !problem.isInteractive);
  const common = { hidden: !isShown, args: lookUp(files, 'args')?.value };
  if (hasValidator) return { ...common, checkerArgs: flags };
  const compare = comparisonFor(flags);
  if (typeof compare !== 'string') return { ...common, compare };
  throw groupFlags?.error(compare) ?? problem.source.errorAt(['validator_flags'], compare);
}

const isInSample = ({ name }: DataFolder): boolean => /^sample(?:\/|$)/.test(name);

/** The fields of `own` that differ from `above`. Unchanged ones are left to inherit, so a suite.json can set them. */
function changesFrom<T extends object>(above: T, own: T): Partial<T> {
  const isNew = ([field, value]: [string, unknown]): boolean => !isDeepStrictEqual(value, above[field as keyof T]);
  return Object.fromEntries(Object.entries(own).filter(isNew)) as Partial<T>;
}

function entryOf(facts: PackageFacts, folder: DataFolder, name: string, has: (name: string) => boolean): CaseEntry {
  const stem = join(folder.path, name);
  const entry: CaseEntry = {};
  if (has(`${name}.yaml`) && !['testdata', 'test_group'].includes(name)) {
    const own = readDataFile(`${stem}.yaml`);
    const settingsOf = (files: YamlFile<DataFile>[]) => caseSettingsOf(facts, files, isInSample(folder));
    Object.assign(entry, changesFrom(settingsOf(folder.files), settingsOf([own, ...folder.files])));
    if (own.value.hint !== undefined) entry.note = own.value.hint.trim();
  }
  if (has(`${name}.hint`)) entry.note = readBytes(`${stem}.hint`, MAX_CASE_BYTES).toString().trim();
  if (has(`${name}.files`)) {
    const nameOf = (file: string): string => pathFrom(`${stem}.files`, file);
    entry.files = Object.fromEntries(
      filesAt(`${stem}.files`).map((file) => [nameOf(file), readBytes(file, MAX_CASE_BYTES)]),
    );
  }
  return entry;
}

function entriesIn(facts: PackageFacts, folder: DataFolder): [string, NamedEntry][] {
  const names = new Set(folder.names);
  const suite = { ...facts.problem.source, value: {} };
  return folder.cases.flatMap((name): [string, NamedEntry][] => {
    if (!names.has(`${name}.ans`))
      throw new InputError(join(folder.path, `${name}.in`), undefined, `it has no answer file, ${name}.ans`);
    const entry = entryOf(facts, folder, name, (each) => names.has(each));
    return Object.keys(entry).length > 0 ? [[resolve(folder.path, name), { name, entry, suite }]] : [];
  });
}

const placeOf = ({ path }: DataFolder): string => resolve(path);

function scoringOf({ folder, fullScore, needs, leastOf }: FolderShare): Partial<Settings> {
  const wayTo = ({ path }: DataFolder): string => pathFrom(folder.path, path) || '.';
  return { fullScore, needs: needs.length > 0 ? needs.map(wayTo) : undefined, leastOf: leastOf?.map(wayTo) };
}

function warningsOf({ source }: Problem, { limits }: Settings): string[] {
  const languages = wordsOf(source.value.languages).filter((language) => language !== 'all');
  const warnings = [
    limits.time === undefined && 'it gives no time limit, so the default is used; --time-limit sets another',
    languages.length > 0 && '"languages" is not enforced: a submission in any language that grade knows is graded',
  ];
  return warnings.flatMap((warning) => (warning ? `${source.file}: ${warning}` : []));
}

/** Throws `InputError` for a faulty package, and for one that could not be graded as Kattis would. */
export function readPackage(home: string): KattisPackage {
  const problem = readProblem(home);
  const teacher = findPrograms(problem);
  const facts = { problem, hasValidator: (teacher.checker ?? teacher.interactor) !== undefined };
  const data = readData(join(home, 'data'));
  refuseConstants(problem, [...pathsOf(teacher), ...allFolders(data).flatMap(({ own }) => own?.file ?? [])]);
  const shares: FolderShare[] = problem.isScoring
    ? sharesOf(readGroups(data, problem, facts.hasValidator))
    : foldersWithCases(data).map((folder) => ({ folder, marks: folder.cases.length, fullScore: 0, needs: [] }));

  const top = caseSettingsOf(facts, data.files, false);
  const byFolder = new Map<string, Partial<Settings>>();
  (function visit(folder: DataFolder, above: Partial<CaseSettings>): void {
    const own = caseSettingsOf(facts, folder.files, isInSample(folder));
    const share = shares.find((each) => each.folder === folder);
    byFolder.set(placeOf(folder), { ...changesFrom(above, own), ...(share && scoringOf(share)) });
    for (const inner of folder.folders) visit(inner, own);
  })(data, top);
  const entries = foldersWithCases(data).flatMap((folder) => entriesIn(facts, folder));
  const caseFiles = foldersWithCases(data).flatMap(({ path, cases }) =>
    cases.flatMap((name) => [resolve(path, `${name}.in`), resolve(path, `${name}.ans`)]),
  );
  const wanted = new Set([...byFolder.keys(), ...caseFiles]);

  const atHome = (inherited: Settings): Partial<Settings> => ({
    ...top,
    assignment: 'custom',
    // An answer file may be meant for a validator, and be no program's output.
    frozen: true,
    limits: { ...inherited.limits, ...problem.limits },
    checkerLimits: problem.checkerLimits,
    teacher: { ...inherited.teacher, checker: undefined, interactor: undefined, ...teacher },
    marks: new Map([...inherited.marks, ...shares.map(({ folder, marks }) => [placeOf(folder), marks] as const)]),
    allOrNothing: problem.isScoring ? undefined : resolve(home),
    entries: new Map([...inherited.entries, ...entries]),
  });
  return {
    sources: () => ['problem.yaml', 'data', ...Object.keys(TIME_LIMIT_FILES)].map((name) => join(home, name)),
    apply: (folder, inherited) => ({
      ...inherited,
      ...(resolve(folder) === resolve(home) ? atHome(inherited) : byFolder.get(resolve(folder))),
    }),
    holdsCases: (path) => wanted.has(resolve(path)),
    warningsFor: (settings) => warningsOf(problem, settings),
  };
}
