import { isOwnFailure, type Results } from '../model/results';
import { visible } from '../text/visible';
import { failureLines } from './failure-text';
import { brokenCases } from './tally';

/** GitHub shows no more of one level for a step. */
const MOST_ANNOTATIONS = 10;

const percentEncode = (text: string, special: RegExp): string =>
  text.replace(special, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);

function annotation(level: 'error' | 'warning', title: string, lines: string[], file?: string, line?: string): string {
  const properties = Object.entries({ file, line, title }).flatMap(([key, value]) =>
    value === undefined ? [] : [`${key}=${percentEncode(visible(value), /[%:,]/g)}`],
  );
  return `::${level} ${properties.join(',')}::${percentEncode(lines.map(visible).join('\n'), /[%\r\n]/g)}`;
}

/** Workflow commands that mark broken cases and failures. A class's low marks are no errors. */
export function githubAnnotations(results: Results): string[] {
  const { mode, suite, subjects, insight } = results;
  const broken = brokenCases(results).map(({ message, ids }) => {
    const [, file = suite.find(({ id }) => id === ids[0])?.file, line] = /^(.+?):(\d+): /.exec(message) ?? [];
    return () => annotation('error', `${ids[0]}: broken-case`, [message], file, line);
  });
  const ungraded = subjects.flatMap(({ name, ungraded: reason }) =>
    reason ? [() => annotation('error', `${name}: not graded`, [reason])] : [],
  );
  const own = mode === 'class' ? [] : subjects;
  const problems = own.flatMap(({ name, problems = [] }) =>
    problems.map((problem) => () => annotation('error', name, problem.split('\n'))),
  );
  const failures = own.flatMap(({ cases }) =>
    cases.flatMap((result, at) =>
      isOwnFailure(result)
        ? [
            () =>
              annotation(
                'error',
                `${result.id}: ${result.verdict}`,
                [result.message ?? '', ...failureLines(result)],
                suite[at]!.file,
              ),
          ]
        : [],
    ),
  );
  const suspects = (insight?.suspectCases ?? [])
    .slice(0, MOST_ANNOTATIONS)
    .map(({ id, agreeing, graded }) =>
      annotation('warning', id, [`${agreeing} of ${graded} students agree on an output other than the expected one`]),
    );
  return [
    ...[...broken, ...ungraded, ...problems, ...failures].slice(0, MOST_ANNOTATIONS).map((make) => make()),
    ...suspects,
  ];
}
