import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { reasonOf } from '../../errors';
import { namesIn } from '../../files/read';
import type { ProgramFile, Run } from '../../model/program';
import { checkRoom } from './disks';
import { type Job, JobError, type Runner, type RunnerOptions, writeJobFiles } from './job';
import { byPath, mostCollectedBytes, wantedPaths, withInnerLinks } from './keeping';
import { execute } from './portable-process';
import { IS_WINDOWS, jobEnvironment } from './programs';
import type { WorkFolders } from './work-folders';

/** Each collected entry counts as this many extra bytes, so that the size limit also bounds their number. */
const ENTRY_BYTES = 1024;

const holds = (outer: string, path: string): boolean =>
  /(?:^|\/)$/.test(outer) ? path.startsWith(outer) : path === outer;

/** Adds the wanted files to a run, as the supervisor's files.c does. */
function withFiles(run: Run, folder: string, job: Job, options: RunnerOptions): Run {
  const wanted = wantedPaths(job, options);
  const files: ProgramFile[] = [];
  let bytesLeft = mostCollectedBytes(job, options);

  function collect(name: string): void {
    const file = join(folder, name);
    const status = lstatSync(file);
    const path = status.isDirectory() ? `${name}/` : name;
    if (!wanted.some((each) => holds(each, path) || holds(path, each))) return;
    bytesLeft -= ENTRY_BYTES + (status.isFile() ? status.size : 0);
    if (bytesLeft < 0) return;
    if (status.isFile()) {
      files.push({
        path,
        content: readFileSync(file),
        executable: (status.mode & 0o100) !== 0,
        modifiedMs: status.mtimeMs,
      });
    } else if (status.isDirectory()) {
      if (collectBelow(path) === 0 && options.isBuild) files.push({ path, content: Buffer.alloc(0) });
    } else if (status.isSymbolicLink() && options.isBuild) {
      files.push({ path, content: readlinkSync(file, 'buffer'), isLink: true });
    }
  }

  function collectBelow(prefix: string): number {
    const names = namesIn(join(folder, prefix));
    for (const name of names) {
      try {
        collect(prefix + name);
      } catch {
        // The program has made this entry unreadable.
      }
    }
    return names.length;
  }

  if (wanted.length === 0) return run;
  if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) collectBelow('');
  return { ...run, ending: bytesLeft < 0 ? 'output' : run.ending, files: withInnerLinks(files, folder).sort(byPath) };
}

async function fill(folder: string, { files = [] }: Job, { shared, isBuild }: RunnerOptions): Promise<void> {
  // Windows allows links only to administrators.
  const isLinked = isBuild && !IS_WINDOWS;
  try {
    mkdirSync(folder);
    // On Windows, `cpSync` ends the process if a path has an accent.
    if (shared && !isLinked)
      await cp(shared, folder, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
  } catch (error) {
    throw new JobError(`cannot write to ${folder}: ${reasonOf(error)}; set TMPDIR to another place`);
  }
  writeJobFiles(folder, files);
  if (!shared || !isLinked) return;
  const own = readdirSync(folder);
  for (const name of readdirSync(shared)) if (!own.includes(name)) symlinkSync(join(shared, name), join(folder, name));
}

/** For systems without the supervisor. It limits time and output, but not memory or processes. */
export function portableRunner(options: RunnerOptions, workFolders: WorkFolders): Runner {
  async function runIn(folder: string, job: Job, env: NodeJS.ProcessEnv): Promise<Run> {
    return withFiles(await execute(job, options, join(folder, job.workingFolder ?? ''), env), folder, job, options);
  }

  return {
    isUsable: true,
    async run(job) {
      if (!options.scratchMib) {
        writeJobFiles(process.cwd(), job.files ?? []);
        return runIn(process.cwd(), job, jobEnvironment());
      }
      const scratch = workFolders.folder();
      try {
        const folder = join(scratch.path, 'work');
        await fill(folder, job, options);
        const run = await runIn(folder, job, jobEnvironment(scratch.path));
        checkRoom(run, scratch.path, options.scratchMib);
        return run;
      } finally {
        scratch.remove();
      }
    },
    close: () => Promise.resolve(),
  };
}
