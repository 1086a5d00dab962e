// From the cases' marks to the final ones: any case's marks that a person gave, the rubric, then lateness, then the total.
import { InputError } from '../errors';
import { type Adjustment, type Marking, withoutNoise } from '../model/marking';
import type { CaseInfo, Results, SubjectResult } from '../model/results';
import type { HandIn } from '../submissions/hand-in';
import { quote } from '../text/visible';
import { count, formatMark, roundMark, someOf } from '../text/words';
import { type Decision, type Decisions, describePlace, noDecisions } from './decisions';
import { BONUS, CASE_PREFIX, DAYS_LATE, TOTAL } from './items';
import { type Lateness, latenessOf } from './lateness';

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

/** Undoes earlier adjustments. Deductions for broken source rules stay, since they come from judging. */
function withoutAdjustments(subject: SubjectResult): SubjectResult {
  const { fromCases, adjustments = [], unmarked, ...rest } = subject;
  if (!fromCases) return unmarked ? rest : subject;
  const { wasUngraded, ungraded = wasUngraded ?? subject.ungraded, score, maxScore } = fromCases;
  const rules = adjustments.filter(({ kind }) => kind === 'rule');
  const plain = { ...rest, ungraded, score, maxScore };
  if (rules.length === 0) return plain;
  const afterRules = withoutNoise(Math.max(0, score + sum(rules.map(({ marks }) => marks))));
  return { ...plain, score: afterRules, fromCases: { score, maxScore }, adjustments: rules };
}

/** A running mark, kept between 0 and the maximum. Each step records its effect after that cap, so the steps add up. */
class Ledger {
  readonly steps: Adjustment[] = [];

  constructor(
    public score: number,
    private readonly most: number,
  ) {}

  add(step: Adjustment): void {
    const wanted = withoutNoise(this.score + step.marks);
    const next = Math.min(Math.max(0, wanted), Math.max(this.most, this.score));
    const bound = next > wanted ? 'below 0' : 'above the maximum';
    const held = next === wanted ? '' : `${formatMark(step.marks)} would take the mark ${bound}`;
    const reason = [step.reason, held].filter(Boolean).join('; ');
    const cut = held && { inFull: { marks: step.marks, reason: step.reason } };
    this.steps.push({ ...step, marks: withoutNoise(next - this.score) + 0, reason: reason || undefined, ...cut });
    this.score = next;
  }
}

/** A step for each case that a person has marked. A case that counts for nothing stays so, with a warning. */
function caseSteps({ cases }: SubjectResult, suite: readonly CaseInfo[], decided: Decisions, warnings: string[]) {
  return [...decided.cases].flatMap(([position, { place, value, reason }]): Adjustment[] => {
    const { id, verdict, score, maxScore } = cases[position]!;
    if (verdict === 'broken-case' || verdict === 'skipped') {
      warnings.push(
        `${describePlace(place)}: the case ${quote(id)} counts for nothing in this run, so the row is not used`,
      );
      return [];
    }
    // A third of a mark is shown, and so typed, as 0.33, and two thirds as 0.67.
    const given = roundMark(value) === roundMark(maxScore) ? maxScore : value;
    if (given > maxScore)
      throw new InputError(
        place.file,
        place.line,
        `${value} is above the most for the case ${quote(id)}, which is ${formatMark(maxScore)}`,
      );
    const item = suite[position]!.hidden ? 'a hidden case' : CASE_PREFIX + id;
    const why = [`set to ${formatMark(given)}`, reason].filter(Boolean).join('; ');
    return [{ kind: 'case', item, case: id, marks: given - score, reason: why }];
  });
}

/** A rubric item's marks less its deductions, down to 0. */
function rubricStep(item: string, maxMarks: number, { value, reason }: Decision, { comments }: Decisions): Adjustment {
  const deductions = comments.map(({ comment }) => comment).filter((each) => each.item === item);
  const cost = -sum(deductions.map(({ marks }) => marks!));
  const left = withoutNoise(value - cost);
  const less = `less ${formatMark(cost)} for ${count(deductions.length, 'deduction')}`;
  const working = cost > 0 ? [formatMark(value), less, ...(left < 0 ? ['but not below 0'] : [])] : [];
  return {
    kind: 'rubric',
    item,
    marks: Math.max(0, left),
    maxMarks,
    reason: [reason, working.join(', ')].filter(Boolean).join('; '),
  };
}

/** Whether the subject had no mark because some cases needed a person, who has now marked them all. */
function isSettled({ ungraded, cases }: SubjectResult, decided: Decisions): boolean {
  const waiting = ungraded === undefined ? [] : [...cases.keys()].filter((at) => cases[at]!.verdict === 'not-graded');
  return waiting.length > 0 && waiting.every((at) => decided.cases.has(at));
}

interface Adjusted {
  subject: SubjectResult;
  lateness?: Lateness['kind'];
  warnings: string[];
}

function adjustOne(
  graded: SubjectResult,
  { suite, marking = {} }: Results,
  decided: Decisions,
  handIn: HandIn,
): Adjusted {
  const { total, additions } = decided;
  const items = Object.entries(marking.rubric ?? {});
  const wholeMax = withoutNoise(graded.maxScore + sum(items.map(([, most]) => most)));
  const warnings = [...decided.warnings];
  const wasUngraded = isSettled(graded, decided) ? graded.ungraded : undefined;
  const ungraded = wasUngraded === undefined ? graded.ungraded : undefined;
  const ledger = new Ledger(ungraded === undefined ? graded.score : 0, wholeMax);
  const forCases = caseSteps(graded, suite, decided, warnings);
  // Broken rules may have cost more than the cases gave, and the rest of that cost is then due from these marks.
  const debt = Math.max(
    0,
    -sum([graded.fromCases?.score ?? 0, ...(graded.adjustments ?? []).map(({ marks }) => marks)]),
  );
  const owed = Math.min(debt, sum(forCases.map(({ marks }) => marks)));
  for (const step of forCases.sort((a, b) => b.marks - a.marks)) ledger.add(step);
  if (owed > 0) ledger.add({ kind: 'case', item: 'source rule', marks: -owed, reason: 'the rest of its cost' });
  const waiting = items.filter(([item]) => !decided.rubric.has(item));
  for (const [item, maxMarks] of items) {
    const given = decided.rubric.get(item);
    if (given) ledger.add(rubricStep(item, maxMarks, given, decided));
  }

  const lateness = marking.late && latenessOf(marking.late, decided, handIn, wholeMax);
  if (lateness?.kind === 'late')
    ledger.add({ kind: 'late', item: 'lateness', marks: -lateness.cost, reason: lateness.reason });

  const unlisted = sum(waiting.map(([, most]) => most));
  if (total) {
    const [old, given] = [ledger.score, total.value].map(formatMark);
    if (total.value > wholeMax)
      throw new InputError(
        total.place.file,
        total.place.line,
        `${given} is above the maximum, ${formatMark(wholeMax)}`,
      );
    if (total.value < ledger.score) {
      warnings.push(
        `${describePlace(total.place)}: ${graded.name}'s mark of ${old} is replaced by ${given}. If you meant to add ${given}, use the item ${BONUS}: a spreadsheet drops the sign from +${given}`,
      );
    }
    const reason = [`set to ${given}`, total.reason].filter(Boolean).join('; ');
    ledger.add({
      kind: 'total',
      item: TOTAL,
      marks: total.value - ledger.score,
      maxMarks: unlisted || undefined,
      reason,
    });
  }
  for (const { item, value, reason } of additions) ledger.add({ kind: 'total', item, marks: value, reason });

  const unmarked = total
    ? []
    : [...waiting.map(([item]) => item), ...(lateness?.kind === 'flagged' ? [DAYS_LATE] : [])];
  if (ledger.steps.length + unmarked.length === 0) return { subject: graded, lateness: lateness?.kind, warnings };
  const { score, maxScore } = graded.fromCases ?? graded;
  const isByHand = total !== undefined && ungraded !== undefined;
  const adjustments = [...(graded.adjustments ?? []), ...ledger.steps];
  const subject = {
    ...graded,
    score: ledger.score,
    maxScore: total ? wholeMax : withoutNoise(wholeMax - unlisted),
    ungraded: isByHand ? undefined : ungraded,
    fromCases: { score, maxScore, ungraded: isByHand ? ungraded : undefined, wasUngraded },
    adjustments: adjustments.length > 0 ? adjustments : undefined,
    unmarked: unmarked.length > 0 ? unmarked : undefined,
  };
  return { subject, lateness: lateness?.kind, warnings };
}

function latenessWarnings(all: Adjusted[], { late }: Marking): string[] {
  const namesOf = (isOne: (each: Adjusted) => unknown): string[] =>
    all.filter(isOne).map(({ subject }) => subject.name);
  const flagged = namesOf(({ subject: { lms } }) => lms?.system === 'canvas' && lms.late);
  const waiting = namesOf(({ subject }) => subject.unmarked?.includes(DAYS_LATE));
  const unknown = namesOf(({ lateness }) => lateness === 'unknown');
  const isCanvas = all.some(({ subject }) => subject.lms?.system === 'canvas');
  const ours = late ? 'on top of the one in suite.json' : 'and we take nothing off';
  return [
    flagged.length > 0 &&
      `Canvas flags ${someOf(flagged, 10)} as late, without saying by how much. It may apply a penalty of its own, ${ours}`,
    waiting.length > 0 &&
      `${someOf(waiting, 10)} can have no final mark until --adjust gives "${DAYS_LATE}" (0 for no penalty)`,
    unknown.length > 0 &&
      !isCanvas &&
      `nothing that we can read says when ${count(unknown.length, 'student')} handed in (${someOf(unknown)}), so they count as on time. Give Moodle's English worksheet with --gradebook, or "${DAYS_LATE}" with --adjust`,
  ].filter((warning) => warning !== false);
}

/** Puts the fields that marking sets last, so that stored results that are marked again give the same bytes as new ones. */
function inOrder({ ungraded, fromCases, adjustments, unmarked, ...rest }: SubjectResult): SubjectResult {
  return { ...rest, ungraded, fromCases, adjustments, unmarked };
}

/** A class's results with their final marks. Any earlier adjustments but the rules' are dropped first. */
export function adjust(
  results: Results,
  decisions: ReadonlyMap<string, Decisions>,
  handIns: ReadonlyMap<string, HandIn>,
): { results: Results; warnings: string[] } {
  const all = results.subjects.map((subject) => {
    const decided = decisions.get(subject.name) ?? noDecisions();
    return adjustOne(withoutAdjustments(subject), results, decided, handIns.get(subject.name) ?? {});
  });
  return {
    results: { ...results, subjects: all.map(({ subject }) => inOrder(subject)) },
    warnings: [...all.flatMap(({ warnings }) => warnings), ...latenessWarnings(all, results.marking ?? {})],
  };
}
