import type { Results } from '../model/results';

function* listed(items: readonly { id: string }[]): Iterable<string> {
  yield '[\n';
  for (let at = 0; at < items.length; at++) yield `${at > 0 ? ',\n' : ''}${JSON.stringify(items[at])}`;
  yield '\n]';
}

const opened = (fields: object): string => JSON.stringify(fields).slice(0, -1);

/** One case to a line: fit for grep and diff, and for reading back a line at a time. */
export function* resultsJson({ suite, subjects, ...rest }: Results): Iterable<string> {
  yield `${opened(rest)},\n"subjects":[\n`;
  for (const [at, { cases, ...fields }] of subjects.entries()) {
    yield `${at > 0 ? ',\n' : ''}${opened(fields)},"cases":`;
    yield* listed(cases);
    yield '}';
  }
  yield '\n],\n"suite":';
  yield* listed(suite);
  yield '}\n';
}
