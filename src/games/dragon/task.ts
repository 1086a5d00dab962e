import type { Grid } from './grid';

/** The size of students' arrays. */
export const MAX_DRAGONS = 10;

export interface Warrior {
  name: string;
  skill: number;
  id: number;
}

export interface RosterFile {
  /** The file name that the program under test is given. */
  name: string;
  /** Absent when there is no such file. */
  text?: string;
}

export interface Quest {
  map: Grid;
  damage: number;
  hp: number;
}

export type Task =
  | { task: 'readFile'; roster: RosterFile }
  | { task: 'findKthStrongestDragon'; roster: RosterFile; threshold: number }
  | { task: 'compatibilityCheck'; roster: RosterFile; warrior: Omit<Warrior, 'id'> }
  | { task: 'buddyMatching'; roster: RosterFile; warriors: Warrior[] }
  | { task: 'computeChallengeTime'; roster: RosterFile; warriors: Warrior[]; map: Grid }
  | { task: 'fighterDamage'; roster: RosterFile; warriors: Warrior[] }
  | { task: 'findHeritageLocation'; map: Grid }
  | { task: 'findKeyLocation'; map: Grid }
  | ({ task: 'totalTime' } & Quest);

export type TaskName = Task['task'];

export const TASK_ARGUMENTS = {
  readFile: ['roster'],
  findKthStrongestDragon: ['roster', 'threshold'],
  compatibilityCheck: ['roster', 'warrior'],
  buddyMatching: ['roster', 'warriors'],
  computeChallengeTime: ['roster', 'warriors', 'map'],
  fighterDamage: ['roster', 'warriors'],
  findHeritageLocation: ['map'],
  findKeyLocation: ['map'],
  totalTime: ['map', 'damage', 'hp'],
} as const satisfies Record<TaskName, readonly string[]>;

export const TASK_NAMES = Object.keys(TASK_ARGUMENTS) as TaskName[];

/** An argument for which the rules give no output, such as a map with no heritage. */
export class InvalidTask extends Error {
  constructor(
    readonly argument: 'roster' | 'warriors' | 'map',
    reason: string,
    /** The line of the roster, counted from 1. */
    readonly line?: number,
  ) {
    super(reason);
  }
}
