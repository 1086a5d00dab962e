// The URL's fragment records all that is in view, so that reloading, sharing a link and Back all work.
import { VERDICTS } from '../../../model/results';
import type { Filter } from './filter';
import type { PageReport } from './report';

export const PLACE_KEYS = [
  'student',
  'case',
  'cause',
  'mistake',
  'problem',
  'output',
  'like',
  'change',
  'absent',
  'file',
  'line',
] as const;

/** Identifies what the details pane shows, by names that still hold after a regrade. */
export type PagePlace = Partial<Record<(typeof PLACE_KEYS)[number], string>>;

/** The order, page and search of each list, under names such as `students.sort`. */
export type ListSettings = Partial<Record<string, string>>;

export interface Address {
  /** The tab's name. Undefined for the first tab. */
  view?: string;
  filter: Filter;
  /** Undefined for the tab's first row. */
  place?: PagePlace;
  settings: ListSettings;
}

const FILTER_KEYS = ['search', 'in', 'verdict', 'group', 'of', 'on'];

/** `unknown` describes each part of the address that the report lacks, and that is therefore left out. */
export function readAddress(report: PageReport, views: readonly string[]): { address: Address; unknown: string[] } {
  const parts = new Map(new URLSearchParams(location.hash.slice(1)));
  const unknown: string[] = [];
  function lookUp<Value>(key: string, noun: string, find: (text: string) => Value | undefined): Value | undefined {
    const text = parts.get(key);
    const value = text === undefined ? undefined : find(text);
    if (text !== undefined && value === undefined) unknown.push(`${noun} called "${text}"`);
    return value;
  }
  const view = lookUp('view', 'view', (text) => views.find((name) => name === text));
  const filter: Filter = {
    text: parts.get('search'),
    isEverywhere: lookUp('in', 'kind of search', (text) => text === 'all' || undefined),
    verdict: lookUp('verdict', 'verdict', (text) => (['failed', ...VERDICTS] as const).find((each) => each === text)),
    group: lookUp('group', 'group', (text) => report.cases.find(({ group }) => group === text)?.group),
    subject: lookUp('of', 'student', (text) => report.subjectByName.get(text)),
    testCase: lookUp('on', 'case', (text) => report.caseById.get(text)),
  };
  const place: PagePlace = {};
  const settings: ListSettings = {};
  for (const [key, value] of parts) {
    const placeKey = PLACE_KEYS.find((each) => each === key);
    if (placeKey) place[placeKey] = value;
    else if (/^[a-z-]+\.(?:sort|page|search)$/.test(key)) settings[key] = value;
    else if (key !== 'view' && !FILTER_KEYS.includes(key)) unknown.push(`filter called "${key}"`);
  }
  return { address: { view, filter, place: Object.keys(place).length > 0 ? place : undefined, settings }, unknown };
}

export function hashOf({ view, filter, place, settings }: Address): string {
  const { text, isEverywhere, verdict, group, subject, testCase } = filter;
  const search = { search: text || undefined, in: isEverywhere && 'all' };
  const parts = { view, ...search, verdict, group, of: subject?.name, on: testCase?.id, ...settings, ...place };
  const given = Object.entries(parts).filter((part): part is [string, string] => part[1] !== undefined);
  return `#${new URLSearchParams(given).toString().replaceAll('%2F', '/')}`;
}
