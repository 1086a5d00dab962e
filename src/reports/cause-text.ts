// A cause as lines of plain text: its simplest case in full, and the others by name.
import type { Cause, FailedCase } from '../model/causes';
import { isOwnFailure, type Results, type SubjectResult } from '../model/results';
import { visible } from '../text/visible';
import { count, formatMark, someOf } from '../text/words';
import { givenLines, producedLines, type ExcerptSize } from './exhibit-text';
import { diffLines, findingLines, quoted, stderrLines, whyLines, type DiffPainter } from './failure-text';
import { kitCommand, rerunCommand, type Audience } from './rerun';

/** Whose failures are explained, for whom, and at what length. */
export interface CauseTextOptions {
  results: Results;
  subject: SubjectResult;
  audience: Audience;
  excerptSize: ExcerptSize;
  /** How many of a cause's other cases are named. */
  mostNames: number;
  paint?: DiffPainter;
}

const LIST_WIDTH = 100;

/** `2 marks, on 3 cases`. */
export function costOf({ marksLost, others }: Cause): string {
  const cases = count(others.length + 1, 'case');
  if (marksLost === 0) return `no marks, on ${cases}`;
  const marks = formatMark(marksLost);
  return `${marks === '0' ? 'under 0.01' : marks} ${marks === '1' ? 'mark' : 'marks'}, on ${cases}`;
}

export const verdictLineOf = ({ result: { verdict, message } }: FailedCase): string =>
  message ? `${verdict}: ${visible(message)}` : verdict;

function rerunLines({ info }: FailedCase, { results, subject, audience }: CauseTextOptions): string[] {
  const command = rerunCommand(results, subject, info.id, audience);
  if (!command) return [];
  if (audience === 'teacher' || results.invocation?.kit !== undefined)
    return ['To run this case again:', `  ${command}`];
  // The results cannot tell whether students were given a kit or the cases themselves.
  const withKit = kitCommand(results, info.id);
  const where = 'in a folder that has your code and the cases:';
  return withKit
    ? [
        "To run this case again, in the folder of the course's kit:",
        `  ${withKit}`,
        `Or with grade, ${where}`,
        `  ${command}`,
      ]
    : [`To run this case again, ${where}`, `  ${command}`];
}

/** Everything known about one failure, except its id, verdict and message. */
export function evidenceLines(failed: FailedCase, options: CauseTextOptions): string[] {
  const { info, result } = failed;
  const { excerptSize, paint } = options;
  // Where a function is missing, only the call that needed it is of use.
  const given = (isOwnFailure(result) ? (info.exhibits ?? []) : []).filter(
    ({ kind }) => result.verdict !== 'build-error' || kind === 'call',
  );
  const needsNoInput = result.exhibits?.some(({ kind }) => ['transcript', 'tests', 'test'].includes(kind));
  const wasDropped = given.length > 0 && result.outputDigest !== undefined && !result.exhibits;
  return [
    ...(info.note ? [`checks: ${visible(info.note)}`] : []),
    ...whyLines(result),
    ...given
      .filter((each) => !(needsNoInput && each.kind === 'input' && each.text === ''))
      .flatMap((exhibit) => givenLines(exhibit, excerptSize)),
    ...(result.exhibits ?? []).flatMap((exhibit) => producedLines(exhibit, result, excerptSize)),
    ...(wasDropped ? ['What the program printed was not kept, as this run had too much to keep.'] : []),
    ...(result.diff ? ['Where they first differ:', ...diffLines(result.diff, paint)] : []),
    ...stderrLines(result),
    ...rerunLines(failed, options),
  ];
}

/** Lines for the findings on a cause's other cases that are not in `shown` yet. Adds them to `shown`. */
function otherFindingLines({ others }: Cause, shown: Set<string>): string[] {
  return others.flatMap(({ info, result: { findings, mistakes = [], diagnosis = '' } }) => {
    const label = `also, on ${visible(info.id)}: `;
    const isNew = (cause: string): boolean => !shown.has(cause) && Boolean(shown.add(cause));
    if (!findings) return mistakes.filter(isNew).length > 0 ? [label + visible(diagnosis)] : [];
    return findings.filter(({ cause }) => isNew(cause)).flatMap((finding) => findingLines(finding, label));
  });
}

/** Breaks a long list after its commas. */
function folded(list: string): string[] {
  const lines: string[] = [];
  for (const item of list.split(/(?<=,) /)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + item.length < LIST_WIDTH) lines[lines.length - 1] = `${last} ${item}`;
    else lines.push(last === undefined ? item : `  ${item}`);
  }
  return lines;
}

/** For each cause, the lines that go under the id and the outcome of its simplest case. */
export function explainCauses(causes: Cause[], options: CauseTextOptions): string[][] {
  const shown = new Set(
    causes.flatMap(({ simplest: { result } }) => result.findings?.map(({ cause }) => cause) ?? result.mistakes ?? []),
  );
  return causes.map((cause) => {
    const ids = cause.others.map(({ info }) => info.id);
    const isEveryCase = cause.problems.length > 0 && ids.length > 3 && ids.length + 1 === options.results.suite.length;
    const others = isEveryCase ? 'every other case' : visible(someOf(ids, options.mostNames));
    return [
      ...(cause.problems.length > 0 ? ['The code was not run, because:', ...cause.problems.flatMap(quoted)] : []),
      ...evidenceLines(cause.simplest, options),
      ...(ids.length > 0 ? folded(`Also failed in this way: ${others}`) : []),
      ...otherFindingLines(cause, shown),
    ];
  });
}

/** The problems that no cause includes. */
export function otherProblems(problems: string[], causes: Cause[]): string[] {
  return problems.filter((problem) => !causes.some((cause) => cause.problems.includes(problem)));
}
