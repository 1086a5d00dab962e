import { isUtf8 } from 'node:buffer';
import { toUtf8 } from '../../files/encoding';
import type { ProgramFile } from '../../model/program';
import { MUTATED, withLanguages } from '../languages';
import { parseText } from '../parse';
import type { ParsedFile, SyntaxNode } from '../tree';

/** A file is written back in its original encoding, since that decides which bytes its strings print. */
const encodingOf = (content: Buffer): BufferEncoding => (isUtf8(toUtf8(content)) ? 'utf8' : 'latin1');

export function parseForEditing(files: readonly ProgramFile[]): Promise<ParsedFile[]> {
  return Promise.all(
    withLanguages(files)
      .filter(([, language]) => MUTATED.includes(language))
      .map(([{ path, content }, language]) => parseText(toUtf8(content).toString(encodingOf(content)), language, path)),
  );
}

/** The files, with new text for some paths. A changed file loses its modification time, so that `make` rebuilds it. */
export function withTexts(files: readonly ProgramFile[], texts: ReadonlyMap<string, string>): ProgramFile[] {
  return files.map((file) => {
    const text = texts.get(file.path);
    return text === undefined
      ? file
      : { ...file, content: Buffer.from(text, encodingOf(file.content)), modifiedMs: undefined };
  });
}

/** A replacement for one node's text. */
export interface CodeChange {
  node: SyntaxNode;
  after: string;
  /**
   * What both the old and the new code are, which decides how a schema switches between them: conditions (`test`),
   * values of one type, or statements. A schema cannot hold an `other` change.
   */
  form: 'test' | 'value' | 'statement' | 'other';
}

/** A node's text with one of its parts replaced. */
export function withPart(node: SyntaxNode, part: SyntaxNode, text: string): string {
  return node.text.slice(0, part.start - node.start) + text + node.text.slice(part.end - node.start);
}
