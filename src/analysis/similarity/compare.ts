import { UserError } from '../../errors';
import { MIB } from '../../files/read';
import { closeness, CLUSTER_SIMILARITY, type Similarity, type SimilarityEvidence } from '../../model/similarity';
import { withNotebooksAsScripts } from '../../submissions/notebooks';
import type { Submission } from '../../submissions/submission';
import { languageOf, LANGUAGES, titlesOf } from '../../syntax/languages';
import { parseFiles } from '../../syntax/parse';
import type { ParsedFile } from '../../syntax/tree';
import { visible } from '../../text/visible';
import { count } from '../../text/words';
import { commonCodeIn, type Fingerprinted, pairsOfCommonCode } from './common-code';
import { everyHashOf, fingerprintsOf } from './fingerprints';
import { sharedPassages } from './passages';
import { closestFirst, clustersOf, type RankedPair, rankPairs } from './ranking';

/** Code beyond this size in one submission is probably a library or generated. The smallest files are read first. */
const MOST_BYTES = MIB;
const MOST_PAIRS_SHOWN = 200;
/**
 * A pair is left off the page once both students are in this many closer pairs, so that one cluster does not fill it.
 */
const ENOUGH_APPEARANCES = 3;
const NO_CODE = `no code in ${titlesOf(LANGUAGES)}`;

export interface SimilarityResult {
  similarity: Similarity;
  evidence: SimilarityEvidence;
  /** A warning for each file that was left out. */
  warnings: string[];
}

async function readSources(submission: Submission, warnings: string[]): Promise<ParsedFile[]> {
  const { files } = await withNotebooksAsScripts((await submission.list()).files);
  const leaveOut = (path: string, why: string): void =>
    void warnings.push(`${visible(submission.name)}: ${visible(path)} is left out: ${why}`);
  for (const { path, unreadable } of files) if (unreadable) leaveOut(path, unreadable);
  const code = files.filter(({ path, unreadable }) => languageOf(path) && !unreadable);
  let bytes = 0;
  const tooLarge = new Set(code.toSorted((a, b) => a.size - b.size).filter(({ size }) => (bytes += size) > MOST_BYTES));
  const read = [];
  for (const file of code) {
    if (tooLarge.has(file)) leaveOut(file.path, `only ${MOST_BYTES / MIB} MiB of code is compared`);
    else read.push({ path: file.path, content: await file.read() });
  }
  return parseFiles(read);
}

async function readStarter(starters: readonly Submission[], warnings: string[]): Promise<ParsedFile[]> {
  const sources: ParsedFile[] = [];
  for (const starter of starters) {
    const own = await readSources(starter, warnings);
    if (own.length === 0) warnings.push(`the starter ${visible(starter.name)} has ${NO_CODE}`);
    sources.push(...own);
  }
  return sources;
}

function pairsToShow(pairs: readonly RankedPair[]): RankedPair[] {
  const appearances: number[] = [];
  const isShown = ({ one, other }: RankedPair): boolean => {
    if ([one, other].every((student) => (appearances[student] ?? 0) >= ENOUGH_APPEARANCES)) return false;
    for (const student of [one, other]) appearances[student] = (appearances[student] ?? 0) + 1;
    return true;
  };
  return pairs.filter((pair) => pairs.length <= MOST_PAIRS_SHOWN || isShown(pair)).slice(0, MOST_PAIRS_SHOWN);
}

/** Compares each submission with every other. Code in `starters` is left out, and what most of the class has is set apart. */
export async function compareSubmissions(
  submissions: readonly Submission[],
  starters: readonly Submission[],
  onProgress: (done: number, total: number) => void = () => {},
): Promise<SimilarityResult> {
  const warnings: string[] = [];
  const starterSources = await readStarter(starters, warnings);
  const given = everyHashOf(starterSources);
  const submitted: Fingerprinted[] = [];
  const notCompared: Similarity['notCompared'] = [];
  for (const [done, submission] of submissions.entries()) {
    onProgress(done, submissions.length);
    const student = submission.name;
    try {
      const sources = await readSources(submission, warnings);
      const prints = fingerprintsOf(sources);
      if (sources.length === 0) notCompared.push({ student, reason: NO_CODE });
      else submitted.push({ student, prints, files: sources.map(({ path, text }) => ({ path, text })) });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      notCompared.push({ student, reason: error.message });
    }
  }
  if (submitted.length < 2) {
    const found = `${submitted.length} of ${count(submissions.length, 'submission')}`;
    throw new UserError(`nothing to compare: found code in ${titlesOf(LANGUAGES)} in ${found}`);
  }

  const hashSets = submitted.map(({ prints }) =>
    Uint32Array.from(new Set(prints.hashes.filter((hash) => !given.has(hash)))),
  );
  const { pairs: ofOwnCode, common } = rankPairs(hashSets);
  const ofCommonCode = pairsOfCommonCode(hashSets, common);
  const hasOnlyCommon = new Set(ofCommonCode.flatMap(({ one, other }) => [one, other]));
  const isOfCommonCode = ({ one, other }: RankedPair): boolean => hasOnlyCommon.has(one) && hasOnlyCommon.has(other);
  const pairs = [...ofOwnCode.filter((pair) => !isOfCommonCode(pair)), ...ofCommonCode].sort(closestFirst);
  const isOwn = (hash: number): boolean => !given.has(hash) && !common.has(hash);
  const nameOf = (index: number): string => submitted[index]!.student;
  const named = ({ one, other, ...measures }: RankedPair): Similarity['pairs'][number] => ({
    students: [nameOf(one), nameOf(other)],
    ...measures,
  });
  const withoutOwnCode = submitted.filter(({ prints }, at) => !prints.hashes.some(isOwn) && !hasOnlyCommon.has(at));
  for (const { student } of withoutOwnCode)
    notCompared.push({ student, reason: 'too little code beyond the starter and what most of the class has' });

  const clusters = clustersOf(pairs.filter((pair) => closeness(pair) >= CLUSTER_SIMILARITY));
  const commonCode = commonCodeIn(submitted, common);
  const summary = {
    version: 1 as const,
    compared: submitted.length - withoutOwnCode.length,
    clusters: clusters.map((members) => members.map(nameOf)),
    commonCode,
    notCompared,
  };
  const shown = pairsToShow(pairs);
  const shownStudents = new Set([
    ...shown.flatMap((pair) => named(pair).students),
    ...commonCode.map(({ example }) => example.student),
  ]);
  const evidence = {
    ...summary,
    pairs: shown.map((pair) => ({
      ...named(pair),
      shared: sharedPassages(
        submitted[pair.one]!.prints,
        submitted[pair.other]!.prints,
        isOfCommonCode(pair) ? (hash) => !given.has(hash) : isOwn,
      ),
    })),
    code: submitted
      .filter(({ student }) => shownStudents.has(student))
      .map(({ student, files }) => ({ student, files })),
    starterFiles: starterSources.length,
  };
  return { similarity: { ...summary, pairs: pairs.map(named) }, evidence, warnings };
}
