import type { Page } from './navigation';
import { outOf } from './marks';
import { caseName, gist, studentName } from './pieces';
import type { Entry } from './report';
import { Table } from './table';
import { badge, urgencyOf } from './verdicts';

export function caseTable(page: Page): Table<Entry> {
  const { mode, subjects } = page.report;
  const hasReasons = subjects.some(({ outcomes }) => outcomes.some(({ message, diagnosis }) => message ?? diagnosis));
  return new Table<Entry>({
    label: 'Cases',
    sortedBy: 'Verdict',
    whenEmpty: 'Nothing matches these filters.',
    columns: [
      { title: 'Case', cell: ({ testCase }) => caseName(testCase), rank: ({ testCase }) => testCase.index },
      mode === 'class' && {
        title: 'Student',
        class: 'student',
        cell: ({ subject }) => studentName(subject),
        rank: ({ subject }) => subject.index,
      },
      {
        title: 'Verdict',
        class: 'verdict',
        cell: ({ outcome }) => badge(outcome.verdict),
        rank: ({ outcome }) => urgencyOf(outcome.verdict),
      },
      hasReasons && { title: 'Why', class: 'why optional', cell: ({ outcome }) => gist(outcome) },
      mode !== 'class' &&
        subjects.some(({ maxScore }) => maxScore > 0) && {
          title: 'Marks',
          class: 'number optional',
          cell: ({ outcome }) => outcome.maxScore > 0 && outOf(outcome),
        },
    ],
    onChoose: (entry, gesture) => page.show(page.describe(entry), gesture),
  });
}
