// A notebook among a submission's files becomes the script that Jupyter would export: hw.ipynb becomes hw.py.
import { UserError } from '../errors';
import { isNotebook, needsIPython, pythonOfNotebook } from '../languages/notebook';
import { visible } from '../text/visible';
import { isTwin, withoutEnding } from './file-kinds';
import type { Listing, SubmittedFile } from './submission';

export const scriptNameOf = (path: string): string => `${withoutEnding(path)}.py`;

/** Whether a file is the script that was made from a notebook. */
export const isFromNotebook = ({ path, handedInAs = path }: { path: string; handedInAs?: string }): boolean =>
  isNotebook(handedInAs) && !isNotebook(path);

/** A notebook with its Python as its content, or marked as unreadable. Any other file stays as it is. */
export async function withPythonAsContent(file: SubmittedFile): Promise<SubmittedFile> {
  if (!isNotebook(file.path) || file.unreadable) return file;
  try {
    const python = Buffer.from(pythonOfNotebook(file.handedInAs ?? file.path, await file.read()));
    return { ...file, size: python.length, read: () => Promise.resolve(python) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...file, unreadable: error.message, read: () => Promise.reject(error) };
  }
}

async function withoutBrokenExports(files: readonly SubmittedFile[]): Promise<SubmittedFile[]> {
  const exports = new Set(files.flatMap(({ path }) => (isNotebook(path) ? scriptNameOf(path) : [])));
  const kept: SubmittedFile[] = [];
  for (const file of files)
    if (!exports.has(file.path) || file.unreadable || !needsIPython(String(await file.read()))) kept.push(file);
  return kept;
}

/** A notebook stays as it is beside a script of its name, which is its export, unless only IPython could run that. */
export async function withNotebooksAsScripts(handedIn: readonly SubmittedFile[]): Promise<Listing> {
  const files = await withoutBrokenExports(handedIn);
  const listing: Listing = { files: [], notes: [] };
  for (const file of files) {
    const { path, handedInAs = path } = file;
    const script = scriptNameOf(path);
    const isWanted = isNotebook(path) && !isTwin(path, [...files, ...listing.files]);
    const read = isWanted ? await withPythonAsContent(file) : file;
    listing.files.push(isWanted && !read.unreadable ? { ...read, path: script, handedInAs } : read);
    if (isWanted && !read.unreadable)
      listing.notes.push(`took the code cells of ${visible(path)} as ${visible(script)}`);
  }
  return listing;
}
