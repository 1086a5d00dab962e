import { SaxesParser } from 'saxes';
import { gradescopeJson } from '../../src/reports/gradescope';
import { resultsJson } from '../../src/reports/json';
import { junitXml } from '../../src/reports/junit';
import { readResults } from '../../src/reports/read-results';
import { findSchemaFault } from '../../src/schemas/check';
import { project } from '../support/project';
import { classRun, finding } from '../support/results';

const failed = { verdict: 'crash', findings: [finding('overrun')], exhibits: [{ kind: 'output', text: 'so far' }] };
const cases = Array.from({ length: 1250 }, (_, at) => [
  `c${at}`,
  at < 3 ? failed : { info: { hidden: at > 1000 || undefined } },
]);
const one = classRun({ ann: [Object.fromEntries(cases)] });
const results = { ...one, subjects: Array.from({ length: 100 }, (_, at) => ({ ...one.subjects[0], name: `s${at}` })) };

test("a huge class's results.json holds shared details once, and reads back whole", () => {
  const text = [...resultsJson(results)].join('');
  expect(text.match(/so far/g)).toHaveLength(3);
  const { subjects, ...rest } = readResults(project({ 'results.json': text }).root);
  expect(subjects[99]).toEqual(results.subjects[99]);
  expect(rest).not.toHaveProperty('details');
});

test('its junit.xml has a test for each cause and one for the passes, and counts those', () => {
  const tags = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ attributes }) => tags.push(attributes));
  parser.write([...junitXml(results)].join('')).close();
  expect(tags.slice(0, 5)).toMatchObject([
    { tests: '200', failures: '100' },
    { name: 's0', tests: '2', failures: '1' },
    { name: 'c0 and 2 more' },
    { type: 'crash' },
    { name: 'c3 and 1246 more' },
  ]);
});

test('its Gradescope files have a test for each group', () => {
  const report = JSON.parse(gradescopeJson(results, results.subjects[0]));
  expect(findSchemaFault('gradescope', report)).toBeUndefined();
  expect(report.tests).toMatchObject([
    { name: 'cases', score: 998, max_score: 1001, status: 'failed' },
    { name: 'Hidden cases', score: 249, status: 'passed', visibility: 'after_published' },
  ]);
});
