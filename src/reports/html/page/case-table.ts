import { type Page, placeOf } from './navigation';
import { outOf } from './marks';
import { caseName, gist, studentName } from './pieces';
import { type Entry, hasCaseMarks } from './report';
import { Table } from './table';
import { badge, urgencyOf } from './verdicts';

export function caseTable(page: Page): Table<Entry> {
  const { mode, subjects } = page.report;
  const hasReasons = subjects.some(({ results }) => results.some(({ message, diagnosis }) => message ?? diagnosis));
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
        cell: ({ result }) => badge(result.verdict),
        rank: ({ result }) => urgencyOf(result.verdict),
      },
      hasReasons && { title: 'Why', class: 'why optional', cell: ({ result }) => gist(result) },
      mode !== 'class' &&
        subjects.some(({ maxScore }) => maxScore > 0) && {
          title: 'Marks',
          class: 'number optional',
          cell: ({ subject, result }) => result.maxScore > 0 && hasCaseMarks(subject) && outOf(result),
        },
    ],
    onChoose: (entry, gesture) => page.show(placeOf(page.report, entry), gesture),
  });
}
