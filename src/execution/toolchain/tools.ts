// Finding compilers, interpreters and other tools, and making them work inside the sandbox.
import { existsSync } from 'node:fs';
import { basename, delimiter, dirname } from 'node:path';
import { UserError } from '../../errors';
import type { Language } from '../../languages/table';
import { quote, visible } from '../../text/visible';
import { BUILD_RUNNER, buildJob, hasSucceeded, linesSaidBy } from '../building';
import type { Machine } from '../machine';
import { findProgram, stampOf } from '../process/programs';
import { type Environment, joinEnvironments } from './environment';
import { locatorOf, wordsOfVariable } from './installations';

/** A program of this machine that jobs can start. */
export interface Tool {
  name: string;
  path: string;
  /** For cache keys. */
  stamp: string;
  environment?: Environment;
}

/** The variables with which a job finds these tools, and their libraries, where the user's shell does. */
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

const VERSION_FLAGS: Record<string, string> = { java: '-version', javac: '-version', go: 'version' };

async function stopUnlessItStarts(tool: Tool, machine: Machine): Promise<void> {
  const flag = VERSION_FLAGS[basename(tool.path)] ?? '--version';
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
  const { path, folders, environment, version } = await locator(found);
  const unseen = folders.filter((folder) => !machine.shows(folder));
  machine.show(unseen);
  const tool = { name, path, environment, stamp: JSON.stringify([stampOf(path), environment, version]) };
  if (unseen.length > 0 || !machine.shows(path)) await stopUnlessItStarts(tool, machine);
  return tool;
}

/** Gives nothing if jobs cannot start it. A known compiler or interpreter is shown to jobs wherever it is installed. */
export const findTool = (name: string, machine: Machine): Promise<Tool | undefined> =>
  machine.once(`tool ${name}`, () => locate(name, machine));

/** Why jobs cannot start a tool, and what to do about it. */
export function whyMissing(name: string): string {
  const outside = findProgram(name);
  return outside === undefined
    ? `the command ${quote(name)} was not found`
    : `${outside} is outside the sandbox; show its folder with --sandbox-allow DIR`;
}

async function requireTool(names: readonly string[], language: Language, machine: Machine): Promise<Tool> {
  for (const name of names) {
    const tool = await findTool(name, machine);
    if (tool) return tool;
  }
  const name = names[0]!;
  const remedy = findProgram(name) ? '' : `. ${language.howToInstall ?? 'Install it, or add its folder to PATH.'}`;
  throw new UserError(`a program in ${language.title} cannot be graded: ${whyMissing(name)}${remedy}`);
}

/** A language's tools, in the order of its row. Throws `UserError` when one is missing. */
export async function requireTools(language: Language, machine: Machine): Promise<Tool[]> {
  const [chosen] = wordsOfVariable(language.toolVariable);
  const tools: Tool[] = [];
  for (const names of Object.values(language.tools))
    tools.push(await requireTool(chosen !== undefined && tools.length === 0 ? [chosen] : names, language, machine));
  return tools;
}

/** The flags in a variable such as `CXX="g++ -m32"`. */
export const variableFlagsOf = ({ toolVariable }: Language): string[] => wordsOfVariable(toolVariable).slice(1);

/** The known tools that some scripts name, and the C compilers, which make calls without their being named. */
export async function toolsBehind(texts: readonly string[], machine: Machine): Promise<Tool[]> {
  const named = texts.flatMap((text) => text.match(/(?<![\w./+-])[\w.+-]{2,40}/g) ?? []);
  const names = [...new Set(['cc', 'c++', 'gcc', 'g++', ...named])].filter(locatorOf);
  // A broken tool stops nothing until something calls it.
  const tools = await Promise.all(names.map((name) => findTool(name, machine).catch(ignoreUserError)));
  return tools.filter((tool) => tool !== undefined);
}

export function ignoreUserError(error: unknown): undefined {
  if (error instanceof UserError) return undefined;
  throw error;
}
