import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { constants } from 'node:os';
import { join, resolve } from 'node:path';
import { finallyOrOnExit, temporaryFolder } from '../../files/temporary';
import { type Job, type Runner, type RunnerOptions, writeJobFiles } from './job';
import { type ProgramFile, type Run, wallSecondsOf } from '../../model/program';
import { IS_WINDOWS, jobEnvironment } from './programs';

const STDERR_KEPT = 64 * 1024;
/** How long output may stay open after the program has ended, held by a child that left its process group. */
const LINGER_MS = 500;

function killGroup({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (IS_WINDOWS) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

/** A shell can set a CPU limit, in whole seconds, where Node cannot. */
function withCpuLimit({ argv, limits }: Job, cwd = '.'): string[] {
  if (IS_WINDOWS) return argv[0]!.startsWith('./') ? argv.with(0, resolve(cwd, argv[0]!)) : argv;
  return ['/bin/sh', '-c', `ulimit -c 0; ulimit -S -t ${Math.ceil(limits.cpuSeconds)}; exec "$@"`, 'sh', ...argv];
}

function execute(job: Job, cwd: string | undefined, env: NodeJS.ProcessEnv): Promise<Run> {
  const [command, ...args] = withCpuLimit(job, cwd);
  const child = spawn(command!, args, { cwd, env, detached: !IS_WINDOWS, windowsHide: true });
  const endGroup = finallyOrOnExit(() => killGroup(child));
  const stdout: Buffer[] = [];
  let stderr: Buffer = Buffer.alloc(0);
  const printed = { stdout: 0, stderr: 0 };
  let ending: Run['ending'] | undefined;
  const stop = (limit: Run['ending']): void => {
    ending ??= limit;
    endGroup();
  };
  let timer = setTimeout(() => stop('wall'), Math.min(wallSecondsOf(job.limits) * 1000, 2 ** 31 - 1));

  child.stdout.on('data', (chunk: Buffer) => {
    if ((printed.stdout += chunk.length) > job.limits.outputBytes) stop('output');
    else stdout.push(chunk);
  });
  child.stderr.on('data', (chunk: Buffer) => {
    stderr = Buffer.concat([stderr, chunk]).subarray(-STDERR_KEPT);
    if ((printed.stderr += chunk.length) > 16 * job.limits.outputBytes) stop('output');
  });
  child.stdin.on('error', () => undefined).end(job.stdin);
  child.on('exit', () => {
    endGroup();
    clearTimeout(timer);
    timer = setTimeout(() => [child.stdout, child.stderr].forEach((stream) => stream.destroy()), LINGER_MS);
  });
  child.on('error', () => stop('not-started'));
  return new Promise((done) => {
    child.on('close', (code, signal) => {
      clearTimeout(timer);
      ending ??= signal === 'SIGXCPU' ? 'cpu' : signal ? 'signal' : 'exit';
      const number = signal ? constants.signals[signal] : (code ?? 0);
      done({
        ending,
        code: ending === 'not-started' ? Math.abs(number) : number,
        stdout: Buffer.concat(stdout),
        stderr,
        files: [],
      });
    });
  });
}

function filesBelow(folder: string, prefix = ''): ProgramFile[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return filesBelow(path, `${prefix}${entry.name}/`);
    if (!entry.isFile()) return [];
    return [
      { path: prefix + entry.name, content: readFileSync(path), executable: (statSync(path).mode & 0o100) !== 0 },
    ];
  });
}

function linkEntries(shared: string, folder: string): void {
  for (const name of readdirSync(shared).filter((each) => !existsSync(join(folder, each)))) {
    // Windows allows links only to administrators.
    if (IS_WINDOWS) cpSync(join(shared, name), join(folder, name), { recursive: true });
    else symlinkSync(join(shared, name), join(folder, name));
  }
}

/** For systems without the supervisor. It limits time and output, but not memory or processes. */
export function portableRunner(options: RunnerOptions): Runner {
  return {
    isUsable: true,
    async run(job) {
      if (!options.scratchMib) return execute(job, undefined, jobEnvironment());
      const scratch = temporaryFolder();
      try {
        const folder = join(scratch.path, 'work');
        mkdirSync(folder);
        writeJobFiles(folder, job.files ?? []);
        if (options.shared) linkEntries(options.shared, folder);
        const result = await execute(job, folder, jobEnvironment(scratch.path));
        return options.isBuild ? { ...result, files: filesBelow(folder) } : result;
      } finally {
        scratch.remove();
      }
    },
    close: () => Promise.resolve(),
  };
}
