// The lists that only a class has: its students, what they got wrong alike, and how each case fared.
import { someOf } from '../../../text/words';
import { remarkOn } from '../../tally';
import { describeCase } from './details/case';
import { describeMistake, describeSharedOutput } from './details/shared';
import { describeStudent } from './details/student';
import { el, hint, section } from '../../../page-kit/dom';
import { list, tabOf } from './list-tab';
import type { Page } from './navigation';
import { whole } from '../../../page-kit/numbers';
import { outOf, percent, shareOf } from './marks';
import { caseName, meter, studentName, tag } from './pieces';
import { entriesOf, isGraded, type Subject } from './report';
import type { Tab } from './tabs';

function remarkOf({ report }: Page, subject: Subject): string | undefined {
  const cases = entriesOf(report, subject).map(({ testCase, outcome }) => ({ id: testCase.id, ...outcome }));
  return remarkOn({ ...subject, cases }) || subject.notes?.[0];
}

function studentsTab(page: Page): Tab {
  const students = list(page, page.report.subjects, describeStudent, {
    label: 'Students',
    sortedBy: 'Student',
    columns: [
      { title: 'Student', cell: studentName, rank: ({ index }) => index },
      {
        title: 'Marks',
        class: 'share',
        cell: (subject) => (isGraded(subject) ? meter(shareOf(subject), outOf(subject)) : 'Not graded'),
        rank: (subject) => (isGraded(subject) ? subject.score : -1),
      },
      {
        title: 'Remark',
        class: 'remark optional',
        cell: (subject) => el('span', { class: 'gist' }, remarkOf(page, subject)),
      },
    ],
  });
  return tabOf(page, 'Students', [students], students.element);
}

function mistakesTab(page: Page): Tab {
  const { insight, subjects } = page.report;
  const size = {
    title: 'Students',
    class: 'share',
    cell: ({ students }: { students: string[] }) => meter(students.length / subjects.length, whole(students.length)),
  };
  const mistakes = list(page, insight?.sharedMistakes ?? [], describeMistake, {
    label: 'Diagnosed mistakes',
    pageSize: 15,
    whenEmpty: 'No known mistake was diagnosed.',
    columns: [{ title: 'Mistake', cell: ({ title }) => title }, size],
  });
  const outputs = list(page, insight?.sharedOutputs ?? [], describeSharedOutput, {
    label: 'Identical wrong outputs',
    pageSize: 10,
    whenEmpty: 'No students share a wrong output that is left unexplained.',
    columns: [{ title: 'On cases', cell: ({ cases }) => someOf(cases, 2) }, size],
  });
  const content = [
    section('Diagnosed mistakes', mistakes.element),
    section('Identical wrong outputs', outputs.element),
  ];
  return tabOf(page, 'Mistakes', [mistakes, outputs], content);
}

function passRatesTab(page: Page): Tab {
  const { insight, cases } = page.report;
  const caseById = new Map(cases.map((testCase) => [testCase.id, testCase]));
  const suspects = new Set(insight?.suspectCases.map(({ id }) => id));
  const items = (insight?.passRates ?? []).map((rate) => ({
    ...rate,
    testCase: caseById.get(rate.id)!,
    share: rate.passed / (rate.graded || 1),
  }));
  const rates = list(page, items, (_, { testCase }) => describeCase(page, testCase), {
    label: 'Pass rates',
    sortedBy: 'Pass rate',
    whenEmpty: 'No case counted.',
    columns: [
      {
        title: 'Case',
        cell: ({ id, testCase }) => [caseName(testCase), suspects.has(id) && tag('suspect')],
        rank: ({ testCase }) => testCase.index,
      },
      {
        title: 'Passed',
        class: 'number optional',
        cell: ({ passed, graded }) => `${whole(passed)} of ${whole(graded)}`,
      },
      {
        title: 'Pass rate',
        class: 'share',
        cell: ({ share }) => meter(share, percent(share)),
        rank: ({ share }) => share,
      },
    ],
  });
  return tabOf(page, 'Pass rates', [rates], [rates.element, hint('Among the students whose program ran.')]);
}

export function classTabs(page: Page): Tab[] {
  return [studentsTab(page), mistakesTab(page), passRatesTab(page)];
}
