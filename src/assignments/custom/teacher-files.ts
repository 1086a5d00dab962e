import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, reasonOf } from '../../errors';
import { MIB, readBytes } from '../../files/read';
import { isMakefile, languageOf } from '../../languages/table';
import type { ProgramFile } from '../../model/program';
import type { TeacherSide } from '../../suite/teacher-paths';

const MOST_BYTES = 256 * MIB;
const LITTER = /^(?:\.git|\.DS_Store|__pycache__|__MACOSX)$/;

export function readTeacherFile(file: string, path: string): ProgramFile {
  const content = readBytes(file, MOST_BYTES);
  // A zip or a copy from Windows loses the bit that lets a script run.
  return {
    path,
    content,
    executable: (statSync(file).mode & 0o100) !== 0 || content.toString('latin1', 0, 2) === '#!',
  };
}

/** Follows the teacher's symbolic links, but not in a loop. */
function filesBelow(folder: string, prefix: string, above: readonly string[]): ProgramFile[] {
  const real = realpathSync(folder);
  if (above.includes(real)) return [];
  const names = readdirSync(folder).filter((name) => !LITTER.test(name));
  if (names.length === 0 && prefix !== '') return [{ path: prefix, content: Buffer.alloc(0) }];
  return names.sort().flatMap((name) => {
    const path = join(folder, name);
    return statSync(path).isDirectory()
      ? filesBelow(path, `${prefix}${name}/`, [...above, real])
      : readTeacherFile(path, prefix + name);
  });
}

/** The files of some folders, each folder laid over those before it. */
export function readTeacherFiles(folders: readonly string[]): ProgramFile[] {
  return folders.reduce<ProgramFile[]>((below, folder) => {
    try {
      return overlay(below, filesBelow(folder, '', []));
    } catch (error) {
      throw error instanceof InputError
        ? error
        : new InputError(folder, undefined, `cannot be read: ${reasonOf(error)}`);
    }
  }, []);
}

/** The teacher's files for the language that a submission is in. Any C++ file makes it C++, whatever its headers. */
export function filesForLanguageOf(own: readonly ProgramFile[], { filesByLanguage }: TeacherSide): ProgramFile[] {
  if (!filesByLanguage) return [];
  const languages = own.flatMap(({ path }) => (isMakefile(path) ? [] : (languageOf(path) ?? [])));
  const names = [...languages.filter(({ isSecondChoice }) => !isSecondChoice), ...languages].map(({ name }) => name);
  const folder = filesByLanguage[names.includes('c++') ? 'c++' : names[0]!];
  return folder === undefined ? [] : readTeacherFiles([folder]);
}

/** Each upper file replaces a lower one with the same path, and any file or folder that clashes with that path. */
export function overlay(lower: readonly ProgramFile[], upper: readonly ProgramFile[]): ProgramFile[] {
  const clashes = (a: string, b: string): boolean => a === b || a.startsWith(`${b}/`) || b.startsWith(`${a}/`);
  return [...lower.filter(({ path }) => !upper.some((file) => clashes(path, file.path))), ...upper];
}
