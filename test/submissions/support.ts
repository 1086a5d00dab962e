import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { Header, Pax } from 'tar';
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

/** A tar of `{path: text or bytes or {content, ...header fields}}`. */
export function tar(files) {
  const blocks = Object.entries(files).flatMap(([path, entry]) => {
    const { content = '', ...fields } =
      typeof entry === 'string' || Buffer.isBuffer(entry) ? { content: entry } : entry;
    const body = Buffer.from(content);
    const type = path.endsWith('/') ? 'Directory' : 'File';
    const header = new Header({ path, type, mode: 0o644, size: body.length, mtime: new Date(1e12), ...fields });
    const longName = header.encode() ? [new Pax({ path }).encode()] : [];
    return [...longName, header.block, body, Buffer.alloc(-body.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

export const tgz = (files) => gzipSync(tar(files));

export const under = (prefix, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [prefix + path, text]));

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

export async function outcomesAt(path, options = {}) {
  const { submissions } = await findSubmissions(path, options);
  return Object.fromEntries(await Promise.all(submissions.map(async (each) => [each.name, await outcome(each)])));
}

export const submissionOf = (files) => openSubmission(project(files).root);
