import type { Results } from '../model/results';

const listed = (items: readonly object[]): string => `[\n${items.map((item) => JSON.stringify(item)).join(',\n')}\n]`;
const opened = (fields: object): string => JSON.stringify(fields).slice(0, -1);

/** One case to a line: small enough for 100,000 cases, and still fit for grep and diff. */
export function resultsJson({ suite, subjects, ...rest }: Results): string {
  const subjectTexts = subjects.map(({ cases, ...fields }) => `${opened(fields)},"cases":${listed(cases)}}`);
  return `${opened(rest)},\n"subjects":[\n${subjectTexts.join(',\n')}\n],\n"suite":${listed(suite)}}\n`;
}
