// When an upload came, and any extension, from Gradescope's submission_metadata.json.
import { InputError } from '../../errors';
import { parseAnyJson } from '../../files/json';
import { MIB, readText } from '../../files/read';
import { type Decisions, noDecisions } from '../../marks/decisions';
import { parseInstant } from '../../marks/instant';
import type { HandIn } from '../../submissions/hand-in';

interface WithDates {
  assignment?: { due_date?: unknown } | null;
}

interface Metadata extends WithDates {
  created_at?: unknown;
  users?: (WithDates | null)[];
}

interface Timing {
  handIn: HandIn;
  decisions: Decisions;
  /** The due time that Gradescope shows to a student with no extension. */
  due?: number;
}

/** A user's own due date is an extension if it is later than the assignment's. A group has its members' latest. */
export function readTiming(file: string): Timing {
  // The file holds the results of an earlier upload too, so it can be large.
  const metadata = (parseAnyJson(file, readText(file, 256 * MIB)) ?? {}) as Metadata;
  const instantOf = (field: string, value: unknown): number => {
    const instant = typeof value === 'string' ? parseInstant(value) : undefined;
    if (instant === undefined) throw new InputError(file, undefined, `${field} is not a time with an offset from UTC`);
    return instant;
  };
  const dueOf = (holder: WithDates | null): number[] =>
    holder?.assignment?.due_date ? [instantOf('due_date', holder.assignment.due_date)] : [];

  const submittedAt = new Date(instantOf('created_at', metadata.created_at)).toISOString();
  const [due] = dueOf(metadata);
  const own = Math.max(...(Array.isArray(metadata.users) ? metadata.users : []).flatMap(dueOf));
  const decisions = noDecisions();
  if (own > (due ?? -Infinity)) {
    const value = { instant: own, text: new Date(own).toISOString() };
    decisions.extension = { place: { file, line: 1 }, value, reason: '' };
  }
  return { handIn: { submittedAt }, decisions, due };
}
