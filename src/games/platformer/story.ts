import { clock } from './screen';
import { levelOfRoom, TICKS_PER_SECOND } from './stats';
import type { BonusKind, EnemyKind, World, WorldEvent } from './world';

const NAMES: Record<EnemyKind, string> = { easy: 'a missile', medium: 'a Medium', hard: 'a Hard' };
const ENDINGS = { dead: 'Game over: you died', quit: 'Game over: you quit', unfinished: 'The game is unfinished' };

export function opening({ seed, firstRoom }: World): string[] {
  return [`Platformer, seed ${seed}, from level ${levelOfRoom(firstRoom)}, room ${firstRoom}`];
}

function describeBonus(kind: BonusKind, amount: number): string {
  return kind === 'points' || kind === 'life' ? `+${amount} ${kind}` : `${kind} for ${amount / TICKS_PER_SECOND} s`;
}

function describe(event: WorldEvent): string {
  switch (event.type) {
    case 'entered':
      return `${event.isNew ? 'entered' : 'returned to'} room ${event.room}`;
    case 'level':
      return `reached level ${event.level}`;
    case 'hit':
      return `${event.shot ? 'shot' : 'hit'} by ${NAMES[event.by]} for ${event.damage}, life ${event.life}`;
    case 'killed':
      return event.kind === 'easy' ? 'shot down a missile' : `killed ${NAMES[event.kind]}, +${event.points} points`;
    case 'collected':
      return `bonus: ${describeBonus(event.kind, event.amount)}`;
  }
}

export function narrate(event: WorldEvent, { ticks }: World): string {
  return `tick ${ticks}: ${describe(event)}`;
}

/** The score screen. */
export function closing({ outcome, ticks, points, furthestRoom, kills, player }: World): string[] {
  return [
    '',
    `${ENDINGS[outcome]} at tick ${ticks}.`,
    `  Score  ${points}`,
    `  Level  ${levelOfRoom(furthestRoom)}`,
    `  Room   ${furthestRoom}`,
    `  Kills  ${kills}`,
    `  Life   ${player.life}`,
    `  Time   ${clock(ticks)}`,
  ];
}
