// Names that were changed on the way from the student to us.
import { posix } from 'node:path';
import { groupBy } from '../group-by';
import { visible } from '../text/visible';
import { endingOf, isSource } from './file-kinds';
import { textsThatName, type Mentions } from './mentions';
import type { Listing, SubmittedFile } from './submission';

const UUID = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`;
/** Canvas adds -1 to -7 to a name that it has seen, and then a UUID. Older versions went on counting. */
const CANVAS_SUFFIX = new RegExp(String.raw`(?<=.)-(?:${UUID}|[1-9]\d?)(?=\.|$)`);
/** Browsers and file managers add ` (1)` or ` 2`. */
const COPY_SUFFIXES = new RegExp(String.raw`^(?:-${UUID}|-\d+| ?\(\d+\)| \d+){1,3}$`);

/** Whether `name` is `wanted`, with or without what is added to a second copy before one of its endings. */
export function isCopyOf(name: string, wanted: string): boolean {
  if (name === wanted) return true;
  const places = [...wanted.matchAll(/(?<=.)\.|$/g)].map(({ index }) => index);
  return places.some((at) => {
    const suffix = name.slice(at, at + name.length - wanted.length);
    return COPY_SUFFIXES.test(suffix) && name === wanted.slice(0, at) + suffix + wanted.slice(at);
  });
}

/** Each file that Canvas may have numbered, with the name that it had before. */
async function namesBeforeCanvas(files: SubmittedFile[], mentions: Mentions): Promise<[SubmittedFile, string][]> {
  const original = ({ path, renamed }: SubmittedFile): string =>
    renamed === 'by-canvas' ? path.replace(CANVAS_SUFFIX, '') : path;
  const numbered = files.filter((file) => original(file) !== file.path);
  if (numbered.length === 0) return [];
  const texts = await textsThatName(files, mentions);
  // A comment at the top of lab-1.py that names it is the student's own word for it too.
  const isAskedFor = (file: SubmittedFile): boolean =>
    !mentions.includes(original(file)) && texts.some((text) => text.includes(file.path));
  const nameOf = (file: SubmittedFile): string =>
    mentions.includes(file.path) || !numbered.includes(file) || isAskedFor(file) ? file.path : original(file);
  return [...groupBy(files, (file) => nameOf(file).toLowerCase()).values()].flatMap(
    (claims): [SubmittedFile, string][] => {
      const [file] = claims;
      return claims.length === 1 && nameOf(file!) !== file!.path ? [[file!, nameOf(file!)]] : [];
    },
  );
}

/** ann.py is sum.py, if that is the one such file that the commands ask for. */
function namesAskedFor(files: SubmittedFile[], mentions: Mentions): [SubmittedFile, string][] {
  return files.flatMap((file): [SubmittedFile, string][] => {
    if (file.renamed !== 'freely') return [];
    const names = mentions.filter((path) => isSource(path) && !posix.isAbsolute(path) && !path.startsWith('../'));
    const [name, rival] = names.filter((path) => endingOf(path) === endingOf(file.path));
    return name === undefined || rival !== undefined || files.some(({ path }) => path === name) ? [] : [[file, name]];
  });
}

export async function withOriginalNames(files: SubmittedFile[], mentions: Mentions): Promise<Listing> {
  const names = new Map([...(await namesBeforeCanvas(files, mentions)), ...namesAskedFor(files, mentions)]);
  const notes = [...names].map(([{ path, renamed }, name]) => {
    const why = renamed === 'by-canvas' ? ', since Canvas numbers a file that is handed in again' : '';
    return `took ${visible(path)} as ${visible(name)}${why}`;
  });
  return { files: files.map((file) => ({ ...file, path: names.get(file) ?? file.path })), notes };
}
