import { isUtf8 } from 'node:buffer';
import { basename, isAbsolute, posix } from 'node:path';
import { toUtf8 } from '../files/encoding';
import type { TestCase } from '../suite/test-case';
import type { Command } from '../execution/process/command';
import type { ProgramFile } from '../model/program';

/**
 * The input as a program gets it: UTF-8 with no byte order mark, and with LF line ends. Line ends are left alone in
 * a roster, where reading them is part of the task, under `exact`, and in what is not text.
 */
export function cleanInput(testCase: TestCase): Buffer {
  const bytes = toUtf8(testCase.input);
  if (!bytes.includes('\r') || testCase.settings.compare === 'exact' || bytes.includes(0) || !isUtf8(bytes))
    return bytes;
  return testCase.dragon?.task.task === 'readFile' ? bytes : Buffer.from(bytes.toString().replace(/\r\n?/g, '\n'));
}

/** The input, then the files that it refers to, laid out in a working folder so that its relative paths still hold. */
export function inputFiles(testCase: TestCase, command: Command): [ProgramFile, ...ProgramFile[]] {
  const name = basename(testCase.files.input);
  const references = (/\.json$/i.test(name) ? (testCase.dragon?.references ?? []) : [])
    .filter(({ path }) => !isAbsolute(path))
    .map(({ path, text }) => ({ path: posix.normalize(path.replaceAll('\\', '/')), content: Buffer.from(text) }));
  const depth = Math.max(0, ...references.map(({ path }) => path.split('/').lastIndexOf('..') + 1));
  const folder = 'case/'.repeat(depth);
  return [
    { path: folder + (command.embedsInput ? name.replace(/[^\w.]/g, '_') : name), content: cleanInput(testCase) },
    ...references.map(({ path, content }) => ({ path: posix.join(folder, path), content })),
  ];
}
