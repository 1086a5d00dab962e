import { changesSince } from '../../src/marks/baseline';
import { describeChange } from '../../src/reports/mark-text';
import { classRun } from '../support/results';

const WRONG = { verdict: 'wrong-output' };
const changes = (before, after) => changesSince(classRun(before), classRun(after)).map(describeChange);

test('dropping a case moves only the shares that it bore on', () => {
  expect(
    changes({ ann: [{ a: {}, b: {} }], cy: [{ a: {}, b: WRONG }] }, { ann: [{ a: {} }], cy: [{ a: {} }] }),
  ).toEqual(['cy: 1/2 → 1/1; is no longer graded on b']);
});

test('the same share of other cases is listed, and so is a mark that only an adjustment moved', () => {
  const before = { ann: [{ a: {}, b: WRONG }], bo: [{ a: {}, b: {} }] };
  const after = { ann: [{ a: WRONG, b: {} }], bo: [{ a: {}, b: {} }, { score: 1.5 }] };
  expect(changes(before, after)).toEqual(['ann: 1/2 → 1/2; now passes b; no longer passes a', 'bo: 2/2 → 1.5/2']);
});

test("a student is followed by the site's id, and a namesake is someone else", () => {
  const student = (id) => [{ a: {} }, { lms: { system: 'moodle', id } }];
  expect(changes({ Old: student('1'), Bo: student('2') }, { New: student('1'), Bo: student('3') })).toEqual([
    'Bo: no mark → 1/1',
    'Bo: 1/1 → no mark',
  ]);
});
