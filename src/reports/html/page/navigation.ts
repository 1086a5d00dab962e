// What the parts of the page know of each other.
import { type ComponentChildren, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Gesture } from '../../../page-kit/code';
import { type Address, type ListSettings, type PagePlace, PLACE_KEYS } from './address';
import type { Filter } from './filter';
import type { PageReport, PageSubject, ResultItem } from './report';

export const isSamePlace = (a: PagePlace, b: PagePlace): boolean => PLACE_KEYS.every((key) => a[key] === b[key]);

export const isClass = ({ mode }: PageReport): boolean => mode === 'class';

/** The addresses of one program's report name no student. */
export const placeOfSubject = (report: PageReport, name: string): PagePlace =>
  isClass(report) ? { student: name } : {};

export function subjectAt(report: PageReport, { student }: PagePlace): PageSubject | undefined {
  if (student !== undefined) return report.subjectByName.get(student);
  return isClass(report) ? undefined : report.subjects[0];
}

export function placeOf(
  report: PageReport,
  { subject, testCase }: { subject: { name: string }; testCase: { id: string } },
): PagePlace {
  return { ...placeOfSubject(report, subject.name), case: testCase.id };
}

/** The student and the case that the details of a place are about, where they are about one. */
export function aboutPlace(report: PageReport, place: PagePlace = {}): Partial<Omit<ResultItem, 'result'>> {
  const { change, mistake, problem, output, absent, file, cause } = place;
  if ((change ?? mistake ?? problem ?? output ?? absent) !== undefined) return {};
  const id = (file ?? cause) === undefined ? place.case : undefined;
  const [subject, testCase] = [subjectAt(report, place), id === undefined ? undefined : report.caseById.get(id)];
  const isMissing = (place.student !== undefined && !subject) || (id !== undefined && !testCase);
  return isMissing ? {} : { subject, testCase };
}

export function isResultAt(report: PageReport, place: PagePlace): (item: ResultItem) => boolean {
  const { subject, testCase } = aboutPlace(report, place);
  return (item) => item.testCase === testCase && item.subject === subject;
}

/** A tab. */
export interface View {
  /** Identifies it in the address. */
  name: string;
  title: string;
  /** Filters and sorts. It is not called again for another page of a list, or for another place. */
  open(report: PageReport, filter: Filter, settings: ListSettings): OpenView;
}

export interface OpenView {
  content: ComponentChildren;
  /** What the details show when the address names no place. */
  firstPlace(settings: ListSettings): PagePlace | undefined;
  /** The settings that bring a place's row into view. Undefined if it has no row. */
  locate(place: PagePlace): ListSettings | undefined;
  /** Describes each setting that it could not follow. */
  unknown: string[];
}

/** What each part of the page may ask of the rest. It never changes, so using it causes no redrawing. */
export interface Page {
  report: PageReport;
  /** Shows what was chosen in a list. */
  show: (place: PagePlace, gesture: Gesture) => void;
  /** Follows a link to other details. Back returns to the previous ones. */
  follow: (place: PagePlace) => void;
  /** Opens the Cases tab with this filter. */
  listCases: (filter: Filter) => void;
  setFilter: (filter: Filter) => void;
  /** Changes a list's order or page. */
  arrange: (changes: ListSettings) => void;
  /** Changes a list's search, and shows the best match. */
  search: (changes: ListSettings) => void;
  /** Leaves the details, for the previous ones or for the list. */
  leaveDetails: () => void;
}

export const PageContext = createContext<Page>(undefined as never);
export const usePage = (): Page => useContext(PageContext);

/** Its `place` is the one that the details show. Highlights are drawn from it alone, so the two cannot disagree. */
export const AddressContext = createContext<Address>(undefined as never);
export const useAddress = (): Address => useContext(AddressContext);
