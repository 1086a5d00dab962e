// Measures grade beside its peers. Usage: npm run bench [-- SECTION...]
import { rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { recordScriptedGame } from '../scripts/scripted-player';
import { temporaryFolder } from '../src/files/temporary';
import { BARE_NODE, type Contender, gradeRun, peakMegabytes, race, secondsOf, shellRun } from './measure';
import { benchmarkSimilar } from './similar';
import { compiledSolution, COURSE_COMMAND, quests, students } from './workloads';

type Target = { atLeast: number } | { atMost: number };

function report(what: string, ours: string, peer: string, figure: number, unit: string, target: Target): void {
  const [words, limit, isMet] =
    'atLeast' in target
      ? ['at least', target.atLeast, figure >= target.atLeast]
      : ['at most', target.atMost, figure <= target.atMost];
  const shown = figure.toFixed(figure < 100 ? 2 : 0);
  console.log(`| ${what} | ${ours} | ${peer} | ${shown}${unit} | ${words} ${limit} | ${isMet ? 'met' : 'MISSED'} |`);
}

const time = (seconds: number): string => `${seconds.toFixed(seconds < 10 ? 3 : 1)} s`;

function faster(what: string, ours: number, peerName: string, peer: number, atLeast: number): void {
  report(what, time(ours), `${peerName}: ${time(peer)}`, peer / ours, '× as fast', { atLeast });
}

function slower(what: string, ours: number, peerName: string, peer: number, atMost: number): void {
  report(what, time(ours), `${peerName}: ${time(peer)}`, ours / peer, '× the time', { atMost });
}

const memory = (what: string, megabytes: number): void => report(what, '', '', megabytes, ' MB', { atMost: 500 });
const allPass = (count: number): RegExp => new RegExp(`^${count} passed, 0 failed$`, 'm');

/** Each shell is given many cases, so the peer does not pay for one shell a case. It prints a dot for each pass. */
const loopOver = (run: string): string =>
  `for f; do ${run} <"$f" | cmp -s - "\${f%_input.txt}_output.txt" && printf .; done`;

const SECTIONS: Record<string, () => void> = {
  cases() {
    const [cases, program] = [quests(1000), compiledSolution()];
    const [loop, simulator, exec] = race(
      9,
      shellRun(/^\.{1000}$/, `ls ${cases}/*_input.txt | xargs -P2 -n 100 sh -c '${loopOver(program)}' sh`),
      gradeRun(allPass(1000), cases),
      gradeRun(allPass(1000), cases, '--exec', program, '--jobs', '2'),
    );
    faster('1,000 quests', simulator, '`cmp` loop', loop, 5);
    slower('1,000 quests, `--exec`', exec, '`cmp` loop', loop, 1.5);
  },

  'start-up'() {
    const [node, one] = race(41, BARE_NODE, gradeRun(allPass(1), quests(1)));
    slower('One case', one, 'bare Node', node, 1.6);
  },

  class() {
    const [cases, folder] = [quests(100), students(20)];
    writeFileSync(
      'student.sh',
      `cd "$1" && ${COURSE_COMMAND} && set -- ../../${cases}/*_input.txt && ${loopOver('timeout 2 ./main')}`,
    );
    const regrade = gradeRun(/^20 of 20 students graded/m, cases, '--class', folder, '--jobs', '2');
    const emptyCache = (): void => rmSync(process.env.GRADE_CACHE_DIR!, { recursive: true, force: true });
    const [loop, first, again] = race(
      5,
      shellRun(/^\.{1400,2000}$/, `ls -d ${folder}/* | xargs -P2 -n 1 sh student.sh`),
      { ...regrade, before: emptyCache },
      regrade,
    );
    faster('20 students × 100 cases, empty cache', first, 'g++ and loop', loop, 2);
    faster('20 students × 100 cases, regrade', again, 'g++ and loop', loop, 8);
  },

  replay() {
    const replayOf = (ticks: number) => {
      writeFileSync(`${ticks}.csv`, recordScriptedGame(ticks));
      return gradeRun(/^Verified/m, 'replay', `${ticks}.csv`);
    };
    const [node, short, hour, long] = race(11, BARE_NODE, replayOf(7200), replayOf(72_000), replayOf(720_000));
    slower('Replay of 72,000 ticks', hour, 'bare Node', node, 5);
    slower('Replay of 72,000 ticks', hour, '7,200 ticks', short, 12);
    slower('Replay of 720,000 ticks', long, '72,000 ticks', hour, 12);
  },

  similar() {
    const [small, large] = benchmarkSimilar([300, 3000]);
    report('`similar`, 300 students', time(small!.cpuSeconds), '', small!.cpuSeconds, ' s of CPU', { atMost: 20 });
    memory('`similar`, 300 students', small!.megabytes);
    slower('`similar`, 3,000 students', large!.cpuSeconds, '300 students', small!.cpuSeconds, 20);
  },

  scale() {
    const many = gradeRun(allPass(100_000), quests(100_000));
    // Each timed run follows an untimed one, so that both sizes find their files in the system's cache.
    const warmed = (run: Contender): Contender => ({ ...run, before: () => void secondsOf(run) });
    const [few, all] = race(3, warmed(gradeRun(allPass(10_000), quests(10_000))), warmed(many));
    slower('100,000 quests', all, '10,000 quests', few, 12);
    memory('100,000 quests', peakMegabytes(many));
    memory('100,000 quests that all fail', peakMegabytes(gradeRun(/^0 passed, 100000 failed/m, quests(100_000, true))));
    memory(
      '300 students × 100 cases',
      peakMegabytes(gradeRun(/^300 of 300 students/m, quests(100), '--class', students(300))),
    );
  },
};

function main(): void {
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
  const unknown = chosen.find((name) => !(name in SECTIONS));
  if (unknown) throw new Error(`there is no section ${unknown}; choose from ${Object.keys(SECTIONS).join(', ')}`);
  const scratch = temporaryFolder();
  process.chdir(scratch.path);
  process.env.GRADE_CACHE_DIR = join(scratch.path, 'cache');
  console.log(`Node ${process.version}, ${availableParallelism()} × ${cpus()[0]?.model}`);
  if (process.env.NODE_EXTRA_CA_CERTS)
    console.log('NODE_EXTRA_CA_CERTS is set, which slows the start of every Node process.');
  console.log('\n| Measure | grade | Peer | Figure | Target | |\n| --- | --- | --- | --- | --- | --- |');
  secondsOf(BARE_NODE);
  for (const name of chosen) SECTIONS[name]!();
}

main();
