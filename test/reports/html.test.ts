import fc from 'fast-check';
import { htmlReport } from '../../src/reports/html/html';
import { DATA_OPENING } from '../../src/reports/html/packed';
import { unpack } from '../../src/reports/html/page/report';
import { largeClass, oneResult, PASS, resultsOf, wrong } from './html-support';

const dataIn = (html) => html.split(DATA_OPENING)[1].split('<')[0];

/** The results as the page's script reads them out of the file. */
function readBack(html) {
  const { mode, cases, subjects } = unpack(JSON.parse(dataIn(Buffer.from(html).toString())));
  return {
    version: 1,
    mode,
    suite: cases.map((each) => ({ ...each, index: undefined, folder: undefined, name: undefined })),
    subjects: subjects.map(({ outcomes, ...subject }) => ({
      ...subject,
      index: undefined,
      cases: outcomes.map((outcome, index) => ({ id: cases[index].id, ...outcome })),
    })),
  };
}

const awkward = fc.constantFrom('</script>', '<!--', '\0', '\ud800', '$&', '__proto__', '/', '\\', 'in', 'ễ', '\r');
const text = fc.string({ unit: awkward, maxLength: 3 });

test('the page holds the results whole, whatever text is in them', () => {
  const info = fc.record({ id: text, file: text, group: text, note: text }, { requiredKeys: ['id'] });
  const result = fc.oneof(
    fc.constant(PASS),
    fc
      .record({ message: text, stderr: text, mistakes: fc.array(text, { maxLength: 1 }) }, { requiredKeys: [] })
      .map(wrong),
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(info, result, result)), text, (rows, name) => {
      const subjects = [1, 2].map((column) => ({ name: name + column, cases: rows.map((row) => row[column]) }));
      const results = resultsOf(
        'class',
        rows.map(([each]) => each),
        subjects,
      );
      expect(readBack(htmlReport(results))).toEqual(results);
    }),
  );
});

test('the policy allows the page’s own script and style, and nothing else', () => {
  const [, policy] = /Content-Security-Policy" content="([^"]*)"/.exec(htmlReport(oneResult({}, PASS)));
  expect(policy.replace(/'sha256-[^']+'/g, 'HASH')).toBe(
    "default-src 'none'; script-src HASH; style-src HASH; base-uri 'none'; form-action 'none'",
  );
});

test('a passed case costs little more than its name', () => {
  const ids = Array.from({ length: 10_000 }, (_, index) => `generated/case-${index}`);
  const html = htmlReport(resultsOf('simulator', ids, [{ name: 'simulator', cases: ids.map(() => PASS) }]));
  expect(dataIn(html).length / ids.length).toBeLessThan(17);
});

test('a result that many students share is kept once', () => {
  expect(htmlReport(largeClass(300, 100)).split('line 42 differs')).toHaveLength(2);
});
