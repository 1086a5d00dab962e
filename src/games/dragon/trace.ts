import { type Cell, formatCell, type Grid, sameCell, SIZE, START, valueAt } from './grid';
import type { Landmarks } from './landmarks';
import type { Encounter, QuestRun, Step } from './quest';
import type { DragonRules } from './rules';

export const ENCOUNTER_NAMES: Record<Encounter, string> = {
  revisit: 'entered before',
  key: 'the key',
  heritage: 'the heritage',
  empty: 'empty',
  'time-illusion': 'the Time Illusion Dragon',
  chaos: 'the Chaos Reversing Dragon',
  dragon: 'a dragon',
};

const SYMBOLS: Partial<Record<Encounter, string>> = { key: 'K', heritage: 'H', 'time-illusion': 'T', chaos: 'C' };

function symbolAt(cell: Cell, map: Grid, landmarks: Partial<Landmarks>, rules: DragonRules): string {
  const marked = (['key', 'heritage'] as const).filter((name) => sameCell(cell, landmarks[name]));
  const nowhere: Cell = [-1, -1];
  const all = { heritage: nowhere, key: nowhere, timeIllusion: nowhere, ...landmarks };
  const encounter = rules.encounterAt(cell, all, rules.holdsDragon(valueAt(map, cell)));
  const symbol = marked.length > 1 ? 'KH' : SYMBOLS[encounter];
  if (sameCell(cell, START)) return `W${symbol ?? ''}`;
  return symbol ?? (encounter === 'dragon' ? 'D' : '0');
}

/** The map as a boxed grid, and where its landmarks are. */
export function drawMap(map: Grid, landmarks: Partial<Landmarks>, rules: DragonRules): string[] {
  const numbers = Array.from({ length: SIZE }, (_, index) => index);
  const rule = `  ${'+---'.repeat(SIZE)}+`;
  const rows = numbers.flatMap((row) => {
    const boxes = numbers.map((col) => `| ${symbolAt([row, col], map, landmarks, rules).padEnd(2)}`);
    return [`${row} ${boxes.join('')}|`, rule];
  });
  const place = (label: string, cell: Cell | undefined): string[] =>
    cell ? [`${label} at ${formatCell(cell)}, value ${valueAt(map, cell)}`] : [];
  return [
    ` ${numbers.map((col) => `   ${col}`).join('')}`,
    rule,
    ...rows,
    'W warrior, D dragon, 0 empty',
    ...place('K key', landmarks.key),
    ...place('H heritage', landmarks.heritage),
    ...place('T Time Illusion Dragon', landmarks.timeIllusion),
    ...place('C Chaos Reversing Dragon', landmarks.chaos),
  ];
}

function describeEvent(step: Step, isArrival: boolean, rules: DragonRules): string {
  const name = ENCOUNTER_NAMES[step.encounter];
  const fight = `${step.lost ? 'loses to' : 'beats'} ${name} (${step.value})`;
  const event = isArrival ? 'the heritage, with the key' : rules.isFight(step) ? fight : name;
  return step.landing ? `thrown here; ${event}` : event;
}

/** A row for each step: its cell, its seconds, the running total, the HP left and what happened. */
export function traceSteps(run: QuestRun, rules: DragonRules): string[] {
  const row = (step: string | number, cell: string, ...rest: (string | number)[]): string =>
    `${String(step).padStart(4)}  ${cell.padEnd(5)}${rest.map((each) => String(each).padStart(9)).join('')}`;
  let total = 0;
  return [
    `${row('Step', 'Cell', 'Seconds', 'Total', 'HP')}  Event`,
    ...run.steps.map((step, index) => {
      total += step.seconds;
      const event = describeEvent(step, run.ending === 'arrived' && index === run.steps.length - 1, rules);
      return `${row(index + 1, formatCell(step.cell), step.seconds, total, step.hp)}  ${event}`;
    }),
  ];
}
