// Measures `grade similar`, and Dolos on the same files where its command is on the PATH.
import { parse } from 'csv-parse/sync';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { findProgram } from '../src/execution/process/programs';
import type { SimilarPair, Similarity } from '../src/model/similarity';
import { type Copy, DISGUISES, writeCopiedClass } from './copied-class';
import { gradeRun, type Usage, usageOf } from './measure';

interface Measured extends Usage {
  /** Most alike first. */
  pairs: SimilarPair[];
}

function measure([command, ...args]: string[], pairsOf: (stdout: string) => SimilarPair[]): Measured {
  let stdout = '';
  const usage = usageOf(
    (env) => (stdout = execFileSync(command!, args, { encoding: 'utf8', env, stdio: 'pipe', maxBuffer: 2 ** 28 })),
  );
  return { pairs: pairsOf(stdout), ...usage };
}

function ours(folder: string): Measured {
  const { argv } = gradeRun(/pairs/, 'similar', join(folder, 'class'), '--starter', join(folder, 'starter'), '--json');
  return measure(argv, (stdout) => (JSON.parse(stdout) as Similarity).pairs);
}

/** Dolos is told the same as we are: the starter, and to ignore what more than half of the class has. */
function dolos(folder: string): Measured {
  const files = readdirSync(join(folder, 'class')).map((student) => join(folder, 'class', student, 'main.cpp'));
  const out = join(folder, 'dolos');
  const options = ['-l', 'cpp', '-f', 'csv', '-o', out, '-i', join(folder, 'starter', 'main.cpp'), '-M', '0.5'];
  return measure(['dolos', 'run', ...options, ...files], () =>
    parse<Record<string, string>>(readFileSync(join(out, 'pairs.csv')), { columns: true })
      .map<SimilarPair>((row) => ({
        students: [basename(dirname(row.leftFilePath!)), basename(dirname(row.rightFilePath!))],
        similarity: Number(row.similarity),
      }))
      .sort((a, b) => b.similarity - a.similarity),
  );
}

/** The average precision, and how many copies of each kind are in a list as long as the number of copies. */
function quality(pairs: readonly SimilarPair[], copies: readonly Copy[]): string[] {
  const keyOf = ({ students }: Pick<Copy, 'students'>): string => students.toSorted().join();
  const places = new Map(pairs.map((pair, at) => [keyOf(pair), at + 1]));
  const placeOf = (copy: Copy): number => places.get(keyOf(copy)) ?? Infinity;
  const precisions = copies
    .map(placeOf)
    .sort((a, b) => a - b)
    .map((place, at) => (at + 1) / place);
  const found = DISGUISES.map((disguise) => {
    const own = copies.filter((copy) => copy.disguise === disguise);
    return `${own.filter((copy) => placeOf(copy) <= copies.length).length} of ${own.length}`;
  });
  return [(precisions.reduce((sum, each) => sum + each) / copies.length).toFixed(3), ...found];
}

/** Prints a table of its own, and returns our figures for each size of class. It writes in the working folder. */
export function benchmarkSimilar(sizes = [300, 3000]): Usage[] {
  const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);
  const headings = ['Tool', 'Students', 'CPU', 'Memory', 'Average precision', ...DISGUISES];
  row(...headings);
  row(...headings.map(() => '---'));
  return sizes.map((size) => {
    const folder = `copied-${size}`;
    const copies = writeCopiedClass(folder, size);
    const show = (tool: string, { pairs, ...cost }: Measured): Usage => {
      row(tool, size, `${cost.cpuSeconds.toFixed(1)} s`, `${cost.megabytes.toFixed(0)} MB`, ...quality(pairs, copies));
      return cost;
    };
    const cost = show('grade', ours(folder));
    // Dolos builds every pair in memory, so it runs on the first class only.
    if (size === sizes[0] && findProgram('dolos')) show('Dolos', dolos(folder));
    return cost;
  });
}
