import { statSync } from 'node:fs';
import { UserError } from '../../errors';
import { LANGUAGES } from '../../languages/table';
import type { Machine } from '../machine';
import { Command } from '../process/command';
import { findProgram, stampOf } from '../process/programs';
import type { Environment } from '../toolchain/environment';
import { locatorOf } from '../toolchain/installations';
import { isToolName } from '../toolchain/missing-tools';
import { findTool, type Tool, whyMissing } from '../toolchain/tools';
import { readShellWords } from './shell-words';

/** A `build` or `run` from suite.json, whose tools have been found. */
export interface SuiteCommand {
  command: Command;
  /** What it starts first, which may be a file of the submission. */
  firstProgram?: string;
  tools: Tool[];
  variables: Environment;
  /** The machine's files that it names, and that jobs cannot see. */
  unseenFiles: string[];
  /** For cache keys. */
  identity: string;
}

export function adviceOnMissing(name: string): string {
  const couldBeOwn = findProgram(name) === undefined && !name.includes('/');
  return whyMissing(name) + (couldBeOwn ? `; install it, or write ./${name} if it is a file of the submission` : '');
}

/** The absolute paths that a command names, except those that it redirects its output to. */
function pathsIn(text: string): string[] {
  const words = text.replace(/>\s*\S+/g, ' ').split(/[\s;|&()<'"]+/);
  return words.filter((word) => word.startsWith('/'));
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A suite is mostly written on Linux. Elsewhere a tool may have only another of its names, as python3 has on Windows. */
function withLocalName(text: string): string {
  if (process.platform === 'linux') return text;
  return text.replace(/^\s*\S+/, (first) => {
    const names = LANGUAGES.flatMap(({ tools }) => Object.values(tools)).find((each) => each.includes(first.trim()));
    return [first.trim(), ...(names ?? [])].find((name) => isToolName(name) && findProgram(name)) ?? first;
  });
}

async function check(text: string, machine: Machine): Promise<SuiteCommand> {
  const command = new Command(text);
  const { programs, areAllNeeded, variables } = readShellWords(text);
  const started = command.program === undefined ? programs : [command.program, ...programs];
  const named = pathsIn(text).filter(isFile);
  if (machine.isSandboxOff) machine.show(named);
  const tools: Tool[] = [];
  for (const name of new Set([...started.filter(isToolName), ...command.words.filter(isKnownTool)])) {
    const tool = await findTool(name, machine);
    const isNeeded = name === command.program || (areAllNeeded && started.includes(name));
    if (tool) tools.push(tool);
    else if (isNeeded) throw new UserError(adviceOnMissing(name));
  }
  const identity = JSON.stringify([text, variables, tools.map(({ stamp }) => stamp), pathsIn(text).map(stampOf)]);
  const unseenFiles = named.filter((path) => !machine.shows(path));
  const startsPlainly = started[0] !== undefined && command.words[0] === started[0];
  return { command, firstProgram: startsPlainly ? started[0] : undefined, tools, variables, identity, unseenFiles };
}

const isKnownTool = (word: string): boolean => isToolName(word) && locatorOf(word) !== undefined;

/** Throws `UserError` when a tool is missing, as that must not cost a whole class its marks. */
export const suiteCommand = (text: string, machine: Machine): Promise<SuiteCommand> =>
  machine.once(`command ${text}`, () => check(withLocalName(text), machine));
