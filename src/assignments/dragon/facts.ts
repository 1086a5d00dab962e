import { type Cell, formatCell } from '../../games/dragon/grid';
import type { QuestRun } from '../../games/dragon/quest';
import type { Simulation } from '../../games/dragon/simulate';
import { ENCOUNTER_NAMES } from '../../games/dragon/trace';
import { significantLines } from '../../checkers/compare';
import { quote } from '../../text/visible';
import { count } from '../../text/words';
import { routeIn, sharedSteps } from './route';

/** What can be said of a wrong output without knowing its cause. Facts of one `kind` are likely the same fault. */
export interface Fact {
  kind: string;
  text: string;
}

const decoded = (bytes: string): string => Buffer.from(bytes, 'latin1').toString();

function aboutFormatting(expected: string, actual: string): Fact | undefined {
  const squeeze = (text: string): string => text.replace(/[ \t\r\n]+|^\xEF\xBB\xBF/g, '');
  const [wanted, got] = [squeeze(expected), squeeze(actual)];
  // "1 23" against "12 3" is no matter of layout.
  const numbers = (text: string): string => text.match(/\d+/g)?.join() ?? '';
  const lower = (text: string): string => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  if (lower(wanted) !== lower(got) || numbers(expected) !== numbers(actual)) return undefined;
  return {
    kind: 'formatting',
    text: `only the formatting differs: ${wanted === got ? 'spaces or line ends' : 'letter case'}`,
  };
}

function aboutLines(expectedText: string, actualText: string): Fact | undefined {
  const [expected, actual] = [significantLines(expectedText), significantLines(actualText)];
  let matched = 0;
  const extra = actual.filter((line) => line !== expected[matched] || !++matched);
  if (matched === expected.length && extra.length > 0) {
    const sample = quote(decoded(extra.find(Boolean) ?? ''));
    return {
      kind: 'extra lines',
      text: `the right output is there, with ${count(extra.length, 'extra line')} such as ${sample}: debug prints?`,
    };
  }
  if (extra.length > 0 || matched === expected.length) return undefined;
  return {
    kind: 'stops early',
    text: `the output is right as far as it goes, but stops after ${count(matched, 'line')} of ${expected.length}`,
  };
}

function eventBefore({ steps }: QuestRun, index: number): { kind: string; place: string } {
  const step = steps[index - 1];
  if (!step) return { kind: 'at the start', place: '' };
  const place = formatCell(step.cell);
  if (step.lost) return { kind: `after losing to ${ENCOUNTER_NAMES[step.encounter]}`, place: ` at ${place}` };
  if (step.landing) return { kind: 'after landing', place: ` on ${place}` };
  const isPlain = ['dragon', 'empty', 'revisit'].includes(step.encounter);
  return isPlain
    ? { kind: 'after', place: ` ${place}` }
    : { kind: `after ${ENCOUNTER_NAMES[step.encounter]}`, place: ` at ${place}` };
}

function aboutQuest(expected: string, actual: string, quest: QuestRun): Fact | undefined {
  const [right, route] = [routeIn(expected), routeIn(actual)];
  if (!right) return undefined;
  if (!route) return { kind: 'no path', text: 'the output has no "Path:" line' };
  const shared = sharedSteps(right, route);
  if (shared < Math.max(right.length, route.length)) {
    const { kind, place } = eventBefore(quest, shared);
    const name = (cell: Cell | undefined): string => (cell ? formatCell(cell) : 'the end of the path');
    const parting = `${kind}${place}, expected ${name(right[shared])}, got ${name(route[shared])}`;
    return { kind: `path ${kind}`, text: `the path leaves the right one at step ${shared + 1}: ${parting}` };
  }
  const wrong = Object.entries({ 'total time': /time: *(-?\d+)/i, HP: /HP: *(-?\d+)/i }).flatMap(([what, pattern]) => {
    const [wanted, got] = [pattern.exec(expected)?.[1], pattern.exec(actual)?.[1]];
    return got !== undefined && got !== wanted ? [{ what, text: `the ${what} is ${got}, expected ${wanted}` }] : [];
  });
  if (wrong.length === 0) return undefined;
  return {
    kind: wrong.map(({ what }) => what).join(),
    text: `the path is right, but ${wrong.map(({ text }) => text).join(', and ')}`,
  };
}

function aboutCode(actual: string, { fault }: Simulation): Fact | undefined {
  const given = /^Error code: (-?\d+)/m.exec(actual)?.[1];
  if (!fault)
    return given === undefined
      ? undefined
      : { kind: 'code for a valid roster', text: `readFile returned ${given} for a valid roster, not 1` };
  if (given === String(fault.code)) return undefined;
  const family = fault.code >= 100 ? Math.floor(fault.code / 100) * 100 : fault.code;
  return {
    kind: `code ${family}`,
    text: `the right code is ${fault.code}: ${fault.cause}${fault.line ? ` on line ${fault.line}` : ''}`,
  };
}

/** Both outputs have one character for each byte. `simulation` is given only when it agrees with the expected one. */
export function findFact(expected: string, actual: string, simulation?: Simulation): Fact | undefined {
  if (actual.trim() === '' && expected.trim() !== '') {
    return { kind: 'nothing', text: `the ${simulation ? 'function' : 'program'} printed nothing` };
  }
  return (
    aboutFormatting(expected, actual) ??
    aboutLines(expected, actual) ??
    (simulation?.quest ? aboutQuest(expected, actual, simulation.quest) : simulation && aboutCode(actual, simulation))
  );
}
