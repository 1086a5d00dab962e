import type { LatePolicy } from '../model/marking';
import type { HandIn } from '../submissions/hand-in';
import { count } from '../text/words';
import type { Decisions } from './decisions';
import { DAY_MS, offsetAt, parseInstant, parseInstantIn } from './instant';

const MINUTE_MS = 60_000;

/** A time after `due` as the zone's clocks show it, so that a day across a change of clocks is still one day. */
function onTheClock(milliseconds: number, { zone }: LatePolicy, due: number): number {
  if (zone === undefined || milliseconds <= 0) return milliseconds;
  const shown = milliseconds + offsetAt(due + milliseconds, zone) - offsetAt(due, zone);
  // Clocks that go back just after the due time do not make late work punctual.
  return shown > 0 ? shown : milliseconds;
}

/** A due time includes all of its last unit: 23:59 is the whole minute, and 23:59:00 the whole second. */
function timeAfterDue(milliseconds: number, policy: LatePolicy, due: number): number {
  const unit = /:\d\d:\d\d/.test(policy.due) ? 1000 : MINUTE_MS;
  return onTheClock(Math.floor(milliseconds / unit) * unit, policy, due);
}

const endOfMinute = (instant: number): number => (instant % MINUTE_MS === 0 ? instant + MINUTE_MS - 1 : instant);

/** How late the work was, if that is known. The teacher's `days late` overrides the LMS's time. */
function millisecondsLate(
  { daysLate }: Decisions,
  { submittedAt, lateSeconds }: HandIn,
  policy: LatePolicy,
  due: number,
): number | undefined {
  if (daysLate) return daysLate.value * DAY_MS;
  const submitted = parseInstant(submittedAt ?? '');
  if (submitted !== undefined) return timeAfterDue(submitted - due, policy, due);
  return lateSeconds === undefined ? undefined : timeAfterDue(lateSeconds * 1000, policy, due);
}

function inWords(milliseconds: number): string {
  const minutes = Math.ceil(milliseconds / MINUTE_MS);
  const amounts = { day: Math.floor(minutes / 1440), hour: Math.floor(minutes / 60) % 24, minute: minutes % 60 };
  const parts = Object.entries(amounts).flatMap(([unit, amount]) => (amount > 0 ? [count(amount, unit)] : []));
  return parts.join(' ') || '0 days';
}

const inMarks = (cost: number | string, maxScore: number): number =>
  typeof cost === 'number' ? cost : (parseFloat(cost) / 100) * maxScore;

export type Lateness =
  | { kind: 'on-time' }
  /** Nothing says when the work came. */
  | { kind: 'unknown' }
  /** It was late, and a person has to say by how much. */
  | { kind: 'flagged' }
  | { kind: 'late'; cost: number; reason: string };

/** Each day that has begun counts as a whole one. */
export function latenessOf(policy: LatePolicy, decisions: Decisions, handIn: HandIn, maxScore: number): Lateness {
  const { daysLate, extension } = decisions;
  const due = parseInstantIn(policy.due, policy.zone)!;
  const late = millisecondsLate(decisions, handIn, policy, due);
  if (late === undefined) return { kind: handIn.isFlaggedLate ? 'flagged' : 'unknown' };
  if (late <= 0 && !daysLate?.reason) return { kind: 'on-time' };

  const granted = extension?.value;
  const allowed = !granted
    ? 0
    : 'instant' in granted
      ? timeAfterDue(Math.max(0, endOfMinute(granted.instant) - due), policy, due)
      : granted.number * DAY_MS;
  const days = Math.max(0, Math.ceil(Math.round(late - allowed) / DAY_MS));
  const full = days * inMarks(policy.perDay, maxScore);
  const cost = Math.min(full, inMarks(policy.most ?? Infinity, maxScore));
  const facts = [
    late > 0 ? `${inWords(late)} late` : 'on time',
    ...(extension ? [`with an extension of ${inWords(allowed)}`] : []),
    ...(days * DAY_MS === late ? [] : [`counted as ${count(days, 'day')}`]),
    ...(cost < full ? ['and this is the most that lateness costs'] : []),
  ];
  const reasons = [facts.join(', '), daysLate?.reason, extension?.reason];
  return { kind: 'late', cost, reason: reasons.filter(Boolean).join('; ') };
}
