// The messages between the grader and the supervisor. The order of their fields must match setup.c, job.c and main.c.
import { constants, totalmem } from 'node:os';
import { MIB } from '../../files/read';
import { type ProgramFile, type Run, wallSecondsOf } from '../../model/program';
import { isFolder, type Job, type RunnerOptions } from './job';
import { markCut, mostCollectedBytes, stderrBytesKept, wantedPaths } from './keeping';
import { type Field, list } from './wire';

const RIGHTS = ['kept', 'no-capabilities', 'nobody'] as const;
const BUILD_STACK_MIB = 64;
/** glibc reserves a whole stack for each thread, and the kernel refuses more at once than the machine has. */
const MOST_STACK_MIB = totalmem() / MIB / 2;

/** What Landlock lets a job reach. */
export interface Fence {
  cutsNetwork: boolean;
  readable: string[];
  writable: string[];
}

/** The settings shared by all of a supervisor's jobs. Paths are as the supervisor sees them. */
export interface SupervisorSetup {
  isSandboxed: boolean;
  scratch?: string;
  shared?: string;
  /** Whether a job gets links to the entries of the shared folder, and not a copy of them. */
  linksShared?: boolean;
  /** The size of the scratch folder, if the supervisor is to mount that itself. */
  bytesToMount?: number;
  rights: (typeof RIGHTS)[number];
  fence?: Fence;
}

export function setupMessage(setup: SupervisorSetup, { isBuild = false }: RunnerOptions): Field[] {
  const { isSandboxed, scratch = '', shared = '', linksShared = false, bytesToMount = 0, rights, fence } = setup;
  const rules = [fence?.cutsNetwork ?? false, ...list(fence?.readable ?? []), ...list(fence?.writable ?? [])];
  return [isSandboxed, isBuild, scratch, shared, linksShared, bytesToMount, RIGHTS.indexOf(rights), ...rules];
}

/** A program may use all of its memory as stack. */
export function stackKib({ limits }: Job, { isBuild }: RunnerOptions): number {
  return Math.floor(1024 * Math.min(isBuild ? BUILD_STACK_MIB : limits.memoryMib, MOST_STACK_MIB));
}

function fileFields(file: ProgramFile): Field[] {
  const kind = isFolder(file) ? 'folder' : file.isLink ? 'link' : file.executable ? 'executable' : 'plain';
  const modifiedUs = file.modifiedMs === undefined ? 0 : Math.max(1, Math.round(file.modifiedMs * 1000));
  return [file.path, kind, modifiedUs, file.content];
}

const variableFields = (env: Job['env'] = {}): Field[] =>
  list(Object.entries(env).map(([name, value]) => `${name}=${value}`));

/** A fork has its server's arguments, variables and limits, so those make the key. */
function serverFields({ forkServer, argv, env, limits }: Job): Field[] {
  if (forkServer === undefined) return ['', ...list([])];
  return [JSON.stringify([argv, env, limits]), ...variableFields({ ...env, LD_PRELOAD: forkServer })];
}

export function jobMessage(job: Job, options: RunnerOptions): Field[] {
  const { limits, partner, files = [] } = job;
  const env = { ...(partner?.usesTerminal && { TERM: 'dumb' }), ...job.env };
  return [
    'job',
    Math.ceil(limits.cpuSeconds * 1000),
    Math.ceil(wallSecondsOf(limits) * 1000),
    Math.ceil(limits.memoryMib * 1024),
    stackKib(job, options),
    Math.ceil(limits.outputBytes),
    limits.processes,
    (options.scratchMib ?? 0) * MIB,
    stderrBytesKept(options),
    mostCollectedBytes(job, options),
    job.warnsBeforeKill ? constants.signals[job.warnsBeforeKill] : 0,
    !partner ? 0 : partner.usesTerminal ? 2 : 1,
    ...list(job.argv),
    ...variableFields(env),
    ...list(wantedPaths(job, options)),
    ...list(job.workingFolder === undefined ? [] : [job.workingFolder]),
    ...serverFields(job),
    partner ? '' : (job.stdin ?? ''),
    files.length,
    ...files.flatMap(fileFields),
  ];
}

export const numberIn = (field: Buffer | undefined): number => Number(field?.toString());

export function decodeFile([path, kind, modifiedUs, content]: Buffer[]): ProgramFile {
  const file = { path: path!.toString(), content: content! };
  if (kind!.toString() === 'folder') return file;
  if (kind!.toString() === 'link') return { ...file, isLink: true };
  return { ...file, executable: kind!.toString() === 'executable', modifiedMs: numberIn(modifiedUs) / 1000 };
}

export function decodeRun(fields: Buffer[], files: ProgramFile[]): Run {
  const [ending, code, wasBusy, cpuUs, peakKib, stdout, stderr, stderrSize] = fields;
  return {
    ending: ending!.toString() as Run['ending'],
    code: numberIn(code),
    wasBusy: numberIn(wasBusy) === 1,
    cpuSeconds: numberIn(cpuUs) / 1e6,
    peakMib: numberIn(peakKib) / 1024,
    stdout: stdout!,
    stderr: markCut(stderr!, numberIn(stderrSize)),
    files,
  };
}
