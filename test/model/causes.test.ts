import { causesOf, problemsOf } from '../../src/model/causes';
import { linesToNameMistake } from '../../src/model/name-a-mistake';
import { finding, input, oneRun } from '../support/results';

const ALL = { withHidden: true };
const SHOWN = { withHidden: false };

function told(cases, more = {}, disclosure = ALL) {
  const { suite, subjects } = oneRun(cases, more);
  return causesOf(suite, subjects[0], disclosure).map(({ title, marksLost, simplest, others, problems }) => ({
    title,
    marksLost,
    ids: [simplest, ...others].map(({ info }) => info.id).join(),
    problems,
  }));
}

test('causes come in order of marks lost, each with its shortest input first', () => {
  const findings = [finding('off-by-one', { title: 'One too many' })];
  expect(
    told({
      fine: {},
      long: { verdict: 'wrong-output', findings, info: input('1 2 3 4') },
      short: { verdict: 'crash', findings, info: input('1') },
      cut: { verdict: 'wrong-output', findings, info: input('', { wholeBytes: 99 }) },
      slow: { verdict: 'time-limit', message: 'used 2 s', maxScore: 5, score: 1 },
    }),
  ).toMatchObject([
    { title: 'The program took too long: used 2 s', marksLost: 4, ids: 'slow' },
    { title: 'One too many', marksLost: 3, ids: 'short,long,cut' },
  ]);
});

test('without findings, cases are grouped by mistake, or else by verdict and kind of message', () => {
  const wrong = (message) => ({ verdict: 'wrong-output', message });
  expect(
    told({
      a: wrong('line 1 differs at column 2'),
      b: wrong('line 30 differs at column 4'),
      c: wrong('line 3 of the output is not expected'),
      d: { ...wrong('line 1 differs at column 2'), mistakes: ['m'], diagnosis: 'Rounds down. Round up.' },
      e: { verdict: 'crash', message: 'exited with code 1' },
      f: { verdict: 'crash', message: 'exited with code 2' },
    }).map(({ title, ids }) => [ids, title]),
  ).toEqual([
    ['a,b', 'The output is wrong (for example, line 1 differs at column 2)'],
    ['c', 'The output is wrong: line 3 of the output is not expected'],
    ['d', 'Rounds down'],
    ['e', 'The program ended with an error: exited with code 1'],
    ['f', 'The program ended with an error: exited with code 2'],
  ]);
});

test('a build problem is one cause, and a subject with no mark has none', () => {
  const unbuilt = { verdict: 'build-error', message: 'a.c:1: error' };
  const problems = ['In main:\na.c:1: error\n  x'];
  expect(told({ a: unbuilt, b: unbuilt }, { problems })).toMatchObject([{ ids: 'a,b', marksLost: 2, problems }]);
  expect(told({ a: unbuilt }, { ungraded: 'two versions' })).toEqual([]);
});

test('a student is told nothing of hidden cases, nor of a problem that only they had', () => {
  const cases = {
    a: { verdict: 'build-error', message: 'open.c:1' },
    b: { verdict: 'build-error', message: 'secret.c:1', info: { hidden: true } },
    c: { verdict: 'build-error', message: 'open.c:1', info: { hidden: true } },
  };
  const problems = ['secret.c:1 x', 'open.c:1 y'];
  expect(told(cases, { problems }, SHOWN)).toMatchObject([{ ids: 'a', marksLost: 1, problems: ['open.c:1 y'] }]);
  expect(told(cases, { problems })).toMatchObject([{ ids: 'a,c' }, { ids: 'b', problems: ['secret.c:1 x'] }]);
});

test('where every case is hidden, a student still learns why their code does not build', () => {
  const unbuilt = { verdict: 'build-error', message: 'a.c:1', info: { hidden: true } };
  const problemsShown = (cases) => {
    const { suite, subjects } = oneRun(cases, { problems: ['a.c:1 x'] });
    return problemsOf(suite, subjects[0], SHOWN);
  };
  expect(problemsShown({ a: unbuilt, b: unbuilt })).toEqual(['a.c:1 x']);
  expect(problemsShown({ a: unbuilt, b: { info: { hidden: true } } })).toEqual([]);
});

test('the lines that would name a shared output are JSON, and point to the best of its students', () => {
  const subjects = [3, 9, 7].map((score, at) => ({ name: 'abc'[at], score }));
  const { from, lines } = linesToNameMistake({ subjects }, { cases: ['big/"x"'], students: ['a', 'c'] });
  expect(from).toBe('c');
  expect(JSON.parse(`{${lines.join('\n')}}`).mistakes['wrong-on-big-x'].program).toBe('mistakes/wrong-on-big-x');
});

test('a failure in an all-or-nothing folder has lost the marks of its passes too', () => {
  const info = { allOrNothing: 'big' };
  const cases = {
    a: { verdict: 'time-limit', maxScore: 2 },
    b: { verdict: 'crash', info },
    c: { score: 0, maxScore: 4, info },
  };
  expect(told(cases)).toMatchObject([
    { ids: 'b', marksLost: 5 },
    { ids: 'a', marksLost: 2 },
  ]);
});
