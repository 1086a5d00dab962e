import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { reasonOf, UserError } from '../errors';
import { namesIn } from '../files/read';
import { groupBy } from '../group-by';
import { listOf } from '../text/words';

export interface CaseFiles {
  id: string;
  /** The folder that the id starts from. */
  root: string;
  folder: string;
  input: string;
  /** Where the expected output is, or where `--update` puts it. */
  expected: string;
  hasExpected: boolean;
  fault?: string;
}

export interface Discovery {
  cases: CaseFiles[];
  warnings: string[];
}

const INPUT = /^(?:(.+)_input\.[a-z0-9]+|(.+)\.in)$/is;
const USUAL_INPUT = /(?:_input\.(?:txt|json|csv)|\.in)$/i;
const OUTPUT = /^(?:(.+)_output\.txt|(.+)\.(?:out|ans))$/is;
const IGNORED = /^(?:\.|~\$|node_modules$|__MACOSX$)/;

/** Equal for an input and its output: `a_` for a_input.txt and a_output.txt, `a.` for a.in and a.out. */
function pairKey(match: RegExpExecArray): string {
  return match[1] === undefined ? `${match[2]}.` : `${match[1]}_`;
}

/** In the same order on every machine, with case2 before case10. */
function sortNaturally(entries: Dirent[]): Dirent[] {
  return entries
    .map((entry) => ({
      entry,
      key: `${entry.name.replace(/\d+/g, (digits) => digits.padStart(12, '0'))}\0${entry.name}`,
    }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ entry }) => entry);
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** For `a/input/b`, the folder `a/output/b`. */
function outputTwinOf(folder: string): string | undefined {
  const steps = resolve(folder).split(sep);
  const at = steps.findLastIndex((step) => /^input$/i.test(step));
  if (at < 0) return undefined;
  const twins = ['output', 'Output', 'OUTPUT'].map((name) => steps.with(at, name));
  const twin = twins.find((each) => isFolder(each.slice(0, at + 1).join(sep)));
  if (twin) return join(folder, relative(folder, twin.join(sep)));
  return at === steps.length - 1 ? join(folder, '..', 'output') : undefined;
}

function groupByPair(names: string[], pattern: RegExp): Map<string, string[]> {
  const matching = names.filter((name) => pattern.test(name));
  return groupBy(matching, (name) => pairKey(pattern.exec(name)!));
}

class Finder {
  readonly cases: CaseFiles[] = [];
  readonly warnings: string[] = [];
  readonly unclaimedOutputs: string[] = [];
  readonly claimedTwins = new Set<string>();
  private readonly visited = new Set<string>();

  walk(root: string, folder: string, prefix: string): void {
    let entries: Dirent[];
    try {
      const real = realpathSync.native(folder);
      if (this.visited.has(real)) return void this.warnings.push(`${folder}: skipped, as it was read already`);
      this.visited.add(real);
      entries = readdirSync(folder, { withFileTypes: true }).filter((entry) => !IGNORED.test(entry.name));
    } catch (error) {
      const fault = `${folder}: cannot be read: ${reasonOf(error)}`;
      const id = prefix.slice(0, -1) || basename(folder);
      return void this.cases.push({ id, root, folder, input: folder, expected: folder, hasExpected: true, fault });
    }
    const files: string[] = [];
    const folders: string[] = [];
    for (const entry of sortNaturally(entries)) {
      const leadsToFolder = entry.isDirectory() || (entry.isSymbolicLink() && isFolder(join(folder, entry.name)));
      (leadsToFolder ? folders : files).push(entry.name);
    }
    this.pair(root, folder, prefix, files);
    for (const name of folders) this.walk(root, join(folder, name), `${prefix}${name}/`);
  }

  /** Pairs the inputs among a folder's files with their outputs; or just the one input named by `only`. */
  pair(root: string, folder: string, prefix: string, files: string[], only?: string): void {
    const inFolder = folder === '.' ? '' : join(folder, sep);
    const twin = outputTwinOf(folder);
    const outputs = groupByPair(files, OUTPUT);
    const twinOutputs = groupByPair(twin ? namesIn(twin) : [], OUTPUT);
    const inputs = groupByPair(files, INPUT);
    for (const [key, names] of inputs) {
      if (only !== undefined && !names.includes(only)) continue;
      const inTwin = (twinOutputs.get(key) ?? []).map((name) => join(twin!, name));
      for (const path of inTwin) this.claimedTwins.add(resolve(path));
      const found = [...(outputs.get(key) ?? []).map((name) => inFolder + name), ...inTwin];
      // An input with another ending is a case only when it has an output and no usual input claims that.
      const usual = names.filter((name) => USUAL_INPUT.test(name));
      const rivals = usual.length > 0 || found.length === 0 ? usual : names;
      if (rivals.length === 0) continue;
      const name = key.slice(0, -1);
      const input = inFolder + rivals[0]!;
      const expected = found[0] ?? join(twin ?? folder, key.endsWith('_') ? `${name}_output.txt` : `${name}.out`);
      const files: CaseFiles = { id: prefix + name, root, folder, input, expected, hasExpected: found.length > 0 };
      if (rivals.length > 1) files.fault = `${input}: ${listOf(rivals, 'and')} share one expected output; rename one`;
      if (found.length > 1) files.fault = `${input}: both ${listOf(found, 'and')} could be its output; remove one`;
      this.cases.push(files);
    }
    if (only !== undefined) return;
    for (const [key, names] of outputs) if (!inputs.has(key)) this.unclaimedOutputs.push(inFolder + names[0]!);
  }

  add(path: string): void {
    if (path === '') throw new UserError('a path is empty; name a folder of cases or an input file');
    try {
      if (statSync(path).isDirectory()) return this.walk(path, path, '');
    } catch (error) {
      throw new UserError(`${path}: ${reasonOf(error)}`);
    }
    const [folder, name] = [dirname(path), basename(path)];
    const before = this.cases.length;
    const stem = INPUT.exec(name)?.slice(1).join('') ?? name;
    const related = new Set([name, ...namesIn(folder).filter((other) => other.startsWith(stem))]);
    this.pair(folder, folder, '', [...related], name);
    if (this.cases.length === before && !OUTPUT.test(name)) {
      this.warnings.push(`${path}: ignored, as an input is named NAME_input.txt, .json or .csv, or NAME.in`);
    }
  }
}

/** Two cases with one id take their paths as ids, so that every id names one case. */
function separateIds(cases: CaseFiles[]): void {
  const uses = new Map<string, number>();
  for (const { id } of cases) uses.set(id, (uses.get(id) ?? 0) + 1);
  if (uses.size === cases.length) return;
  const clashing = cases.filter(({ id }) => uses.get(id)! > 1);
  const byFolder = clashing.map(({ root, id }) => join(root, id).replaceAll(sep, '/'));
  const isEnough = new Set(byFolder).size === clashing.length && !clashing.some((_, at) => uses.has(byFolder[at]!));
  clashing.forEach((files, at) => (files.id = isEnough ? byFolder[at]! : files.input.replaceAll(sep, '/')));
}

/** The cases in some folders and input files, in a stable order. No file is opened. */
export function discover(paths: readonly string[]): Discovery {
  const finder = new Finder();
  for (const path of paths) finder.add(path);
  const cases =
    paths.length > 1 ? [...new Map(finder.cases.map((files) => [resolve(files.input), files])).values()] : finder.cases;
  separateIds(cases);
  const orphans = finder.unclaimedOutputs.filter((path) => !finder.claimedTwins.has(resolve(path)));
  return { cases, warnings: [...finder.warnings, ...orphans.map((path) => `${path}: this output has no input`)] };
}
