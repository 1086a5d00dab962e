import { strToU8, zipSync } from 'fflate';
import { findSubmissions } from '../../src/submissions/class';
import { openSubmission } from '../../src/submissions/open';
import { selectNamedFiles } from '../../src/submissions/select';
import { project } from '../support/project';

/** A zip of `{path: text or bytes}`. A path that ends in `/` is a folder. */
export function zip(files, options = {}) {
  const bytesOf = (content) => (typeof content === 'string' ? strToU8(content) : content);
  const entries = Object.entries(files).map(([path, content]) => [path, bytesOf(content)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), options));
}

export const FIELD = { flags: 8, method: 10, crc: 16, size: 24, attributes: 38 };

/** Overwrites a field of an entry in the zip's table of contents. */
export function patched(bytes, path, field, value) {
  const copy = Buffer.from(bytes);
  const at = copy.lastIndexOf(path) - 46 + field;
  if (field <= FIELD.method) copy.writeUInt16LE(value, at);
  else copy.writeUInt32LE(value, at);
  return copy;
}

/** Both source files under a prefix, each holding `text`. */
export const work = (prefix, text = 'code') => ({ [`${prefix}dragon.h`]: text, [`${prefix}dragon.cpp`]: text });

export async function select(submission) {
  const { files, notes } = await submission.list();
  const selection = await selectNamedFiles(files, ['dragon.h', 'dragon.cpp']);
  return selection.kind === 'found' ? { ...selection, notes: [...notes, ...selection.notes] } : selection;
}

/** The text of the dragon.cpp that would be graded, or why there is none. */
export async function outcome(submission) {
  try {
    const selection = await select(submission);
    return selection.kind === 'found'
      ? String(await selection.files[1].read())
      : `${selection.kind}: ${selection.reason}`;
  } catch (error) {
    return `${error.constructor.name}: ${error.message}`;
  }
}

export async function outcomesAt(path) {
  const { submissions } = await findSubmissions(path);
  return Object.fromEntries(await Promise.all(submissions.map(async (each) => [each.name, await outcome(each)])));
}

export const submissionOf = (files) => openSubmission(project(files).root);
