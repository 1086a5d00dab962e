// Writes a kit's folder. Nothing is replaced or removed but what an earlier kit wrote there, and is still as written.
import { chmodSync, existsSync, lstatSync, mkdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../errors';
import { digest } from '../../files/digest';
import { isFolder, isWithin, realPathOf } from '../../files/paths';
import { MIB, namesIn, readText } from '../../files/read';
import { cannotWrite, writeAtomically } from '../../files/write';
import type { ProgramFile } from '../../model/program';
import { isAsWritten } from '../../reports/folder/output-folder';
import { visible } from '../../text/visible';
import { someOf } from '../../text/words';
import { pathsBelow } from '../files';

const MANIFEST = 'grade-kit/written.json';

/** The digest of each file of the kit that is there. Undefined if there is none. */
function writtenIn(folder: string): Map<string, string> | undefined {
  try {
    const listed = Object.entries(JSON.parse(readText(join(folder, MANIFEST), 64 * MIB)) as Record<string, string>);
    return new Map(listed.filter(([path]) => isWithin(join(folder, path), folder)));
  } catch {
    return undefined;
  }
}

/** Throws unless a kit may be written in `out`. `secrets` are the suite's folders and the teacher's programs. */
export function checkKitFolder(out: string, secrets: readonly string[]): void {
  const refuse = (reason: string): never => {
    throw new InputError(out, undefined, `${reason}; give --out a new folder, outside the suite`);
  };
  const real = realPathOf(out);
  for (const secret of secrets) {
    if (isWithin(real, realPathOf(secret))) refuse(`it lies in ${visible(secret)}`);
    if (isWithin(realPathOf(secret), real)) refuse(`it holds ${visible(secret)}`);
  }
  if (existsSync(out) && !isFolder(out)) refuse('it is a file');
  if (namesIn(out).some((name) => name !== '.git') && !writtenIn(out)) refuse('it is not empty, and is not a kit');
}

/** Returns the paths of whatever else is in the folder. */
export function writeKitFolder(out: string, files: readonly ProgramFile[]): string[] {
  const earlier = writtenIn(out) ?? new Map<string, string>();
  const paths = files.map(({ path }) => path);
  const isThere = (path: string): boolean =>
    !path.endsWith('/') && !!lstatSync(join(out, path), { throwIfNoEntry: false });
  try {
    const there = [...new Set([...earlier.keys(), ...paths])].filter(isThere);
    const foreign = there.filter((path) => !isAsWritten(join(out, path), earlier.get(path)));
    if (foreign.length > 0) {
      const reason = `packing again would lose your changes to ${visible(someOf(foreign))}; move them away, or give --out a new folder`;
      throw new InputError(out, undefined, reason);
    }
    for (const path of there) rmSync(join(out, path));
    // The name of a folder of cases that are now hidden goes too.
    for (const path of there) {
      for (let up = dirname(path); up !== '.' && isEmpty(join(out, up)); up = dirname(up)) rmdirSync(join(out, up));
    }
    const digests = Object.fromEntries(files.map(({ path, content }) => [path, digest(content)]));
    writeAtomically(join(out, MANIFEST), `${JSON.stringify(digests, null, 2)}\n`);
    for (const file of files) writeFile(out, file);
    const ours = new Set([MANIFEST, ...paths]);
    return pathsBelow(out).filter((path) => !ours.has(path));
  } catch (error) {
    throw cannotWrite(out, error);
  }
}

const isEmpty = (folder: string): boolean => isFolder(folder) && namesIn(folder).length === 0;

function writeFile(out: string, { path, content, executable }: ProgramFile): void {
  if (path.endsWith('/')) return void mkdirSync(join(out, path), { recursive: true });
  writeAtomically(join(out, path), content);
  if (executable) chmodSync(join(out, path), 0o755);
}
