// Gives a student's files the names that the suite's commands and drivers ask for.
import { posix } from 'node:path';
import { runCompiler } from '../../../execution/building';
import { isTest } from '../../../execution/languages/source';
import type { Machine } from '../../../execution/machine';
import { canImport, type Trial } from '../../../execution/needs';
import { environmentOf, requireTools } from '../../../execution/toolchain/tools';
import { isAlwaysBuilt, isHeader, languageOf } from '../../../languages/table';
import type { ProgramFile } from '../../../model/program';
import { endingOf, isCode, isSource, withoutEnding } from '../../../submissions/file-kinds';
import { isCopyOf } from '../../../submissions/renaming';
import { isInSolution, type TeacherSide } from '../../../suite/teacher-paths';
import { visible } from '../../../text/visible';
import type { StudentFile } from '../../candidates';
import { foldedNameOf, hasRoomFor, textOf } from './named-paths';

export interface Renamed {
  files: StudentFile[];
  notes: string[];
}

/** The files that the teacher's code imports or includes. Python's own modules may be among them. */
export function filesImportedBy(teacherFiles: readonly ProgramFile[], teacher: TeacherSide): string[] {
  const names = teacherFiles.flatMap((file) => {
    const matches = (pattern: RegExp): string[] => [...textOf(file).matchAll(pattern)].map(([, name]) => name!);
    const ending = posix.extname(file.path);
    if (languageOf(file.path)?.name !== 'python') {
      const quoted = matches(/(?:#\s*include\s*"|\b(?:require|import|from)[\s(]*["'](?=\.))([^"'\n]+)/g);
      const folder = posix.dirname(file.path);
      return quoted.map((name) =>
        posix.join(name.startsWith('.') ? folder : '', isSource(name) ? name : name + ending),
      );
    }
    const modules = matches(/^[ \t]*(?:from|import)[ \t]+(\w[\w.]*(?:[ \t]*,[ \t]*\w[\w.]*)*)/gm).flatMap((list) =>
      list.split(/\s*,\s*/),
    );
    // The module under test is usually imported last.
    return modules.reverse().map((name) => name.replaceAll('.', '/') + ending);
  });
  const wanted = [...new Set(names)].filter(
    (name) => !name.startsWith('../') && !teacherFiles.some(({ path }) => path === name),
  );
  const inSolution = wanted.filter((name) => isInSolution(teacher, name));
  return inSolution.length > 0 ? inSolution : wanted;
}

/** Whether the machine's Python has the module that a file would be. */
function isInstalled(path: string, machine: Machine): Promise<boolean> {
  const language = languageOf(path);
  if (language?.name !== 'python') return Promise.resolve(false);
  const name = withoutEnding(path).replaceAll('/', '.');
  return machine.once(`has module ${name}`, async () => {
    // A missing Python is reported when a program needs it.
    const tools = await requireTools(language, machine).catch(() => []);
    if (tools.length === 0) return false;
    const trial: Trial = (argv) => runCompiler(machine, argv, [], environmentOf(tools, machine));
    return (await canImport(name, language, tools[0]!.path, trial)) === true;
  });
}

/** Leaves out modules such as `json`, which a driver imports from Python and not from the student. The solution may have its own. */
export async function withoutInstalled(
  paths: readonly string[],
  machine: Machine,
  teacher: TeacherSide,
): Promise<string[]> {
  const installed = await Promise.all(
    paths.map(async (path) => !isInSolution(teacher, path) && isInstalled(path, machine)),
  );
  return paths.filter((_, at) => !installed[at]);
}

export function isImported(file: StudentFile, files: readonly StudentFile[], path = file.path): boolean {
  const stem = withoutEnding(posix.basename(path));
  return files.some((user) => user !== file && textOf(user).includes(stem));
}

function renamed({ files, notes }: Renamed, file: StudentFile, path: string): Renamed {
  // Other files may still import a module or a header by its own name. A second copy of a unit would not link.
  const keepsOwnName = isImported(file, files) && (isHeader(file.path) || !isAlwaysBuilt(file.path));
  return {
    files: [...files.filter((each) => each !== file || keepsOwnName), { ...file, path }],
    notes: [...notes, `took ${visible(file.handedInAs)} as ${visible(path)}`],
  };
}

const isLacking = (name: string, files: readonly StudentFile[]): boolean =>
  !files.some(({ path }) => path === name) && hasRoomFor(name, files);

/** Renames each file whose name differs from one that is asked for only as `Main (1).py` or `main.py.txt` does. */
export function withNearNames(project: Renamed, asked: readonly string[]): Renamed {
  return asked.reduce((soFar, name) => {
    const isNear = ({ path }: StudentFile): boolean =>
      posix.dirname(path).toLowerCase() === posix.dirname(name).toLowerCase() &&
      !asked.includes(path) &&
      isCopyOf(foldedNameOf(path).replace(/(?<=\.\w+|^makefile)\.(?:txt|py|c|cpp|java|js)$/, ''), foldedNameOf(name));
    const [file, rival] = isLacking(name, soFar.files) ? soFar.files.filter(isNear) : [];
    return file && !rival ? renamed(soFar, file, name) : soFar;
  }, project);
}

/**
 * Up to `most` ways to give one spare file a name that the project lacks. Where only one file has the ending of another lacking
 * name that is `required`, it takes that name as well.
 */
export function withOtherNames(
  project: Renamed,
  required: readonly string[],
  optional: readonly string[],
  most: number,
): (Renamed & { file: StudentFile })[] {
  const asked = [...required, ...optional];
  const sparesFor = (name: string, { files }: Renamed): StudentFile[] =>
    files
      .filter((file) => isCode(file) && !asked.includes(file.path) && !isTest(file.path))
      .filter(({ path }) =>
        languageOf(path)
          ? languageOf(path) === languageOf(name) && isHeader(path) === isHeader(name)
          : endingOf(path) === endingOf(name),
      );
  const lacking = (names: readonly string[]): string[] => names.filter((name) => isLacking(name, project.files));
  const [first, ...rest] = lacking(required);
  const withTheRest = (start: Renamed, name: string): Renamed =>
    [...rest, ...lacking(optional).filter(isHeader)].reduce((soFar, other) => {
      const [only, rival] = other === name ? [] : sparesFor(other, soFar);
      return only && !rival ? renamed(soFar, only, other) : soFar;
    }, start);
  const ways = (first === undefined ? lacking(optional) : [first]).flatMap((name) =>
    sparesFor(name, project)
      // A file in another folder is tried from the root that puts it in the right one.
      .filter(({ path }) => posix.dirname(path) === posix.dirname(name) || posix.dirname(path) === '.')
      .slice(0, most)
      .sort((a, b) => Number(isImported(a, project.files)) - Number(isImported(b, project.files)))
      .map((file) => ({ file, name })),
  );
  return ways.slice(0, most).map(({ file, name }) => ({ ...withTheRest(renamed(project, file, name), name), file }));
}
