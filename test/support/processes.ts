import { spawn, spawnSync } from 'node:child_process';
import { environment, GRADE } from './project';

/** A duration for `sleep` that no other process on the machine is likely to have, so that ours can be found. */
export const markedSeconds = () => `40.${process.pid}${Math.floor(Math.random() * 1e6)}`;

export const isSleeping = (seconds) =>
  spawnSync('ps', ['-A', '-o', 'args='], { encoding: 'utf8' })
    .stdout.split('\n')
    .some((line) => line.trim() === `sleep ${seconds}`);

/** Resolves to whether the condition came true before we gave up. */
export async function eventually(condition) {
  for (let tries = 0; tries < 1000 && !condition(); tries++) await new Promise((resolve) => setTimeout(resolve, 20));
  return condition();
}

/** Starts the built command without waiting for it. */
export function startGrade(cwd, args, env = {}) {
  const child = spawn(process.execPath, [GRADE, ...args], { cwd, env: environment(env), stdio: 'ignore' });
  return { child, ended: new Promise((resolve) => child.on('exit', (code, signal) => resolve(signal ?? code))) };
}
