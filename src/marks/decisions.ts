// What the rows of the adjustments files decide, for each student of a class.
import { closest } from 'fastest-levenshtein';
import { InputError, UserError } from '../errors';
import { plain } from '../files/sheet';
import { groupBy } from '../group-by';
import type { CodeComment, Marking } from '../model/marking';
import type { Results } from '../model/results';
import { type Named, studentFinder } from '../submissions/match';
import { didYouMean } from '../text/nearest';
import { quote, visible } from '../text/visible';
import { formatMark, listOf, someOf } from '../text/words';
import type { AdjustmentRow, Adjustments, RowPlace, Value } from './adjustments-file';
import { isTimeZone, parseInstantIn } from './instant';
import { BONUS, CASE_PREFIX, CHECKED, COMMENT, DAYS_LATE, EXTENSION, TOTAL } from './items';

export interface Decision<T = number> {
  place: RowPlace;
  value: T;
  reason: string;
}

export interface Decisions {
  rubric: Map<string, Decision>;
  /** By the case's position in the suite. */
  cases: Map<number, Decision>;
  /** With the deductions. */
  comments: { place: RowPlace; comment: CodeComment }[];
  daysLate?: Decision;
  extension?: Decision<Value>;
  /** Replaces the mark. */
  total?: Decision;
  /** Each is added to the mark. */
  additions: (Decision & { item: string })[];
  filesWithAdditions: Set<string>;
  /** Where each comment, deduction and addition is written, by its content. */
  repeatable: Map<string, RowPlace[]>;
  warnings: string[];
}

export const noDecisions = (): Decisions => ({
  rubric: new Map(),
  cases: new Map(),
  comments: [],
  additions: [],
  filesWithAdditions: new Set(),
  repeatable: new Map(),
  warnings: [],
});

export const describePlace = ({ file, line }: RowPlace): string => `${visible(file)}:${line}`;

/** Checks what the schema of suite.json cannot. */
export function checkMarking({ rubric = {}, late }: Marking): void {
  const names = [TOTAL, DAYS_LATE, EXTENSION, ...Object.keys(rubric).map(plain)];
  const twice = names.find((name, at) => names.indexOf(name) < at);
  if (twice !== undefined)
    throw new UserError(`suite.json: the rubric's item ${quote(twice)} has a name that is taken`);
  if (late?.zone !== undefined && !isTimeZone(late.zone))
    throw new UserError(
      `suite.json: late.zone, ${quote(late.zone)}, is no time zone; expected a name such as Europe/Berlin`,
    );
  if (late && parseInstantIn(late.due, late.zone) === undefined)
    throw new UserError(`suite.json: late.due, ${late.due}, is no real time`);
}

/** Returns a function that gives the names of the students whom a cell may mean. */
function studentNamer(students: readonly Named[]): (student: string) => string[] {
  // Making the index of spellings is slow, and most files have only names as we wrote them.
  let finder: ReturnType<typeof studentFinder<Named>> | undefined;
  const studentsCalled = (student: string): Named[] => (finder ??= studentFinder(students))(student);
  // Files that we write escape invisible characters in names, and cells are read trimmed, so match that form too.
  const byWrittenName = groupBy(students, ({ name }) => visible(name).trim());
  return (student) => (byWrittenName.get(student) ?? studentsCalled(student)).map(({ name }) => name);
}

/** An item, in the spelling of the suite. */
type Item = { kind: 'rubric' | 'built-in'; name: string } | { kind: 'case'; name: string; position: number };

const BUILT_IN = [TOTAL, BONUS, DAYS_LATE, EXTENSION, COMMENT, CHECKED];

/** Returns a function that gives the item that a row means, if it means exactly one. */
function itemNamer({ marking, suite }: Results): (row: AdjustmentRow) => Item | undefined {
  const items: Item[] = [
    ...Object.keys(marking?.rubric ?? {}).map((name) => ({ kind: 'rubric' as const, name })),
    ...suite.map(({ id }, position) => ({ kind: 'case' as const, name: CASE_PREFIX + id, position })),
  ];
  const [exact, loose] = [groupBy(items, ({ name }) => visible(name)), groupBy(items, ({ name }) => plain(name))];
  return ({ item, value }) => {
    const name = BUILT_IN.includes(item) ? item : plain(item);
    const found = exact.get(item) ?? loose.get(name) ?? [];
    if ((name === COMMENT && value === undefined) || (found.length === 0 && BUILT_IN.includes(name)))
      return { kind: 'built-in', name };
    return found[0]?.kind === 'rubric' || found.length === 1 ? found[0] : undefined;
  };
}

/** Returns a function that gives a row's student and item as the results spell them, if the row is clear on both. */
export function rowNamer(results: Results): (row: AdjustmentRow) => { student: string; item: string } | undefined {
  const [studentsOf, itemOf] = [studentNamer(results.subjects), itemNamer(results)];
  return (row) => {
    const [students, item] = [studentsOf(row.student), itemOf(row)];
    return item && students.length === 1 ? { student: students[0]!, item: item.name } : undefined;
  };
}

function whyNoStudent(student: string, found: string[], { subjects }: Results): string {
  if (found.length > 1) return `${quote(student)} could be ${someOf(found.map(quote), 5)}; write one of those`;
  const names = subjects.map(({ name }) => name);
  const nearest = names.length > 0 ? `; the nearest name is ${quote(closest(student, names))}` : '';
  return `no student of this class is called ${quote(student)}${nearest}`;
}

function whyNoItem(item: string, { marking, suite }: Results): string {
  if (plain(item).startsWith(CASE_PREFIX)) {
    const id = item.slice(CASE_PREFIX.length).trim();
    return `the suite has no case ${quote(id)}${didYouMean(
      id,
      suite.map((each) => each.id),
    )}`;
  }
  const known = new Set([...Object.keys(marking?.rubric ?? {}), ...BUILT_IN, `${CASE_PREFIX}ID`]);
  return `unknown item ${quote(item)}; expected ${listOf([...known].map(quote), 'or')}`;
}

const countsOnce = (place: RowPlace, twin: RowPlace): string =>
  `${describePlace(place)}: ${describePlace(twin)} has the same row, so it counts once. If both should count, give them different reasons`;

/**
 * Notes a row that may be repeated, and gives the row of another file that it is a copy of. Markers often start from
 * copies of one file, so a row counts as many times as any one file has it, whichever file is read first.
 */
function originalOf(
  { repeatable }: Decisions,
  { place, reason, spot }: AdjustmentRow,
  item = COMMENT,
  marks?: number,
): RowPlace | undefined {
  const key = [item, marks, reason, spot?.file, spot?.line].join('\0');
  const earlier = repeatable.get(key) ?? [];
  repeatable.set(key, [...earlier, place]);
  const placesIn = ({ file }: RowPlace): RowPlace[] => earlier.filter((each) => each.file === file);
  const nth = placesIn(place).length;
  return earlier.find((each) => each.file !== place.file && placesIn(each)[nth] === each);
}

function addComment(own: Decisions, row: AdjustmentRow, cost?: Pick<CodeComment, 'item' | 'marks'>): void {
  const { place, reason, spot } = row;
  const twin = originalOf(own, row, cost?.item, cost?.marks);
  if (!twin) own.comments.push({ place, comment: { text: reason, ...cost, ...spot } });
  else if (cost) own.warnings.push(countsOnce(place, twin));
}

/** Order matters at 0 and at the maximum. One file's rows keep theirs. Files have none, so then marks come off first. */
function add(own: Decisions, row: AdjustmentRow, item: string, value: number): void {
  const { place, reason } = row;
  const twin = originalOf(own, row, item, value);
  if (twin) own.warnings.push(countsOnce(place, twin));
  else own.additions.push({ place, item, value, reason });
  if (own.filesWithAdditions.add(place.file).size > 1) own.additions.sort((a, b) => a.value - b.value);
}

const inWords = (value: number | Value): string =>
  typeof value === 'number'
    ? String(value)
    : 'number' in value
      ? String(value.number)
      : new Date(value.instant).toISOString();

/** The one decision on an item. Two files may both give it, if they give the same value. */
function settled<T extends number | Value>(
  earlier: Decision<T> | undefined,
  later: Decision<T>,
  what: string,
  fail: (reason: string) => never,
): Decision<T> {
  if (!earlier) return later;
  if (earlier.place.file === later.place.file)
    fail(`line ${earlier.place.line} already gives this student's ${what}; keep one of the two`);
  const [first, second] = [inWords(earlier.value), inWords(later.value)];
  if (first !== second)
    fail(
      `this student's ${what} is ${second} here, but ${first} in ${describePlace(earlier.place)}; keep one of the two`,
    );
  const reasons = earlier.reason.includes(later.reason) ? [earlier.reason] : [earlier.reason, later.reason];
  return { ...later, reason: reasons.filter(Boolean).join('; ') };
}

function decide(
  own: Decisions,
  row: AdjustmentRow,
  named: Item,
  { rubric = {}, late }: Marking,
  fail: (reason: string) => never,
): void {
  const { place, value, reason } = row;
  const item = named.name;
  const rubricItem = named.kind === 'rubric' ? item : undefined;
  if (rubricItem === undefined && item === COMMENT) {
    if (value === undefined) return addComment(own, row);
    fail(`a comment has no value; to take marks off, use an item of the rubric, or ${TOTAL}`);
  }
  if (value === undefined)
    return rubricItem === undefined ? fail(`${visible(item)} has a reason, but no value`) : undefined;

  const once = <T extends number | Value>(earlier: Decision<T> | undefined, decided: T): Decision<T> =>
    settled(earlier, { place, value: decided, reason }, visible(item), fail);
  const { number, isSigned } = 'number' in value ? value : { number: 0, isSigned: false };
  if (rubricItem !== undefined && number < 0) return addComment(own, row, { item, marks: number });
  if (row.spot && reason !== '') addComment(own, row);
  if (rubricItem === undefined && item === CHECKED) return;
  if (rubricItem === undefined && (item === BONUS || (item === TOTAL && isSigned))) {
    return add(own, row, item, number);
  }
  if (number < 0) fail(`${visible(item)} cannot be below 0; to take marks off, use the item ${TOTAL}`);
  if (rubricItem !== undefined) {
    const most = rubric[rubricItem]!;
    if (number > most)
      fail(`${formatMark(number)} is above the most for ${quote(rubricItem)}, which is ${formatMark(most)}`);
    own.rubric.set(rubricItem, once(own.rubric.get(rubricItem), number));
  } else if (named.kind === 'case') own.cases.set(named.position, once(own.cases.get(named.position), number));
  else if (item === TOTAL) own.total = once(own.total, number);
  else if (!late) fail(`${item} counts for nothing until suite.json has "late", which says what a day costs`);
  else if (item === DAYS_LATE) own.daysLate = once(own.daysLate, number);
  else if ('instant' in value && value.instant < parseInstantIn(late.due, late.zone)!)
    fail(`the extension ends before the due time, ${late.due}`);
  else own.extension = once(own.extension, value);
}

/** By each student's name. Throws, with the line, at the first row that does not fit the suite or the class. */
export function decisionsIn(adjustments: Adjustments | undefined, results: Results): Map<string, Decisions> {
  const { marking = {} } = results;
  checkMarking(marking);
  const byName = new Map<string, Decisions>();
  const [studentsOf, itemOf] = [studentNamer(results.subjects), itemNamer(results)];
  for (const row of adjustments?.rows ?? []) {
    const fail = (reason: string): never => {
      throw new InputError(row.place.file, row.place.line, reason);
    };
    const found = studentsOf(row.student);
    const name = found.length === 1 ? found[0]! : fail(whyNoStudent(row.student, found, results));
    if (!byName.has(name)) byName.set(name, noDecisions());
    decide(byName.get(name)!, row, itemOf(row) ?? fail(whyNoItem(row.item, results)), marking, fail);
  }
  return byName;
}
