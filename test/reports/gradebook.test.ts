import { parse } from 'csv-parse/sync';
import { gradebookCsv } from '../../src/reports/gradebook';

const GROUPS = ['roster', 'quest', 'quest', 'practice'];
const MARKS = [3, 1 / 3, 1 / 3, 0];

function student(name, passes, more = {}) {
  const cases = MARKS.map((maxScore, i) => ({ id: `case-${i}`, maxScore, score: passes[i] ? maxScore : 0 }));
  return { name, cases, score: cases.reduce((sum, { score }) => sum + score, 0), maxScore: 11 / 3, ...more };
}

function rowsFor(...subjects) {
  const suite = GROUPS.map((group, i) => ({ id: `case-${i}`, group }));
  return parse(gradebookCsv({ suite, subjects }), { bom: true });
}

test('has a column for each group that carries marks', () => {
  const more = { lms: { system: 'canvas', id: '42', late: true }, notes: ['took a as b'] };
  expect(rowsFor(student('Nguyễn Văn A', [1, 1, 0, 1], more))).toEqual([
    ['name', 'lms id', 'score', 'max', 'roster', 'quest', 'note'],
    ['Nguyễn Văn A', '42', '3.33', '3.67', '3', '0.33', 'late; took a as b'],
  ]);
});

test('tells a zero from no mark, and gives the reason for each', () => {
  const failed = student('ann', [], { problems: ['dragon.cpp:7: error\nmore'] });
  const unread = student('=bo', [], { ungraded: 'two versions' });
  expect(rowsFor(failed, unread).slice(1)).toEqual([
    ['ann', '', '0', '3.67', '0', '0', 'dragon.cpp:7: error'],
    ["'=bo", '', '', '3.67', '', '', 'two versions'],
  ]);
});
