// The command that runs one case again. The page uses this too, so it needs nothing of Node.
import type { CaseInfo, Invocation, Results } from '../model/results';
import { visible } from '../text/visible';
import { shellWord } from '../text/words';

/** A teacher has the folders that the run had. A student has their own code, and a copy of the cases. */
export type Audience = 'teacher' | 'student';

type Context = Pick<Results, 'invocation'> & { suite: readonly CaseInfo[] };

/** A word with invisible characters is written in escapes, so that what is shown is also what must be typed. */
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

const stepsOf = (path: string): string[] => path.split(/[\\/]/).filter((step) => step !== '' && step !== '.');

/** Only the path that holds the case, since another could name a hidden one, and only its end if it is far away. */
function studentPath(paths: string[], { file }: CaseInfo): string {
  const inFile = stepsOf(file);
  const holder = paths.find((path) => stepsOf(path).every((step, at) => step === inFile[at])) ?? file;
  const steps = stepsOf(holder);
  const isFarAway = /^(?:[\\/]|\w:)/.test(holder) || steps.includes('..');
  return isFarAway ? (steps.at(-1) ?? holder) : holder;
}

/** These are about the teacher's download and the teacher's machine. Each is followed by its value. */
const TEACHERS_FLAGS = ['--layout', '--sandbox-allow'];

const withoutTeachersFlags = (flags: string[]): string[] =>
  flags.filter((word, at) => !TEACHERS_FLAGS.includes(word) && !TEACHERS_FLAGS.includes(flags[at - 1] ?? ''));

function whoseCode({ class: folder, submission }: Invocation, name: string, audience: Audience): string[] {
  if (audience === 'student') return (folder ?? submission) === undefined ? [] : ['--submission', '.'];
  if (folder !== undefined) return [...option('--class', folder), ...option('--student', name)];
  return submission === undefined ? [] : option('--submission', submission);
}

/**
 * One line for a POSIX shell, with no invisible character in it. A student's is typed in the folder of their own code.
 * There is none for a student's hidden case, nor in results that do not say how they were made.
 */
export function rerunCommand(
  { suite, invocation }: Context,
  { name }: { name: string },
  caseId: string,
  audience: Audience,
): string | undefined {
  const info = invocation && suite.find(({ id }) => id === caseId);
  if (!info || (info.hidden && audience === 'student')) return undefined;
  const paths = audience === 'student' ? [studentPath(invocation.paths, info)] : invocation.paths;
  const words = [
    ...paths.map((path) => (path.startsWith('-') ? `./${path}` : path)),
    ...whoseCode(invocation, name, audience),
    ...(audience === 'student' ? withoutTeachersFlags(invocation.flags) : invocation.flags),
    ...option('--case', caseId),
  ];
  return ['grade', ...words.map(typed)].join(' ');
}
