import type { Page } from './navigation';
import { outOf } from './numbers';
import { caseName, gist, studentName } from './pieces';
import type { Entry } from './report';
import { Table } from './table';
import { badge, urgencyOf } from './verdicts';

export function caseTable(page: Page): Table<Entry> {
  return new Table<Entry>({
    label: 'Cases',
    sortedBy: 'Verdict',
    whenEmpty: 'Nothing matches these filters.',
    columns: [
      { title: 'Case', cell: ({ testCase }) => caseName(testCase), rank: ({ testCase }) => testCase.index },
      page.report.mode === 'class' && {
        title: 'Student',
        class: 'student',
        cell: ({ subject }) => studentName(subject),
        rank: ({ subject }) => subject.index,
      },
      { title: 'Verdict', class: 'verdict', cell: ({ outcome }) => badge(outcome.verdict), rank: ({ outcome }) => urgencyOf(outcome.verdict) },
      { title: 'Why', class: 'why optional', cell: ({ outcome }) => gist(outcome) },
      page.report.mode !== 'class' && { title: 'Marks', class: 'number optional', cell: ({ outcome }) => outcome.maxScore > 0 && outOf(outcome) },
    ],
    onChoose: (entry, gesture) => page.show(page.describe(entry), gesture),
  });
}
