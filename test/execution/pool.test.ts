import fs from 'node:fs';
import os from 'node:os';
import { RunnerPool, Slots } from '../../src/execution/process/pool';

const LIMITS = { cpuSeconds: 2 };
const STARVED = { ending: 'starved' };
const UNSUPERVISED = { ending: 'wall' };
const ASLEEP = { ending: 'wall', wasBusy: false };
const DONE = { ending: 'exit', code: 0 };

/** A pool whose runners end each try as `endings` says, and note what else was running. */
function scripted(endings, slots = 1) {
  const tries = [];
  let running = 0;
  const run = async ({ name, limits }) => {
    const noted = { name, wall: limits.wallSeconds, beside: running++ };
    tries.push(noted);
    await new Promise(setImmediate);
    noted.beside = Math.max(noted.beside, --running);
    return endings[name].shift();
  };
  const pool = new RunnerPool(async () => ({ isUsable: true, run, close: async () => undefined }), new Slots(slots));
  return { tries, run: (name, limits = LIMITS) => pool.run({ name, limits }) };
}

test('a job that was starved of a processor is tried again alone', async () => {
  const { run, tries } = scripted({ slow: [STARVED, DONE], a: [DONE], b: [DONE], c: [DONE] }, 2);
  expect(await Promise.all(['slow', 'a', 'b', 'c'].map((name) => run(name)))).toEqual([DONE, DONE, DONE, DONE]);
  expect(tries.filter(({ name }) => name === 'slow')).toEqual([
    { name: 'slow', wall: undefined, beside: 1 },
    { name: 'slow', wall: undefined, beside: 0 },
  ]);
});

test('the runners of jobs that were still waiting when the pool was closed are closed too', async () => {
  let open = 0;
  const run = () => new Promise((done) => setImmediate(done, DONE));
  const pool = new RunnerPool(async () => (open++, { isUsable: true, run, close: async () => open-- }), new Slots(2));
  const jobs = [1, 2, 3, 4, 5].map(() => pool.run({ limits: LIMITS }));
  await jobs[0];
  await pool.close();
  expect([await Promise.all(jobs), open]).toEqual([Array(5).fill(DONE), 0]);
});

test.each([
  ['share a runner while every slot is taken', 3, 1],
  ['have a runner each while a slot is free', 0, 2],
])('jobs with a fork server %s', async (_, others, runners) => {
  const slots = new Slots(2);
  const run = () => new Promise((done) => setImmediate(done, DONE));
  let started = 0;
  const pool = new RunnerPool(async () => (started++, { isUsable: true, run }), slots);
  const rivals = Array.from({ length: others }, () => slots.share(run));
  const job = { limits: LIMITS, forkServer: 'library' };
  await Promise.all([pool.run(job), pool.run(job), ...rivals]);
  expect(started).toBe(runners);
});

test('under the supervisor, a wall limit is never stretched', async () => {
  const { run, tries } = scripted({ slow: [STARVED, STARVED] });
  await run('slow', { ...LIMITS, wallSeconds: 3 });
  expect(tries.map(({ wall }) => wall)).toEqual([3, 3]);
});

test.each([
  ['an idle machine gives no more wall time', 5000, [undefined, undefined]],
  ['a machine with no idle processor gives ten times the wall time', 100, [undefined, undefined, 50]],
])('without the supervisor, %s', async (_, idleMs, walls) => {
  let idle = 0;
  const cpus = jest.spyOn(os, 'cpus').mockImplementation(() => [{ times: { idle: (idle += idleMs) } }]);
  const { run, tries } = scripted({ slow: [UNSUPERVISED, UNSUPERVISED, DONE] });
  await run('slow');
  cpus.mockRestore();
  expect(tries.map(({ wall }) => wall)).toEqual(walls);
});

test('a program that is found asleep twice over is not given second tries any more', async () => {
  const { run, tries } = scripted({ a: [ASLEEP, ASLEEP], b: [ASLEEP, ASLEEP], c: [ASLEEP] });
  for (const name of 'abc') await run(name);
  expect(tries.map(({ name }) => name).join('')).toBe('aabbc');
});

describe('a job that the system may have killed', () => {
  const KILLED = {
    ending: 'exit',
    code: 1,
    stderr: Buffer.from('g++: fatal error: Killed signal terminated program cc1plus'),
  };
  const FAILED = { ending: 'exit', code: 1, stderr: Buffer.from('a.c:1: error') };

  test('is tried again, but its words alone decide nothing', async () => {
    const { run } = scripted({ once: [KILLED, DONE], feigned: [KILLED, KILLED], plain: [FAILED] });
    expect([await run('once'), await run('feigned'), await run('plain')]).toEqual([DONE, KILLED, FAILED]);
  });

  test('is starved if the kernel counts a kill during both tries', async () => {
    let kills = 1e9;
    const read = jest.spyOn(fs, 'readFileSync').mockImplementation(() => `nr_free_pages 1\noom_kill ${kills++}\n`);
    const { ending } = await scripted({ a: [FAILED, FAILED] }).run('a');
    read.mockRestore();
    expect(ending).toBe('starved');
  });
});
