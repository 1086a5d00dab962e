import { basename, delimiter, dirname } from 'node:path';
import { existsSync } from 'node:fs';
import { UserError } from '../../errors';
import { quote, visible } from '../../text/visible';
import { BUILD_RUNNER, buildJob, hasSucceeded, linesSaidBy } from '../building';
import type { Machine } from '../machine';
import { findProgram, stampOf } from '../process/programs';
import { type Environment, joinEnvironments } from './environment';
import { locatorOf } from './installations';
import { oncePerMachine } from './once';

/** A program of this machine that jobs can start. */
export interface Tool {
  name: string;
  path: string;
  /** For cache keys. */
  stamp: string;
  environment?: Environment;
}

/** Jobs find a tool by its name as the user's shell does, and the libraries that the user's shell would. */
export function environmentOf(tools: readonly Tool[], machine: Machine): Environment {
  const hidden = tools.filter(({ path }) => findProgram(basename(path), machine.searchPath) !== path);
  const folders = [...new Set(hidden.map(({ path }) => dirname(path))), machine.searchPath ?? ''];
  const libraries = (process.env.LD_LIBRARY_PATH ?? '')
    .split(':')
    .filter((folder) => folder.startsWith('/') && existsSync(folder) && machine.shows(folder));
  return joinEnvironments(
    { PATH: folders.join(delimiter) },
    libraries.length > 0 ? { LD_LIBRARY_PATH: libraries.join(':') } : undefined,
    ...tools.map(({ environment }) => environment),
  );
}

async function stopUnlessItStarts(tool: Tool, machine: Machine): Promise<void> {
  const flag = /^javac?$/.test(basename(tool.path)) ? '-version' : '--version';
  const pool = machine.pool(BUILD_RUNNER);
  const job = buildJob([tool.path, flag], [], environmentOf([tool], machine));
  const run = await pool.run(job).finally(() => pool.close());
  if (hasSucceeded(run)) return;
  throw new UserError(
    `${tool.path} does not work in the sandbox: ${visible(linesSaidBy(run)[0] ?? 'it cannot be started')}\n` +
      'Show the folders that it needs with --sandbox-allow DIR, and let every user read them.',
  );
}

async function locate(name: string, machine: Machine): Promise<Tool | undefined> {
  const found = findProgram(name);
  const locator = locatorOf(name);
  if (found === undefined || !locator) {
    const path = findProgram(name, machine.searchPath);
    return path !== undefined && machine.shows(path) ? { name, path, stamp: stampOf(path) } : undefined;
  }
  const { path, folders, environment } = await locator(found);
  const unseen = folders.filter((folder) => !machine.shows(folder));
  machine.show(unseen);
  const tool = { name, path, environment, stamp: JSON.stringify([stampOf(path), environment]) };
  if (unseen.length > 0 || !machine.shows(path)) await stopUnlessItStarts(tool, machine);
  return tool;
}

/** The tool of a name, if jobs can start it. A compiler or interpreter that we know is shown to them wherever it is. */
export const findTool = (name: string, machine: Machine): Promise<Tool | undefined> =>
  oncePerMachine(machine, `tool ${name}`, () => locate(name, machine));

/** Why jobs cannot start a tool, and what to do about it. */
export function whyMissing(name: string): string {
  const outside = findProgram(name);
  return outside === undefined
    ? `the command ${quote(name)} was not found`
    : `${outside} is outside the sandbox; show its folder with --sandbox-allow DIR`;
}

/** The first of some tools that this machine has. */
export async function requireTool(names: readonly string[], language: string, machine: Machine): Promise<Tool> {
  for (const name of names) {
    const tool = await findTool(name, machine);
    if (tool) return tool;
  }
  const name = names[0]!;
  const remedy = findProgram(name) === undefined ? '. Install it, or add its folder to PATH.' : '';
  throw new UserError(`a program in ${language} cannot be graded: ${whyMissing(name)}${remedy}`);
}

/** The compilers that a Makefile or a script may call without our seeing it, and any other known tool that it names. */
export async function toolsBehind(texts: readonly string[], machine: Machine): Promise<Tool[]> {
  const named = texts.flatMap((text) => text.match(/(?<![\w./+-])[\w.+-]{2,40}/g) ?? []);
  const names = [...new Set(['cc', 'c++', 'gcc', 'g++', ...named])].filter(locatorOf);
  const tools = await Promise.all(names.map((name) => findTool(name, machine).catch(onlyUserErrors)));
  return tools.filter((tool) => tool !== undefined);
}

/** A tool that is broken stops nothing until something calls it. */
function onlyUserErrors(error: unknown): undefined {
  if (error instanceof UserError) return undefined;
  throw error;
}
