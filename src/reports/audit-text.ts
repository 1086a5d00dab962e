import type { Audit } from '../analysis/audit';
import type { Colors } from '../text/console';
import { visible } from '../text/visible';
import { count } from '../text/words';
import { diffLines } from './failure-text';

export function auditText(audit: Audit, colors: Colors): string {
  const section = (title: string, lines: string[], advice: string): string[] =>
    lines.length > 0 ? [[colors.bold(title), ...lines, colors.dim(advice)].join('\n')] : [];
  const item = (name: string, text: string): string => `  - ${visible(`${name}: ${text}`)}`;
  const unfairCases = new Set(audit.unfair.map(({ id }) => id)).size;
  return [
    ...section(
      'Mistakes that no fair case catches',
      audit.uncaught.map(({ mistake, title }) => item(mistake, title)),
      '"grade generate DIR" writes cases aimed at these.',
    ),
    ...section(
      'Unfair cases',
      audit.unfair.map(({ id, point, reason }) => item(id, point ? `${reason} (open point "${point}")` : reason)),
      'Change the case, or tell the students a reading and settle it under "readings" in suite.json.',
    ),
    ...section(
      'Expected files that disagree with the simulator (shown as "actual")',
      audit.disagreeing.flatMap(({ id, file, diff }) => [
        item(id, file),
        ...diffLines(diff).map((line) => `    ${line}`),
      ]),
      '"grade simulate --trace" shows how the simulator gets there, and "grade --update" rewrites the file.',
    ),
    ...section(
      'Broken cases',
      audit.broken.map(({ id, message }) => item(id, message)),
      'These were not audited.',
    ),
    `${count(audit.cases, 'case')}: ${audit.mistakes - audit.uncaught.length} of ${audit.mistakes} known mistakes caught, ` +
      `${unfairCases} unfair, ${audit.disagreeing.length} disagreeing${audit.broken.length ? `, ${audit.broken.length} broken` : ''}`,
  ].join('\n\n');
}
