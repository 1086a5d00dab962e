import { join, relative, resolve, sep } from 'node:path';
import { isFolder } from '../files/paths';
import { namesIn } from '../files/read';
import { groupBy } from '../group-by';
import type { BatchedTest } from '../model/unit-tests';
import { listOf } from '../text/words';
import { type CaseFileName, type Naming, readCaseFileName } from './case-names';
import type { Settings } from './settings-types';
import type { NamedEntry } from './suite-file';

/** Where a case is. None of its files has been opened. */
export interface CaseFiles {
  id: string;
  /** The last part of its id, as found. */
  name: string;
  /** The folder that the id starts from. */
  root: string;
  folder: string;
  /** The input file. For a case written wholly in a suite.json, that suite.json. */
  input: string;
  isInline?: true;
  /** Where the expected output is, or where `--update` puts it. */
  expected: string;
  hasExpected: boolean;
  /** The case's entry under `cases` in a suite.json. */
  named?: NamedEntry;
  /** For a unit test. Its `input` is then the test's file. */
  unitTest?: BatchedTest;
  /** For a case of a packed suite: what would otherwise come from its folder and from the other cases. */
  packed?: { settings: Settings; group: string; points: number; resolved?: object };
  fault?: string;
  faultPlace?: { file: string; line: number };
}

/** A folder that is being searched for cases, and the prefix of their ids. */
export interface SearchFolder {
  root: string;
  folder: string;
  prefix: string;
}

export interface PairedFiles {
  cases: CaseFiles[];
  /** The outputs here that have no input here. */
  loneOutputs: string[];
  /** Outputs in the matching `output` folder that were paired with inputs here. */
  claimed: string[];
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

function sidesOf(files: readonly string[]): Record<CaseFileName['side'], Map<string, CaseFileName[]>> {
  const named = files.map(readCaseFileName).filter((each) => each !== undefined);
  const side = (wanted: CaseFileName['side']) =>
    groupBy(
      named.filter((each) => each.side === wanted),
      ({ pair }) => pair,
    );
  return { input: side('input'), output: side('output') };
}

/**
 * Pairs a folder's inputs with their outputs. A name such as input_1.txt could be any data file. With no output, it is
 * a case only if similar names here have outputs, or if `expectsCases` is set and no input here has one.
 */
export function pairFiles(
  { root, folder, prefix }: SearchFolder,
  files: readonly string[],
  expectsCases: boolean,
): PairedFiles {
  const inFolder = folder === '.' ? '' : join(folder, sep);
  const twin = outputTwinOf(folder);
  const { input: inputs, output: outputs } = sidesOf(files);
  const twinOutputs = sidesOf(twin ? namesIn(twin) : []).output;
  const inUse = new Set<Naming>();
  inputs.forEach((same, pair) => (outputs.has(pair) || twinOutputs.has(pair)) && inUse.add(same[0]!.naming));
  const paired: PairedFiles = { cases: [], loneOutputs: [], claimed: [] };

  for (const [pair, candidates] of inputs) {
    const { name, naming } = candidates[0]!;
    const inTwin = (twinOutputs.get(pair) ?? []).map(({ file }) => join(twin!, file));
    paired.claimed.push(...inTwin);
    const found = [...(outputs.get(pair) ?? []).map(({ file }) => inFolder + file), ...inTwin];
    const isCaseAlone = ({ file }: CaseFileName): boolean =>
      naming.usual?.test(file) ?? (/\d/.test(name) && (inUse.has(naming) || (expectsCases && inUse.size === 0)));
    // An input that would not be a case by itself counts only if it has an output that no usual input takes.
    const usual = candidates.filter(isCaseAlone);
    const rivals = (usual.length > 0 || found.length === 0 ? usual : candidates).map(({ file }) => file);
    if (rivals.length === 0) continue;
    const input = inFolder + rivals[0]!;
    const expected = found[0] ?? join(twin ?? folder, naming.outputFor(name, rivals[0]!));
    const made: CaseFiles = { id: prefix + name, name, root, folder, input, expected, hasExpected: found.length > 0 };
    if (rivals.length > 1) made.fault = `${input}: ${listOf(rivals, 'and')} share one expected output; rename one`;
    if (found.length > 1) made.fault = `${input}: both ${listOf(found, 'and')} could be its output; remove one`;
    paired.cases.push(made);
  }
  for (const [pair, [first]] of outputs) {
    if (!inputs.has(pair) && (first!.naming.usual || inUse.has(first!.naming)))
      paired.loneOutputs.push(inFolder + first!.file);
  }
  return paired;
}
