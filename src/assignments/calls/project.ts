// A submission's code, and which of its files a call means.
import { posix } from 'node:path';
import { readSourceFiles } from '../../execution/languages/adapters';
import { isStudentsFile } from '../../execution/languages/recognise';
import { isTest, reachedFrom, type SourceFile } from '../../execution/languages/source';
import { isHeader, type Language, languageOf, LANGUAGES } from '../../languages/table';
import type { ProgramFile } from '../../model/program';
import { withLanguages } from '../../syntax/languages';
import { parseText } from '../../syntax/parse';
import type { ParsedFile, SyntaxNode } from '../../syntax/tree';
import { type Declaration, declarationsOf, NAMELESS } from '../missing-parts/declarations';
import { type Call, type NameUse, variablesOf } from './call';

export interface CodeFile {
  source: SourceFile;
  tree: ParsedFile;
  declarations: Declaration[];
}

export interface CallProject {
  language: Language;
  /** In the order in which a name is looked for: the teacher's, `home`, and then the rest. */
  code: CodeFile[];
  /** The student's file in whose scope the calls are made. */
  home: CodeFile;
  /** The solution's declarations, if there is one. */
  asked: readonly Declaration[];
}

export async function readCode(
  files: readonly ProgramFile[],
  teacherFiles: readonly string[] = [],
): Promise<CodeFile[]> {
  const readable = files.filter((file) => isStudentsFile(file) && languageOf(file.path)?.call);
  return Promise.all(
    withLanguages(await readSourceFiles(readable, teacherFiles)).map(async ([source, grammar]) => {
      const tree = await parseText(source.text, grammar, source.path);
      return { source, tree, declarations: declarationsOf(tree) };
    }),
  );
}

/** Whether a call can use a declaration by its name alone. That goes for Java's methods, and a C++ namespace that is in use. */
export function isInReach({ name, scope }: Declaration, { source, tree }: CodeFile): boolean {
  if (scope === undefined || source.language.call === 'java') return true;
  const opens = (node: SyntaxNode): boolean =>
    node.type === 'using_declaration'
      ? [scope, `${scope}::${name}`].includes(node.namedChildren[0]?.text ?? '')
      : node.type === 'namespace_definition' && !node.child('name') && scope === NAMELESS;
  return tree.root.children.some(opens);
}

export const declares = (file: CodeFile, name: string): boolean =>
  file.declarations.some((each) => each.name === name && isInReach(each, file));

/** The functions and classes among `names` that a file defines. */
function definedBy(file: CodeFile, names: ReadonlySet<string>): string[] {
  const own = file.declarations.filter((each) => each.isDefinition && each.isCallable && names.has(each.name));
  return [...new Set(own.map(({ name, scope }) => (scope === undefined ? name : `${scope}.${name}`)))];
}

/** The student's files, those that define most of what the calls name first. */
function ranked(code: readonly CodeFile[], names: ReadonlySet<string>): CodeFile[] {
  const rankOf = (file: CodeFile): number => {
    const { path, stem } = file.source;
    const share = definedBy(file, names).length + Number(names.has(stem));
    return 8 * share - 4 * Number(isTest(path)) - 2 * Number(isHeader(path)) - Number(path.includes('/'));
  };
  const own = code.filter(({ source }) => !source.isTeachers);
  return own.sort((a, b) => rankOf(b) - rankOf(a) || (a.source.path < b.source.path ? -1 : 1));
}

/** The files that `file` leads to by its imports, itself included. */
export function reachedBy(file: CodeFile, code: readonly CodeFile[]): CodeFile[] {
  const reached = reachedFrom(
    file.source,
    code.map(({ source }) => source),
  );
  return reached.map((source) => code.find((each) => each.source === source)!);
}

/** Other versions of a file: they define a function that it does, and it does not use them. */
function rivalsOf(home: CodeFile, code: readonly CodeFile[], names: ReadonlySet<string>): CodeFile[] {
  const [defined, used] = [definedBy(home, names), reachedBy(home, code)];
  return code.filter(
    (file) =>
      !file.source.isTeachers && !used.includes(file) && definedBy(file, names).some((name) => defined.includes(name)),
  );
}

/** The student's files whose functions the calls may mean: the likeliest, and its other versions. */
export function homesAmong(code: readonly CodeFile[], names: ReadonlySet<string>): CodeFile[] {
  const [best, ...others] = ranked(code, names);
  return best ? [best, ...rivalsOf(best, [best, ...others], names)] : [];
}

export const definesAny = (file: CodeFile, names: ReadonlySet<string>): boolean => definedBy(file, names).length > 0;

/** `names` are the words of all the calls. The other versions of `home` are left out. */
export function projectOf(
  all: CodeFile[],
  names: ReadonlySet<string>,
  home: CodeFile,
  asked: readonly Declaration[],
): CallProject {
  const family = all.filter(({ source }) => source.family === home.source.family);
  const rivals = rivalsOf(home, family, names);
  const order = [...family.filter(({ source }) => source.isTeachers), home, ...ranked(family, names)];
  const code = [...new Set(order)].filter((file) => !rivals.includes(file));
  const grammars = withLanguages(code.map(({ source }) => source)).map(([, grammar]) => grammar);
  const grammar = grammars.includes('cpp') ? 'cpp' : grammars[0];
  return { language: LANGUAGES.find((each) => each.grammar === grammar)!, code, home, asked };
}

export const freeNamesOf = (calls: readonly Call[]): string[] => [
  ...new Set(calls.flatMap(({ names }) => names.flatMap(({ name, isMember }) => (isMember ? [] : name)))),
];

/** Words that print or import, and so are never what a call is about. */
const PLUMBING = /^(?:print|printf|puts|console|std|cout|endl|System|require|__import__|e?print(?:ln)?!|fmt)$/;

/**
 * The functions and classes in a call that must be the student's own, and not the language's `sum`, `strlen` or `Stack`.
 * They are those that the solution defines. With no solution, a call that names only one thing must mean the student's.
 */
export function requiredBy(call: Call, { asked }: CallProject): string[] {
  const variables = variablesOf(call);
  const uses = call.names.filter(({ name, isMember }) => !isMember && !variables.includes(name));
  const subjects = uses.filter(({ name }) => !PLUMBING.test(name));
  const isRequired = ({ name, isCalled, node }: NameUse): boolean =>
    asked.length === 0
      ? (isCalled || node.parent!.type === 'template_type') &&
        subjects.every((each) => each.name === name) &&
        !PLUMBING.test(name)
      : asked.some(
          (each) =>
            each.name === name &&
            each.isCallable &&
            each.isDefinition &&
            !each.scope &&
            (isCalled || !each.text.includes('(')),
        );
  return [...new Set(uses.filter(isRequired).map(({ name }) => name))];
}

/** For a script: by name, the files other than `home` that define what a call names, and those that it names as modules. */
export function placesOf(call: Call, { code, home }: CallProject) {
  const [definedIn, modules] = [new Map<string, string>(), new Map<string, string>()];
  for (const name of freeNamesOf([call]).filter((each) => !declares(home, each))) {
    const definer = code.find((file) => declares(file, name));
    const module = code.find(({ source }) => posix.parse(source.path).name === name);
    if (definer) definedIn.set(name, definer.source.path);
    else if (module) modules.set(name, module.source.path);
  }
  return { home: home.source.path, definedIn: Object.fromEntries(definedIn), modules: Object.fromEntries(modules) };
}
