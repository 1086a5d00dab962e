// The command that runs one case again. The HTML page uses this file too, so it must not import from Node.
import type { CaseInfo, Invocation, Results } from '../model/results';
import { visible } from '../text/visible';
import { shellWord } from '../text/words';

/** A teacher has the folders that the run had. A student has their own code, and a copy of the cases. */
export type Audience = 'teacher' | 'student';

type RerunInfo = Pick<Results, 'invocation'> & { suite: readonly CaseInfo[] };

/**
 * Quotes a word for the shell. Invisible characters are written as escapes, so that the command can be typed as shown.
 */
function typed(word: string): string {
  if (visible(word) === word) return shellWord(word);
  const bytes = [...new TextEncoder().encode(word)].map((byte) => {
    const character = String.fromCharCode(byte);
    return /[\w ./=-]/.test(character) ? character : `\\x${byte.toString(16).padStart(2, '0')}`;
  });
  return `$'${bytes.join('')}'`;
}

const option = (name: string, value: string): string[] =>
  value.startsWith('-') ? [`${name}=${value}`] : [name, value];

const asPath = (path: string): string => (path.startsWith('-') ? `./${path}` : path);

const stepsOf = (path: string): string[] => path.split(/[\\/]/).filter((step) => step !== '' && step !== '.');

/**
 * The one path argument that holds the case, since others could reveal hidden cases. A path outside the working folder
 * is cut to its last part.
 */
function studentPath(paths: string[], { file }: CaseInfo): string {
  const inFile = stepsOf(file);
  const holder = paths.find((path) => stepsOf(path).every((step, at) => step === inFile[at])) ?? file;
  const steps = stepsOf(holder);
  const isFarAway = /^(?:[\\/]|\w:)/.test(holder) || steps.includes('..');
  return isFarAway ? (steps.at(-1) ?? holder) : holder;
}

const RERUN_REPORTS = 'reports/rerun';

/** Flags about the teacher's download and machine. Each is followed by its value. */
const TEACHERS_FLAGS = ['--layout', '--roster', '--sandbox-allow'];

const withoutTeachersFlags = (flags: string[]): string[] =>
  flags.filter((word, at) => !TEACHERS_FLAGS.includes(word) && !TEACHERS_FLAGS.includes(flags[at - 1] ?? ''));

function whoseCode({ class: folder, submission }: Invocation, name: string, audience: Audience): string[] {
  if (audience === 'student') return (folder ?? submission) === undefined ? [] : ['--submission', '.'];
  if (folder !== undefined) return [...option('--class', folder), ...option('--student', name)];
  return submission === undefined ? [] : option('--submission', submission);
}

/** Students may be on Windows, whose cmd knows only double quotes. */
const typedAnywhere = (word: string): string =>
  shellWord(word) === word || /["$`\\!%]/.test(word) || visible(word) !== word ? typed(word) : `"${word}"`;

/** The kit's own command, with the paths of the run if a kit made it. Undefined as for `rerunCommand`. */
export function kitCommand({ suite, invocation }: RerunInfo, caseId: string): string | undefined {
  const info = invocation && suite.find(({ id }) => id === caseId);
  if (!info || info.hidden || (invocation.class ?? invocation.submission) === undefined) return undefined;
  const { kit, submission, flags } = invocation;
  const paths = kit === undefined ? ['check.js', 'MY_CODE'] : [kit, submission!].map(asPath);
  return ['node', ...[...paths, ...withoutTeachersFlags(flags), ...option('--case', caseId)].map(typedAnywhere)].join(
    ' ',
  );
}

/**
 * One line for a POSIX shell, with no invisible characters. A student runs it in the folder of their own code.
 * Undefined if a student asks about a hidden case, or if the results have no `invocation`.
 */
export function rerunCommand(
  { suite, invocation }: RerunInfo,
  { name }: { name: string },
  caseId: string,
  audience: Audience,
): string | undefined {
  if (invocation?.kit !== undefined) return kitCommand({ suite, invocation }, caseId);
  const info = invocation && suite.find(({ id }) => id === caseId);
  if (!info || (info.hidden && audience === 'student')) return undefined;
  const paths = audience === 'student' ? [studentPath(invocation.paths, info)] : invocation.paths;
  const words = [
    ...paths.map(asPath),
    ...whoseCode(invocation, name, audience),
    ...(audience === 'student' ? withoutTeachersFlags(invocation.flags) : invocation.flags),
    ...option('--case', caseId),
    // With --student, one case leaves the class's reports alone. Any other run would write over its own report.
    ...(audience === 'teacher' && invocation.class !== undefined ? [] : ['--report-dir', RERUN_REPORTS]),
  ];
  return ['grade', ...words.map(typed)].join(' ');
}
