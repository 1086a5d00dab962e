// Code in a submission that we cannot run, and that may be the program.
import { needsPerson } from '../../../execution/building';
import { isCodeSavedAsText, isStudentsFile, unknownLanguage } from '../../../execution/languages/recognise';
import { languageOf } from '../../../languages/table';
import { isNotebook } from '../../../languages/notebook';
import { endingOf, isBuildFile, isCode, isTwin } from '../../../submissions/file-kinds';
import { pathsOf } from '../../../submissions/submission';
import type { Candidates, StudentFile } from '../../candidates';
import { digestOf, type Ranked, type SuiteFacts } from './programs';
import { isClearlyMeant, isSettled, serves } from './second-choices';

/** Code that we cannot run, unless it only serves the code that we can. */
function unrunnableAmong(files: readonly StudentFile[]): StudentFile[] {
  const known = files.filter(({ path }) => languageOf(path));
  const isCopy = (text: StudentFile): boolean =>
    known.some((file) => digestOf(file) === digestOf({ ...text, path: file.path }));
  return files.filter((file) => {
    if (languageOf(file.path) || isBuildFile(file.path) || !isStudentsFile(file)) return false;
    if (!isCode(file) && (!isCodeSavedAsText(file) || isCopy(file))) return false;
    return !isTwin(file.path, known) && !serves(file, known);
  });
}

/** `tried` are all the programs that can be run. */
export function whyNotAllCanRun(first: Ranked, tried: Ranked[], suite: SuiteFacts): Candidates['unrunnable'] {
  // The suite's own command may never reach a notebook's script.
  const converted = new Set(tried.flatMap(({ uses = [] }) => uses.filter(isNotebook)));
  // The table does not have the suite's own languages.
  const endings = new Set(tried.map(({ entryPoint }) => endingOf(entryPoint?.main ?? '')));
  const others = unrunnableAmong(first.files).filter(
    ({ path, handedInAs }) => !converted.has(handedInAs) && !endings.has(endingOf(path)),
  );
  const notebooks = others.filter(({ path }) => isNotebook(path) && !suite.commands.join().includes('ipynb'));
  const unread =
    notebooks.length > 0
      ? needsPerson(`the work may be in ${pathsOf(notebooks)}, which could not be run as the program`)
      : undefined;
  if (isSettled(first, suite)) {
    // A command or a Makefile settles the language, but a notebook may hold the code that they ask for.
    return unread && { problem: unread, isUnlikely: true };
  }
  const isUnlikely = isClearlyMeant(first, suite) || !others.some(isCode);
  return others.length > 0 ? { problem: unread ?? unknownLanguage(others), isUnlikely } : undefined;
}
