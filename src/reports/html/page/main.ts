import './styles/page.css';
import { DATA_ID, type PackedResults } from '../packed';
import { el, fill, hint } from '../../../page-kit/dom';
import { unpack } from './report';
import { headline, summary } from './summary';
import { Workspace } from './workspace';

const report = unpack(JSON.parse(document.getElementById(DATA_ID)!.textContent) as PackedResults);
const workspace = new Workspace(report);
const hasHiddenCases = report.cases.some(({ hidden }) => hidden);

fill(document.querySelector('title')!, `Grade report: ${headline(report)}`);
fill(
  document.body,
  el(
    'header',
    { class: 'masthead' },
    el('h1', {}, 'Grade report'),
    el('p', {}, headline(report)),
    hasHiddenCases && hint('Shows hidden cases: not for students'),
  ),
  el('main', {}, summary(workspace), workspace.element),
);
workspace.open();

addEventListener('hashchange', () => workspace.open());
addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.ctrlKey || event.metaKey || event.target === document.getElementById('filter-text'))
    return;
  event.preventDefault();
  workspace.focusSearch();
});
