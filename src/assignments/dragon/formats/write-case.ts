import type { Grid } from '../../../games/dragon/grid';
import type { Task } from '../../../games/dragon/task';

const mapRows = (map: Grid, separator: string): string[] =>
  map.map((row) => row.map((value) => String(value).padStart(3)).join(separator));

function jsonText(fields: Record<string, unknown>): string {
  const block = (items: string[]): string => `[\n${items.map((item) => `    ${item}`).join(',\n')}\n  ]`;
  const lines = Object.entries(fields).flatMap(([field, value]) => {
    if (value === undefined) return [];
    if (field === 'map') return `  "map": ${block(mapRows(value as Grid, ', ').map((row) => `[${row}]`))}`;
    return `  "${field}": ${Array.isArray(value) ? block(value.map((item) => JSON.stringify(item))) : JSON.stringify(value)}`;
  });
  return `{\n${lines.join(',\n')}\n}\n`;
}

/** A task as the files of an ordinary case, the input first. Rosters and quests are plain text where they can be. */
export function caseFiles(name: string, task: Task, output: string, note?: string): Record<string, string> {
  const expected = { [`${name}_output.txt`]: output };
  if (task.task === 'totalTime') {
    return { [`${name}_input.txt`]: `${mapRows(task.map, ' ').join('\n')}\n${task.damage} ${task.hp}\n`, ...expected };
  }
  const asJson = (roster?: string | string[]) => ({
    [`${name}_input.json`]: jsonText({ task: task.task, note, ...(task as object), roster }),
  });
  if (!('roster' in task)) return { ...asJson(), ...expected };

  const { name: rosterName, text } = task.roster;
  if (text === undefined) return { ...asJson(rosterName), ...expected };
  if (rosterName.endsWith('.txt') && task.task === 'readFile') return { [`${name}_input.txt`]: text, ...expected };
  if (rosterName.endsWith('.txt') && /^[^\r]*\n$/.test(text))
    return { ...asJson(text.slice(0, -1).split('\n')), ...expected };
  const sideFile = `${name}-${rosterName.replace('_input', '')}`;
  return { ...asJson(sideFile), [sideFile]: text, ...expected };
}
