// One program on few or many cases, and replays.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { recordScriptedGame } from '../../scripts/scripted-player';
import { PACKAGE_ROOT } from '../../src/package-root';
import { EARLIER, earlierRun } from '../earlier';
import { programLoop } from '../loops';
import { allPass, gradeRun, prints, race, usageOf } from '../measure';
import { amount, faster, slower } from '../table';
import { compiledSolution, quests } from '../workloads/dragon';

const SHIPPED_CASES = join(PACKAGE_ROOT, 'testcases');
const isVerified = prints(/^Verified/m);

/** Both sides grade today's cases, and each replaces its own reports. */
export function testcases(): void {
  const files = readdirSync(SHIPPED_CASES, { encoding: 'utf8', recursive: true });
  const check = allPass(files.filter((file) => file.endsWith('_output.txt')).length);
  const [earlier, ours] = race(
    31,
    earlierRun(check, SHIPPED_CASES, '--report-dir', 'earlier-reports'),
    gradeRun(check, SHIPPED_CASES),
  );
  slower('`grade testcases/`', ours, `${EARLIER}, on the same cases`, earlier, 1.1);
}

export function replay(): void {
  const args = ['replay', join(SHIPPED_CASES, 'combat', 'won_input.csv')];
  const [earlier, ours] = race(41, earlierRun(isVerified, ...args), gradeRun(isVerified, ...args));
  slower('A short replay', ours, `${EARLIER}, on the same log`, earlier, 1.25);
}

function besideLoop(title: string, count: number, rounds: number, target: number, ...flags: string[]): void {
  const cases = quests(count);
  const ours = gradeRun(allPass(count), cases.folder, ...flags);
  const [loop, whole] = race(rounds, programLoop(cases, compiledSolution()), ours);
  faster(title, whole, 'the loop', loop, target);
}

export function simulator(): void {
  besideLoop('1,000 quests in the simulator', 1000, 9, 4.5);
  besideLoop('10,000 quests in the simulator', 10_000, 3, 15);
}

export const exec = (): void =>
  besideLoop('1,000 quests with `--exec`', 1000, 9, 1, '--exec', compiledSolution(), '--jobs', '2');

export function longReplay(): void {
  const replayOf = (ticks: number) => {
    writeFileSync(`${ticks}.csv`, recordScriptedGame(ticks));
    return gradeRun(isVerified, 'replay', `${ticks}.csv`);
  };
  const [hour, tenHours] = race(5, replayOf(72_000), replayOf(720_000));
  slower("Replaying ten hours' play, 720,000 ticks", tenHours, 'one hour', hour, 12);
}

export function scale(): void {
  const [few] = race(3, gradeRun(allPass(10_000), quests(10_000).folder));
  const all = usageOf(gradeRun(allPass(100_000), quests(100_000).folder));
  slower('100,000 quests', all.seconds, '10,000 quests', few, 12);
  amount('… memory', all.seconds, all.megabytes, ' MB', 500);
  const failing = usageOf(gradeRun(prints(/^0 passed, 100000 failed/m), quests(100_000, true).folder));
  amount('… memory when all of them fail', failing.seconds, failing.megabytes, ' MB', 500);
}
