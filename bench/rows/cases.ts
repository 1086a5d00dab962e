// One program on few or many cases, and replays.
import { writeFileSync } from 'node:fs';
import { recordScriptedGame } from '../../scripts/scripted-player';
import { programLoop } from '../loops';
import { allPass, BARE_NODE, gradeRun, prints, race, usageOf } from '../measure';
import { amount, faster, slower } from '../table';
import { compiledSolution, quests } from '../workloads/dragon';

export function simulator(): void {
  const cases = quests(10_000);
  const [loop] = race(1, programLoop(cases, compiledSolution()));
  const [ours] = race(7, gradeRun(allPass(10_000), cases.folder));
  faster('10,000 quests in the simulator', ours, 'the loop', loop, 20);
}

export function exec(): void {
  const [cases, program] = [quests(1000), compiledSolution()];
  const [loop, ours] = race(
    5,
    programLoop(cases, program),
    gradeRun(allPass(1000), cases.folder, '--exec', program, '--jobs', '2'),
  );
  faster('1,000 quests with `--exec`', ours, 'the loop', loop, 1);
}

export function startUp(): void {
  const [node, one] = race(41, BARE_NODE, gradeRun(allPass(1), quests(1).folder));
  slower('One case', one, 'bare Node', node, 1.6);
}

export function replay(): void {
  const replayOf = (ticks: number) => {
    writeFileSync(`${ticks}.csv`, recordScriptedGame(ticks));
    return gradeRun(prints(/^Verified/m), 'replay', `${ticks}.csv`);
  };
  const [node, hour, tenHours] = race(5, BARE_NODE, replayOf(72_000), replayOf(720_000));
  slower("Replaying an hour's play, 72,000 ticks", hour, 'bare Node', node, 5);
  slower('Replaying ten hours', tenHours, 'one hour', hour, 12);
}

export function scale(): void {
  const [few] = race(3, gradeRun(allPass(10_000), quests(10_000).folder));
  const all = usageOf(gradeRun(allPass(100_000), quests(100_000).folder));
  slower('100,000 quests', all.seconds, '10,000 quests', few, 12);
  amount('… memory', all.seconds, all.megabytes, ' MB', 500);
  const failing = usageOf(gradeRun(prints(/^0 passed, 100000 failed/m), quests(100_000, true).folder));
  amount('… memory when all of them fail', failing.seconds, failing.megabytes, ' MB', 500);
}
