import { type Child, el, link, printout, section } from '../../../../page-kit/dom';
import type { Detail, Page } from '../navigation';
import { outOf } from '../marks';
import { callout, caseName, noticesOn, prose, studentName } from '../pieces';
import { PICTURES } from '../pictures';
import type { Entry } from '../report';
import { badge } from '../verdicts';
import { aboutCase, describeCase, suspicionOf } from './case';
import { diffView } from './diff';
import { describeStudent } from './student';

function byline(page: Page, { subject, testCase, outcome }: Entry): HTMLElement {
  const classLinks: Child = [
    link(studentName(subject), () => page.follow(describeStudent(page, subject))),
    link('The class on this case', () => page.follow(describeCase(page, testCase))),
  ];
  const marks = outcome.maxScore > 0 ? `${outOf(outcome)} marks` : 'no marks';
  return el(
    'p',
    { class: 'byline' },
    badge(outcome.verdict),
    el('span', {}, marks),
    page.report.mode === 'class' && classLinks,
  );
}

export function describeResult(page: Page, entry: Entry): Detail {
  const { subject, testCase, outcome } = entry;
  const { message, diagnosis, diff, stderr } = outcome;
  const body = [
    byline(page, entry),
    message !== undefined && prose(message),
    diagnosis !== undefined && callout('info', 'Diagnosis', prose(diagnosis)),
    suspicionOf(page.report, testCase),
    // A lone subject's are at the top of the page.
    page.report.mode === 'class' && noticesOn(subject),
    diff && diffView(diff),
    stderr !== undefined && stderr !== '' && section('Standard error', printout('Standard error', stderr)),
    PICTURES.map((draw) => draw(testCase, { id: testCase.id, ...outcome })),
    aboutCase(testCase),
  ];
  return { title: caseName(testCase), body, entry };
}
