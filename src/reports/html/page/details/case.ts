import { groupBy } from '../../../../group-by';
import { someOf } from '../../../../text/words';
import { type Child, el, lines, link, section } from '../../../../page-kit/dom';
import type { Detail, Page } from '../navigation';
import { whole } from '../../../../page-kit/numbers';
import { callout, caseName, gist, prose } from '../pieces';
import { type Case, type Entry, entryOf, type Report } from '../report';
import { Table, whenActivated } from '../table';
import { badge } from '../verdicts';

export function aboutCase({ note, group, file }: Case): HTMLElement {
  const fact = (name: string, value: Child): Child => [el('dt', {}, name), el('dd', {}, value)];
  const facts = [
    note !== undefined && fact('Note', lines(note)),
    group !== '' && fact('Group', group),
    fact('Input', el('code', {}, file)),
  ];
  return section('About this case', el('dl', { class: 'facts' }, facts));
}

export function suspicionOf({ insight }: Report, { id }: Case): Child {
  const suspect = insight?.suspectCases.find((each) => each.id === id);
  if (!suspect) return undefined;
  const agreement = `${suspect.agreeing} of ${suspect.graded} students agree on an output other than the expected one.`;
  return callout('warning', 'Suspect case', prose(`${agreement} Check the expected file and the statement.`));
}

/** How the whole class did on one case, with equal results together. */
export function describeCase(page: Page, testCase: Case): Detail {
  const entries = page.report.subjects.map((subject) => entryOf(subject, testCase));
  const alike = groupBy(entries, ({ outcome }) => `${outcome.verdict} ${outcome.outputDigest ?? outcome.message}`);
  const table = new Table<Entry[]>(
    {
      label: 'Results on this case',
      pageSize: 10,
      columns: [
        {
          title: 'Students',
          cell: (group) =>
            someOf(
              group.map(({ subject }) => subject.name),
              2,
            ),
        },
        { title: 'Count', class: 'number', cell: (group) => whole(group.length) },
        { title: 'Result', class: 'half', cell: ([first]) => [badge(first!.outcome.verdict), gist(first!.outcome)] },
      ],
      onChoose: whenActivated(([first]) => page.follow(page.describe(first!))),
    },
    [...alike.values()].sort((a, b) => b.length - a.length),
  );
  const body = [
    el(
      'p',
      { class: 'byline' },
      link('List every student’s result', () => page.listCases({ testCase })),
    ),
    suspicionOf(page.report, testCase),
    section('Results, with equal ones together', table.element),
    aboutCase(testCase),
  ];
  return { title: caseName(testCase), body };
}
