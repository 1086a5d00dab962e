import { join } from 'node:path';
import { diagnosisOf } from '../../src/analysis/diagnosis/diagnose';
import { Explanation } from '../../src/analysis/diagnosis/explanation';
import { findFact } from '../../src/assignments/dragon/facts';
import { failureOn, knownCaseFor, knownCaseOf } from '../../src/assignments/dragon/known-case';
import { predict } from '../../src/assignments/dragon/prediction';
import { formatCell } from '../../src/games/dragon/grid';
import { RIGHT_RULES } from '../../src/games/dragon/rules';
import { simulate } from '../../src/games/dragon/simulate';
import { MISTAKES } from '../../src/games/dragon/variants/mistakes';
import { Suite } from '../../src/suite/suite';
import { mapOf, outputOf, QUEST_OUTPUT, questMap, rosterWith } from '../support/dragon';
import { ROOT } from '../support/project';

const suite = new Suite([join(ROOT, 'testcases', 'dragon')]);
const SHIPPED = suite.cases.map((files) => knownCaseOf(suite.load(files)));
const known = (task) => knownCaseFor(task, {}, outputOf(task));

/** The names given to a student who has these mistakes and takes the shipped suite. */
function namesFor(...names) {
  const mistakes = names.map((name) => MISTAKES.find((mistake) => mistake.name === name));
  const runs = SHIPPED.map((each) => {
    const { outputs, derailed } = predict(each, mistakes);
    return { known: each, output: outputs[0] ?? `Path: ${derailed?.path.map(formatCell).join('') ?? ''}` };
  });
  const failures = runs.filter((run) => run.output !== run.known.expected);
  const explanation = new Explanation(
    failures,
    runs.filter((run) => !failures.includes(run)).map((run) => run.known),
  );
  return [...new Set(failures.flatMap((failure) => diagnosisOf(failure, explanation).mistakes ?? []))].sort();
}

test('the shipped suite tells every mistake of the catalogue from every other', () => {
  expect(new Set(MISTAKES.map(({ name }) => name)).size).toBe(MISTAKES.length);
  expect(
    MISTAKES.map(({ name }) => [name, ...namesFor(name)]).filter(([name, ...named]) => named.join() !== name),
  ).toEqual([]);
});

test.each([
  [['path-omits-start', 'spaces-in-path']],
  [['beaten-special-is-free', 'highest-peak', 'path-omits-start']],
  [['header-on-every-row', 'integer-compatibility', 'no-clamping', 'slowest-first']],
])('several mistakes at once are all named: %j', (names) => expect(namesFor(...names)).toEqual(names));

describe('a mistake', () => {
  const key = (cell) => known({ task: 'findKeyLocation', map: mapOf({ [cell]: 9 }) });
  const named = (failures, passed) => diagnosisOf(failures[0], new Explanation(failures, passed)).mistakes;
  const swapped = failureOn(key('0,9'), Buffer.from('(8,1)\n'));

  test('is named when it reproduces the output', () => expect(named([swapped], [])).toEqual(['key-axes-swapped']));
  test('is not named when a passed case contradicts it', () => expect(named([swapped], [key('9,0')])).toBeUndefined());

  test('that fits all the cases beats one that fits this case alone', () => {
    const roster = (list) => known({ task: 'readFile', roster: rosterWith({ 2: list }) });
    const one = failureOn(roster('["a!!", "b"]'), Buffer.from('Error code: 501'));
    expect(named([one, failureOn(roster('["a!!", "b!"]'), Buffer.from('Error code: 502'))], [])).toEqual([
      'type-names-counted',
    ]);
    const both = failureOn(roster('["a!!", "b!"]'), Buffer.from('Error code: 502'));
    expect(named([both, failureOn(roster('["a!!!", "b!"]'), Buffer.from('Error code: 503'))], [])).toEqual([
      'only-first-type-counted',
    ]);
  });

  test('is not what another reading of an open point is called', () => {
    const failure = failureOn(key('5,5'), Buffer.from('(6,6)'));
    expect(diagnosisOf(failure, new Explanation([failure], [])).diagnosis).toMatch(/^This case is unfair/);
  });

  test('is not what ignoring a settled reading is called', () => {
    const failure = failureOn(knownCaseFor(key('5,5').task, { 'key-tie': 'last' }, '(6,6)'), Buffer.from('(4,4)'));
    expect(diagnosisOf(failure, new Explanation([failure], [])).diagnosis).toMatch(
      /as "last", and the output follows "first"/,
    );
  });

  test('is not blamed for a stub, or for crashing on every case', () => {
    const stub = ['0,0', '0,9', '9,0'].map((cell) => failureOn(key(cell), Buffer.from('(0,0)')));
    expect(diagnosisOf(stub[0], new Explanation(stub, [])).diagnosis).toContain('stub');
    const crash = failureOn(known({ task: 'totalTime', map: questMap({ '0,6': 51 }), damage: 50, hp: 9 }), undefined);
    expect(named([crash], [])).toBeUndefined();
  });
});

describe('with no known mistake, the facts are given', () => {
  const task = { task: 'totalTime', map: questMap({ '1,9': 51 }), damage: 50, hp: 10 };
  const simulation = simulate(task, RIGHT_RULES);
  const right = simulation.output;

  test.each([
    ['', 'the function printed nothing'],
    [right.replace(': ', ' :'), 'only the formatting differs: spaces or line ends'],
    [right.replace('HP', 'hp'), 'only the formatting differs: letter case'],
    [`here\n${right}done\n`, 'the right output is there, with 2 extra lines such as "here": debug prints?'],
    [right.split('\n')[0], 'the output is right as far as it goes, but stops after 1 line of 3'],
    [
      right.replace('(1,9)(0,9)', '(1,9)(0,8)'),
      'the path leaves the right one at step 12: after losing to the Time Illusion Dragon at (1,9), expected (0,9), got (0,8)',
    ],
    [right.replace('139', '140'), 'the path is right, but the total time is 140, expected 139'],
    [QUEST_OUTPUT.replace('Path', 'Route'), 'the output has no "Path:" line'],
  ])('%#', (actual, text) => expect(findFact(right, actual, simulation).text).toBe(text));

  test('digits that move between numbers are no matter of formatting', () =>
    expect(findFact('1 23', '12 3')).toBeUndefined());
});
