import fc from 'fast-check';
import { RIGHT_RULES } from '../../src/games/dragon/rules';
import { simulate } from '../../src/games/dragon/simulate';
import { traceSteps } from '../../src/games/dragon/trace';
import { outputOf, QUEST_OUTPUT, questMap } from '../support/dragon';

const quest = (cells, damage = 50, hp = 10) => outputOf({ task: 'totalTime', map: questMap(cells), damage, hp });
const totals = (seconds, hp) => new RegExp(`^Total time: ${seconds} \\(sec\\)\\nRemaining HP: ${hp}\\n`);

test('the warrior walks to the key and back to the heritage', () => expect(quest({})).toBe(QUEST_OUTPUT));

test('a fight is lost only below the value, and is not fought again', () => {
  expect(quest({}, 20)).toMatch(totals(129, 10));
  expect(quest({}, 19)).toMatch(totals(129, 6)); // (1,3), (1,2), (1,1) and (2,1)
});

test('a beaten special dragon costs 10 seconds', () => expect(quest({ '0,6': 50 })).toMatch(totals(134, 10)));

test('the Time Illusion Dragon throws from row 0 to the start', () => {
  const output = quest({ '0,6': 51 });
  expect(output).toMatch(totals(129 + 5 + 6 * 2, 8));
  expect(output).toContain('(0,5)(0,6)(0,0)(0,1)');
});

test('the Time Illusion Dragon throws up one row', () => {
  const output = quest({ '1,9': 51 });
  expect(output).toMatch(totals(129 + 8 + 2, 8));
  expect(output).toContain('(0,9)(1,9)(0,9)(1,9)(1,8)');
});

test('the Chaos Reversing Dragon throws from (r,c) to (c,r)', () => {
  // It lands on (1,2), the 18th cell, and walks the four cells back to (2,1).
  const output = quest({ '2,1': 51, '3,3': 21, '3,2': 21 });
  expect(output).toMatch(totals(129 + 5 + 4 * 2, 8));
  expect(output).toContain('(2,0)(2,1)(1,2)(1,1)(1,0)(2,0)(2,1)(2,2)');
});

test('at 0 HP the quest ends at once', () => {
  expect(quest({}, 5, 2)).toBe(
    'Warrior defeated! Challenge failed!\nTotal time: 12 (sec)\nRemaining HP: 0\nPath: (0,0)(0,1)(0,2)\n',
  );
});

describe('on any map with a heritage', () => {
  const value = fc.oneof(fc.integer({ min: 0, max: 200 }), fc.constantFrom(-1, 0, 1, 200, 201));
  const line = fc.integer({ min: 0, max: 9 });
  const quests = fc
    .tuple(
      fc.array(value, { minLength: 100, maxLength: 100 }),
      line,
      line,
      value,
      value,
      fc.integer({ min: 1, max: 120 }),
    )
    .map(([values, row, col, heritage, damage, hp]) => {
      const bent = (r, c, v) =>
        r === row && c === col ? heritage : r === row ? Math.max(v, heritage) : c === col ? Math.min(v, heritage) : v;
      const map = Array.from({ length: 10 }, (_, r) => values.slice(10 * r, 10 * r + 10).map((v, c) => bent(r, c, v)));
      return { task: 'totalTime', map, damage, hp };
    });
  const holds = (check) => () => fc.assert(fc.property(quests, (task) => check(simulate(task, RIGHT_RULES), task)));

  test(
    'the quest ends, in defeat or on the heritage with the key',
    holds(({ quest: { ending, steps, landmarks, hp } }) => {
      expect(steps.length).toBeLessThan(400);
      expect(ending).toBe(hp === 0 ? 'defeated' : 'arrived');
      if (hp === 0) return;
      expect(steps.at(-1).cell).toEqual(landmarks.heritage);
      expect(steps.map(({ cell }) => cell.join())).toContain(landmarks.key.join());
    }),
  );

  test(
    'each step is one zig-zag move or a throw',
    holds(({ quest: { steps, landmarks } }, { map, damage }) => {
      const isMove = ([r, c], [r2, c2]) =>
        r === r2 ? Math.abs(c - c2) === 1 : Math.abs(r - r2) === 1 && c === c2 && c === (Math.min(r, r2) % 2 ? 0 : 9);
      const wrong = steps.slice(1).filter(({ cell, landing }, index) => {
        const [row, col] = steps[index].cell;
        if (!landing) return !isMove([row, col], cell);
        const target = `${row},${col}` === landmarks.chaos?.join() ? [col, row] : row === 0 ? [0, 0] : [row - 1, col];
        return damage >= map[row][col] || cell.join() !== target.join();
      });
      expect(wrong).toEqual([]);
      expect(steps.filter(({ landing }) => landing).length).toBeLessThanOrEqual(2);
    }),
  );

  test(
    'the printed trace adds up to the printed total',
    holds(({ quest: run, output }) => {
      const rows = traceSteps(run, RIGHT_RULES)
        .slice(1)
        .map((row) => row.trim().split(/\s+/));
      const seconds = rows.reduce((total, row) => total + Number(row[2]), 0);
      expect(output).toContain(
        `Total time: ${seconds} (sec)\nRemaining HP: ${rows.at(-1)[4]}\nPath: ${rows.map((row) => row[1]).join('')}\n`,
      );
    }),
  );
});
