// What a Debian or Ubuntu machine has to install for a suite.
import { basename } from 'node:path';
import { kindNamed } from '../assignments/catalogue';
import { filesNamedIn } from '../assignments/custom/named-files';
import { readTeacherFiles } from '../assignments/custom/teacher-files';
import { frameworkOf, readTests } from '../assignments/unit-tests/course';
import { UserError } from '../errors';
import { readShellWords } from '../execution/recipes/shell-words';
import { isFolder } from '../files/paths';
import { isNotebook } from '../languages/notebook';
import { familyOf, type Language, languageNamed, languageOf, LANGUAGES } from '../languages/table';
import { scriptNameOf } from '../submissions/notebooks';
import type { Settings } from '../suite/settings';
import type { Suite } from '../suite/suite';
import { pathsOf } from '../suite/teacher-paths';
import { quote } from '../text/visible';

/** The supervisor is built with a C compiler, a program may ask for a locale, and an upload may have a Makefile. */
const ALWAYS = ['gcc', 'libc6-dev', 'locales', 'make'];
const PACKAGE_NAME = /^[a-z0-9][a-z0-9+.-]+$/;

const filesAt = (path: string): string[] =>
  isFolder(path) ? readTeacherFiles([path]).map((file) => file.path) : [basename(path)];

const languageIn = (path: string): Language | [] => languageOf(isNotebook(path) ? scriptNameOf(path) : path) ?? [];

const languagesStartedBy = (command: string): Language[] =>
  readShellWords(command).programs.flatMap((program) =>
    LANGUAGES.filter(({ tools }) => Object.values(tools).flat().includes(basename(program))).slice(0, 1),
  );

/** The languages that some settings show. If nothing in them shows what students write in, that is every language. */
function languagesOf(settings: Settings, handedIn: string[], teachersFiles: (path: string) => string[]): Language[] {
  const { build, run, submit = [], languages = {}, teacher } = settings;
  const commands = [{ build, run }, ...Object.values(languages)].flatMap((each) =>
    [each?.build ?? [], each?.run ?? []].flat(),
  );
  const named = [...handedIn, ...submit, ...filesNamedIn(commands)].flatMap(languageIn);
  const declared = [...named, ...Object.keys(languages).flatMap((name) => languageNamed(name) ?? [])];
  if (declared.length + commands.length === 0 && teacher.solution === undefined) return [...LANGUAGES];
  const teachers = pathsOf(teacher).flatMap(teachersFiles);
  return [...declared, ...commands.flatMap(languagesStartedBy), ...teachers.flatMap(languageIn)];
}

interface Needs {
  languages: Language[];
  packages: string[];
}

/** `extra` are names of languages or of packages. The suite's unit tests need not have been listed. */
export function needsOf(suite: Suite, extra: readonly string[]): Needs {
  const others = extra.filter((name) => !languageNamed(name));
  const wrong = others.find((name) => !PACKAGE_NAME.test(name));
  if (wrong !== undefined)
    throw new UserError(`--install: ${quote(wrong)} is not the name of a language or of a Debian package`);

  const listed = new Map<string, string[]>();
  const teachersFiles = (path: string): string[] => listed.get(path) ?? listed.set(path, filesAt(path)).get(path)!;
  const kinds = suite.unfiltered.map((files) => kindNamed(suite.formatOf(files).name));
  const handedIn = [...new Set(kinds)].flatMap((kind) => Object.keys(kind?.includes ?? {}));
  const allSettings = new Set([...suite.unfiltered.map((files) => suite.settingsOf(files)), ...suite.unlisted]);
  const families = new Set(
    [
      ...[...allSettings].flatMap((settings) => languagesOf(settings, handedIn, teachersFiles)),
      ...extra.flatMap((name) => languageNamed(name) ?? []),
    ].map(familyOf),
  );
  const languages = LANGUAGES.filter((language) => families.has(familyOf(language)));
  const frameworks = suite.unlisted.map(({ teacher: { tests } }) =>
    frameworkOf(tests!.path, readTests(tests!.path), tests!.framework),
  );
  const packages = [...ALWAYS, ...[...languages, ...frameworks].flatMap(({ debian }) => debian), ...others];
  return { languages, packages: [...new Set(packages)].sort() };
}
