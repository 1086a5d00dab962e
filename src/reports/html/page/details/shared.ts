// Students who went wrong in the same way.
import type { Insight } from '../../../../model/results';
import { someOf } from '../../../../text/words';
import { type Child, section } from '../../../../page-kit/dom';
import type { Detail, Page } from '../navigation';
import { counted, whole } from '../../../../page-kit/numbers';
import { outOf } from '../marks';
import { callout, prose, studentName } from '../pieces';
import { entriesOf, type Entry } from '../report';
import { Table, whenActivated } from '../table';
import { diffView } from './diff';

/** For each student named, the results that put them in the group. */
function evidenceOn({ report }: Page, names: readonly string[], belongs: (entry: Entry) => boolean): Entry[][] {
  const named = new Set(names);
  return report.subjects
    .filter(({ name }) => named.has(name))
    .map((subject) => entriesOf(report, subject).filter(belongs))
    .filter((entries) => entries.length > 0);
}

function members(page: Page, evidence: Entry[][]): Child {
  const table = new Table<Entry[]>(
    {
      label: 'Students in this group',
      pageSize: 15,
      columns: [
        { title: 'Student', cell: ([first]) => studentName(first!.subject) },
        { title: 'Cases', class: 'number', cell: (entries) => whole(entries.length) },
        { title: 'Total marks', class: 'number', cell: ([first]) => outOf(first!.subject) },
      ],
      onChoose: whenActivated(([first]) => page.follow(page.describe(first!))),
    },
    evidence,
  );
  return section(counted(evidence.length, 'student'), table.element);
}

export function describeMistake(page: Page, { mistake, title, students }: Insight['sharedMistakes'][number]): Detail {
  const evidence = evidenceOn(page, students, ({ outcome }) => outcome.mistakes?.includes(mistake) ?? false);
  const diagnosis = evidence.flat().find(({ outcome }) => outcome.mistakes?.length === 1)?.outcome.diagnosis;
  return {
    title,
    body: [diagnosis !== undefined && callout('info', 'Diagnosis', prose(diagnosis)), members(page, evidence)],
  };
}

export function describeSharedOutput(page: Page, { cases, students }: Insight['sharedOutputs'][number]): Detail {
  const ids = new Set(cases);
  const evidence = evidenceOn(page, students, ({ testCase }) => ids.has(testCase.id));
  const diff = evidence[0]?.[0]?.outcome.diff;
  const body = [
    prose(
      `On ${someOf(cases, 10)}. No known mistake explains it.${diff && cases.length > 1 ? ' The first is shown.' : ''}`,
    ),
    diff && diffView(diff),
    members(page, evidence),
  ];
  return { title: `The same wrong output on ${counted(cases.length, 'case')}`, body };
}
