// The ways in which a case's two files are named.

export interface Naming {
  /** In `input` and `output`, the first capture group is the case's name. */
  input: RegExp;
  output: RegExp;
  /** An input that matches this is a case even with no output. */
  usual?: RegExp;
  outputFor(name: string, input: string): string;
}

/** The first naming that matches a file name is used. */
const NAMINGS: readonly Naming[] = [
  {
    input: /^(.+)_input\.[a-z0-9]+$/is,
    output: /^(.+)_output\.txt$/is,
    usual: /\.(?:txt|json|csv)$/i,
    outputFor: (name) => `${name}_output.txt`,
  },
  { input: /^(.+)\.in$/is, output: /^(.+)\.(?:out|ans)$/is, usual: /./, outputFor: (name) => `${name}.out` },
  {
    input: /^(?:input|in)(?:[._-]|(?=\d))(.+)\.txt$/is,
    output: /^(?:expected[._-]?output|expected|output|out)(?:[._-]|(?=\d))(.+)\.txt$/is,
    outputFor: (_, input) => input.replace(/^in/i, (start) => ({ IN: 'OUT', In: 'Out' })[start] ?? 'out'),
  },
];

/** A folder that has this file holds the cases that it lists, and no others. */
export const PACKED_FILE = 'packed-cases.json';

export const NAMING_RULE =
  'a case is NAME.in with NAME.out, NAME_input.txt, .json or .csv with NAME_output.txt, or input_NAME.txt with output_NAME.txt';

export interface CaseFileName {
  file: string;
  side: 'input' | 'output';
  name: string;
  naming: Naming;
  /** Equal for an input and its output. */
  pair: string;
}

export function readCaseFileName(file: string): CaseFileName | undefined {
  for (let index = 0; index < NAMINGS.length; index++) {
    const naming = NAMINGS[index]!;
    const asInput = naming.input.exec(file)?.[1];
    const name = asInput ?? naming.output.exec(file)?.[1];
    if (name !== undefined)
      return { file, side: asInput === undefined ? 'output' : 'input', name, naming, pair: index + name };
  }
  return undefined;
}
