import { UserError } from '../../errors';
import { quote } from '../../text/visible';
import { shellWord } from '../../text/words';
import { IS_WINDOWS } from './programs';

const INPUT = '{input}';
const PLACEHOLDER = /\{(input|main|files)\}/g;
/** A quoted string, an escape, bare text or spaces. Quotes are kept, as they change how `{input}` is replaced. */
const PIECE = IS_WINDOWS
  ? /'[^']*'|"[^"]*"|[^\s'"]+|\s+|[^]/g
  : /'[^']*'|"(?:[^"\\]|\\[^])*"|\\[^]|[^\s'"\\]+|\s+|[^]/g;
const SHELL_SYNTAX = IS_WINDOWS ? /[|&;<>]/ : /[|&;<>()$`*?[\]#~!{}\n\\]/;
const SHELL_WORDS = /^(?:\w+=.*|exit|exec|cd|ulimit|set|export|eval|command|read|trap|umask|type|\.|:)$/;

/** Whether a path has only characters that are safe to paste, unquoted, into any shell or language. */
export const isHarmlessPath = (path: string): boolean =>
  /^[\w./:][\w./:+@-]*$/.test(path.replaceAll('\\', IS_WINDOWS ? '/' : '\\'));

/** What `{main}` and `{files}` stand for, in the commands of a suite's own language. */
type FileNames = Partial<Record<string, readonly string[]>>;

/** A command as the user typed it. The input's name is passed as an argument, and other files' names are quoted. */
export class Command {
  /** The words with their quotes removed. They are only approximate for a command that needs a shell. */
  readonly words: string[] = [];
  readonly namesInput: boolean;
  /** Whether `{input}` is only part of a word, as in `sh -c 'cat {input}'`, where the program may read it as code. */
  readonly embedsInput: boolean;
  /** Whether `{main}` or `{files}` is only part of a quoted text. The names must then be harmless paths. */
  readonly embedsNames: boolean = false;
  /** Absent when no shell is needed, which saves starting one for every case. */
  private readonly script?: string;

  constructor(
    readonly text: string,
    private readonly names: FileNames = {},
  ) {
    let needsShell = false;
    let startsWord = true;
    let script = '';
    for (const piece of text.trim().match(PIECE) ?? []) {
      if (piece === '"' || piece === "'")
        throw new UserError(`the command ${quote(text)} has a ${piece} with no partner`);
      const mark = piece[0] === '"' || piece[0] === "'" ? piece[0] : '';
      const bare = mark ? piece.slice(1, -1) : piece;
      const literal = bare.replace(PLACEHOLDER, (whole, name: string) => (whole === INPUT || names[name] ? '' : whole));
      if (mark !== "'") needsShell ||= (mark && !IS_WINDOWS ? /[$`\\]/ : SHELL_SYNTAX).test(literal);
      for (const [whole, name] of mark ? bare.matchAll(PLACEHOLDER) : [])
        this.embedsNames ||= !!names[name!] && bare !== whole;
      script += piece.replace(PLACEHOLDER, (whole, name: string) => {
        if (whole === INPUT) return `${mark}"$grade_input"${mark}`;
        const words = names[name]?.map(shellWord).join(' ');
        return words === undefined ? whole : bare === whole ? mark + words + mark : words;
      });
      const isSpace = !mark && /^\s/.test(piece);
      if (!isSpace) this.words.push(startsWord ? bare : this.words.pop()! + bare);
      startsWord = isSpace;
    }
    if (this.words.length === 0) throw new UserError('the command is empty');
    this.namesInput = text.includes(INPUT);
    this.embedsInput = this.words.some((word) => word.includes(INPUT) && word !== INPUT);
    if (needsShell || SHELL_WORDS.test(this.words[0]!)) this.script = `grade_input=$1; shift; ${script}`;
  }

  /** The program to start. Undefined if the command needs a shell. */
  get program(): string | undefined {
    return this.script === undefined ? this.words[0] : undefined;
  }

  /** For a report. */
  get shown(): string {
    return this.text.replace(PLACEHOLDER, (whole, name: string) => this.names[name]?.map(shellWord).join(' ') ?? whole);
  }

  /** `args` follow the last command of a script, unless the script places them itself, as with "$@". */
  argv(inputPath = '', args: readonly string[] = []): string[] {
    const values: FileNames = { ...this.names, input: [inputPath] };
    const filledIn = (word: string): string | readonly string[] =>
      (word === '{files}' && values.files) ||
      word.replace(PLACEHOLDER, (whole, name: string) => values[name]?.join(' ') ?? whole);
    if (this.script === undefined) return [...this.words.flatMap(filledIn), ...args];
    const needsArgs = args.length > 0 && !/\$\{?[@*1-9]/.test(this.text.replace(/'[^']*'/g, ''));
    const script = needsArgs ? `${this.script.replace(/[\s;]+$/, '')} "$@"` : this.script;
    return [IS_WINDOWS ? 'sh' : '/bin/sh', '-c', script, 'sh', inputPath, ...args];
  }
}
