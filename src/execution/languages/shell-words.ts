// What can be told of a shell command without running it. Whatever this misses shows when the command runs.
import { UserError } from '../../errors';
import { quote } from '../../text/visible';
import type { Environment } from './environment';

const TOKEN =
  /\d*[<>]+&?\s*[^\s;|&()]*|[;|&()`\n]|(?:'[^']*'|"(?:[^"\\]|\\[^])*"|\\[^]|\$\{[^}]*\}|[^\s;|&()<>`'"\\])+/g;
const VARIABLE = /\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)(?::?[-=]([^}]*))?\})/g;
const ASSIGNMENT = /^([A-Za-z_]\w*)=([^]*)$/;
/** The next word is a command again. */
const LEAD_IN = /^(?:exec|do|then|else|while|until|!|\{|\})$/;
const STARTS_ANOTHER = /^(?:env|nice|nohup|timeout|stdbuf|time)$/;
const BUILT_IN =
  /^(?:[.:[]|alias|break|cd|command|continue|done|echo|eval|exit|export|false|fi|for|kill|printf|pwd|read|return|set|shift|test|trap|true|type|ulimit|umask|unset|wait)$/;
/** With any of these a missing tool may be no fault, or a word may name something of the script's own. */
const TOO_CLEVER = /\|\||\b(?:if|case|alias|eval|source)\b|\(\s*\)|\bPATH=|<<|\$\(\(|(?:^|[;&]\s*)\.\s/;
/** A job gets none of the grader's variables but these, and those that a command starts as a program. */
const TOOLCHAIN_VARIABLE = /^(?:CC|CXX|(?:C|CXX|CPP|LD|JAVAC?|RUST)_?FLAGS|LDLIBS|JAVA_HOME|CLASSPATH)$/;

export interface ShellWords {
  /** The first word of each simple command, with its variables filled in. */
  programs: string[];
  /** Whether each of them is sure to be started. */
  areAllNeeded: boolean;
  /** The grader's own variables that the command needs. */
  variables: Environment;
}

const unquoted = (word: string): string => word.replace(/'([^']*)'|"([^"]*)"|\\([^])/g, '$1$2$3');

function simpleCommandsOf(text: string): string[][] {
  const commands: string[][] = [[]];
  for (const token of text.match(TOKEN) ?? []) {
    // What follows a bracket is the rest of an outer command, and names no program.
    if (/^[;|&()`\n]$/.test(token)) commands.push(/[)`]/.test(token) ? [':'] : []);
    else if (!/^\d*[<>]/.test(token)) commands.at(-1)!.push(token);
  }
  return commands;
}

/** Throws `UserError` for a program that is named by a variable with no value. */
export function readShellWords(text: string, environment = process.env): ShellWords {
  const found: ShellWords = { programs: [], areAllNeeded: !TOO_CLEVER.test(text), variables: {} };
  const assigned = new Map<string, string>();
  const isScriptsOwn = (name: string): boolean =>
    /^(?:PWD|HOME|TMPDIR)$/.test(name) || new RegExp(`\\b(?:for|read)\\b[^;]{0,80}\\b${name}\\b`).test(text);

  const filledIn = (word: string): string =>
    word.replace(VARIABLE, (whole, bare?: string, braced?: string, fallback?: string) => {
      const name = bare ?? braced!;
      if (assigned.has(name) || isScriptsOwn(name)) return assigned.get(name) || whole;
      if (environment[name]) return (found.variables[name] = environment[name]);
      if (fallback !== undefined || !found.areAllNeeded) return fallback ?? whole;
      throw new UserError(`the command ${quote(text)} starts $${name}, but that variable is not set`);
    });

  const read = (words: string[]): void => {
    const [first, ...rest] = words;
    if (first === undefined || first.startsWith('#')) return;
    const [, name, value] = ASSIGNMENT.exec(first) ?? [];
    if (name !== undefined) assigned.set(name, unquoted(value!));
    if (name !== undefined || first === 'export' || LEAD_IN.test(first)) return read(rest);
    const bare = unquoted(first);
    const program = bare.includes('$') ? filledIn(bare).trim().split(/\s+/)[0]! : bare;
    if (BUILT_IN.test(program) || /[$*?{~\s]/.test(program)) return;
    found.programs.push(program);
    const script = /^(?:ba|da)?sh$/.test(program) && rest[0] === '-c' ? rest[1] : undefined;
    if (script !== undefined) simpleCommandsOf(unquoted(script)).forEach(read);
    else if (STARTS_ANOTHER.test(program) && !/^-(?![oe][L0])/.test(rest[0] ?? '')) {
      read(rest.filter((word) => !/^[-\d]/.test(word)));
    }
  };
  simpleCommandsOf(text).forEach(read);

  for (const [, bare, braced] of text.matchAll(VARIABLE)) {
    const name = bare ?? braced!;
    if (TOOLCHAIN_VARIABLE.test(name) && environment[name]) found.variables[name] = environment[name];
  }
  return found;
}
