// A submission's files as text, for a person to read.
import { UserError } from '../errors';
import { decodeText } from '../files/encoding';
import { MIB } from '../files/read';
import type { HandedInFile, Sources } from '../model/sources';
import { isEmptyFolder, isSource } from './file-kinds';
import { withPythonAsContent } from './notebooks';
import type { Submission, SubmittedFile } from './submission';

const MOST_FILES = 500;
const MOST_FILE_BYTES = MIB;
const MOST_BYTES = 4 * MIB;

async function contentOf(file: SubmittedFile, bytesLeft: number): Promise<Pick<HandedInFile, 'text' | 'omitted'>> {
  if (file.unreadable) return { omitted: file.unreadable };
  // A file such as .env may hold secrets, and report folders get passed around.
  if (/(^|\/)\.[^/]*$/.test(file.path)) return { omitted: 'it is a hidden file' };
  if (file.size > MOST_FILE_BYTES) return { omitted: `it is larger than ${MOST_FILE_BYTES / MIB} MiB` };
  if (file.size > bytesLeft) return { omitted: `the files come to more than ${MOST_BYTES / MIB} MiB` };
  try {
    const text = decodeText(await file.read());
    const isBinary = text.startsWith('%PDF-') || (text.includes('\0') && !isSource(file.path));
    return isBinary ? { omitted: 'it is not text' } : { text: text.replace(/\r\n?/g, '\n') };
  } catch (error) {
    if (error instanceof UserError) return { omitted: error.message };
    throw error;
  }
}

/** Code is taken first, so that data files cannot crowd it out. A submission that cannot be listed has no files. */
export async function readableSources({ list }: Submission): Promise<Sources> {
  const listing = await list().catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
  });
  const all = (listing?.files ?? [])
    .filter((file) => !isEmptyFolder(file))
    .sort((a, b) => Number(isSource(b.path)) - Number(isSource(a.path)));
  const files: HandedInFile[] = [];
  let bytesLeft = MOST_BYTES;
  for (const handedIn of all.slice(0, MOST_FILES)) {
    // A notebook that cannot be read as Python is shown as it is.
    const python = await withPythonAsContent(handedIn);
    const file = python.unreadable ? handedIn : python;
    const content = await contentOf(file, bytesLeft);
    if (content.text !== undefined) bytesLeft -= file.size;
    files.push({ path: file.path, size: handedIn.size, ...content });
  }
  return { files, more: all.length - files.length || undefined };
}
