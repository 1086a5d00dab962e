// The languages that grade can build and run with no settings. Everything that knows of languages reads this table.
import type { SourceLanguage } from '../model/rules';

export interface Language {
  /** Its key under `languages` in suite.json. */
  name: string;
  title: string;
  /** Languages of one family are built into one program, as C and C++ are. */
  family?: string;
  /** Of its source files, without the dot. */
  endings: readonly string[];
  /** Beside a program in another language, its files are likelier to be that program's source or an experiment. */
  isSecondChoice?: true;
  /** Whether a suite has defined it. Its commands are then for a shell. */
  isOwn?: true;
  /** The endings of files that are included, and never compiled alone. */
  headers?: readonly string[];
  /** Whole names, in lower case, for files that have no ending. */
  fileNames?: readonly string[];
  /** The endings of what a build makes from one source file. */
  products?: readonly string[];
  /** For each tool that the commands start: the names that it may have, the usual one first. */
  tools: Readonly<Record<string, readonly string[]>>;
  /** An environment variable that names another first tool, perhaps with flags. */
  toolVariable?: string;
  /** Said when a tool is missing. */
  howToInstall?: string;
  /** The packages of Debian and Ubuntu that hold its tools, for Gradescope's image. Node is always there. */
  debian: readonly string[];
  /** The default for `{standard}`. */
  standard?: string;
  /** `{main}`, `{files}`, `{flags}`, `{standard}` and `{program}` are filled in. An adapter may fill in more. */
  build?: string;
  run: string;
  /** A right program that prints nothing, with its main file first. If it fails, the machine or the suite is at fault. */
  sample: Readonly<Record<string, string>>;
  /** For source rules, mutants and `similar`, and to tell code from comments. */
  grammar?: SourceLanguage;
  /** The format of its stack traces. */
  traces?: 'native' | 'java' | 'node' | 'python' | 'rust' | 'go';
  /** The template that turns a case's `call` into a program. */
  call?: 'c' | 'cpp' | 'java' | 'javascript' | 'python' | 'rust' | 'go' | 'typescript';
  /** A program that imports one of these packages, where the machine lacks it, gets no mark. Any other is a missing file. */
  packages?: {
    wellKnown: readonly string[];
    /** The file in which a submission lists more. */
    declaredIn: string;
    /** A command that fails if the package `{name}` is missing. */
    check: readonly string[];
  };
  /** Its codes in a Kattis package, if they differ from `name`. */
  kattisNames?: readonly string[];
}

const C_SAMPLE = '#include <stdio.h>\nint main(void) { return fflush(stdout); }\n';
const NODE = ['node', 'nodejs', process.execPath];
const NODE_PACKAGES = {
  wellKnown: 'prompt-sync readline-sync prompts inquirer lodash underscore chalk colors mathjs moment axios'.split(' '),
  declaredIn: 'package.json',
  check: ['node', '-e', 'require.resolve("{name}")'],
};

export const LANGUAGES: readonly Language[] = [
  {
    name: 'c',
    title: 'C',
    family: 'c',
    endings: ['c'],
    headers: ['h'],
    products: ['o', 'obj', 'gch', 'pch'],
    tools: { gcc: ['gcc', 'cc', 'clang'] },
    debian: ['gcc', 'libc6-dev'],
    toolVariable: 'CC',
    standard: 'gnu17',
    build: 'gcc -std={standard} -O2 {flags} -o {program} {files} -lm -pthread',
    run: './{program}',
    sample: { 'main.c': C_SAMPLE },
    grammar: 'c',
    traces: 'native',
    call: 'c',
  },
  {
    name: 'c++',
    title: 'C++',
    family: 'c',
    endings: ['cpp', 'cc', 'cxx', 'c++', 'C'],
    headers: ['hpp', 'hh', 'hxx', 'tpp', 'ipp', 'inl', 'H'],
    products: ['o', 'obj', 'gch', 'pch'],
    tools: { 'g++': ['g++', 'c++', 'clang++'] },
    debian: ['g++'],
    toolVariable: 'CXX',
    howToInstall:
      'Install one with "sudo apt install g++" (Debian, Ubuntu), "sudo dnf install gcc-c++" (Fedora), ' +
      '"xcode-select --install" (macOS) or MSYS2 (Windows), or name one in the CXX variable.',
    standard: 'gnu++17',
    build: 'g++ -std={standard} -O2 {flags} -o {program} {files} -lm -pthread',
    run: './{program}',
    sample: { 'main.cpp': '#include <new>\nint main() { delete new int; }\n' },
    grammar: 'cpp',
    traces: 'native',
    call: 'cpp',
    kattisNames: ['cpp'],
  },
  {
    name: 'java',
    title: 'Java',
    endings: ['java'],
    products: ['class'],
    tools: { javac: ['javac'], java: ['java'] },
    debian: ['default-jdk-headless'],
    build: 'javac -encoding UTF-8 -d . {flags} {files}',
    run: 'java {flags} -cp {classPath} {main}',
    sample: { 'Main.java': 'public class Main { public static void main(String[] args) {} }\n' },
    grammar: 'java',
    traces: 'java',
    call: 'java',
  },
  {
    name: 'javascript',
    title: 'JavaScript',
    endings: ['js', 'mjs', 'cjs'],
    tools: { node: NODE },
    debian: [],
    run: 'node {flags} {main}',
    sample: { 'main.js': 'process.exitCode = 0;\n' },
    grammar: 'javascript',
    traces: 'node',
    packages: NODE_PACKAGES,
    call: 'javascript',
  },
  {
    name: 'python',
    title: 'Python',
    endings: ['py', 'py3'],
    products: ['pyc'],
    tools: { python3: ['python3', 'python'] },
    debian: ['python3', 'python-is-python3'],
    run: 'python3 {flags} {main}',
    sample: { 'main.py': 'import sys\nsys.exit(0)\n' },
    grammar: 'python',
    traces: 'python',
    packages: {
      wellKnown: (
        'numpy pandas scipy matplotlib seaborn sympy sklearn networkx PIL cv2 torch nltk requests bs4 yaml pytest tkinter ' +
        'curses pygame colorama termcolor rich tqdm tabulate prettytable pyfiglet emoji inflect dateutil pytz sortedcontainers cs50 ' +
        'IPython ipywidgets google plotly statsmodels skimage tensorflow keras xgboost'
      ).split(' '),
      declaredIn: 'requirements.txt',
      check: ['python3', '-c', 'import {name}'],
    },
    call: 'python',
    kattisNames: ['python3'],
  },
  {
    name: 'rust',
    title: 'Rust',
    endings: ['rs'],
    isSecondChoice: true,
    tools: { rustc: ['rustc'] },
    debian: ['rustc', 'cargo', 'gcc', 'libc6-dev'],
    howToInstall: 'Install it with rustup, or with "sudo apt install cargo" (Debian, Ubuntu).',
    standard: '2021',
    build:
      'rustc --edition={standard} -O -Cstrip=debuginfo --error-format=short --crate-name=program {flags} -o {program} {main}',
    run: './{program}',
    sample: { 'main.rs': 'fn main() {}\n' },
    grammar: 'rust',
    traces: 'rust',
    call: 'rust',
  },
  {
    name: 'go',
    title: 'Go',
    endings: ['go'],
    isSecondChoice: true,
    tools: { go: ['go'] },
    debian: ['golang-go'],
    howToInstall: 'Install it from go.dev, or with "sudo apt install golang-go" (Debian, Ubuntu).',
    build: 'go build {flags} -o {program} {files}',
    run: './{program}',
    sample: { 'main.go': 'package main\n\nfunc main() {}\n' },
    grammar: 'go',
    traces: 'go',
    call: 'go',
  },
  {
    name: 'typescript',
    title: 'TypeScript',
    endings: ['ts', 'mts', 'cts'],
    isSecondChoice: true,
    tools: { esbuild: ['esbuild'], node: NODE },
    debian: ['esbuild'],
    howToInstall: 'Install it with "npm install -g esbuild", or with "sudo apt install esbuild" (Debian, Ubuntu).',
    build:
      'esbuild {main} --bundle --platform=node --target=node20 --keep-names --sourcemap --log-level=error {flags} --outfile={script}',
    run: 'node --enable-source-maps {script}',
    sample: { 'main.ts': 'process.exitCode = 0 as number;\n' },
    grammar: 'typescript',
    call: 'typescript',
    traces: 'node',
    packages: NODE_PACKAGES,
  },
  {
    name: 'make',
    title: 'Makefile',
    endings: [],
    fileNames: ['makefile', 'gnumakefile'],
    tools: { make: ['make', 'gmake'] },
    debian: ['make', 'g++'],
    build: 'make {flags}',
    run: './{program}',
    sample: { Makefile: 'main: main.c\n', 'main.c': C_SAMPLE },
  },
];

/** The endings of other code, which only a suite's own commands can run. A row above takes an ending over. */
export const OTHER_CODE = {
  /** Such a file is likely a program, or a part of one. */
  programs: 'cs kt swift rb hs ml pas php pl lua scala dart jl zig f90 f95 asm s ipynb'.split(' '),
  /** Such a file often only serves a program in another language. */
  helpers: 'sh bash awk sql r m l y inc cu d nim adb groovy clj jsx tsx fs rkt scm lisp erl ex exs v sv vhd'.split(' '),
  /** Those of both lists that run without a build. */
  scripts: ['sh', 'bash', 'pl', 'rb', 'awk'],
  /** What a build makes from one source file. */
  products: ['hi', 'cmo', 'cmi', 'cmx', 'beam'],
};

/** In lower case, without the dot. Empty if there is none. */
export const endingOf = (path: string): string => /[^/]\.([^./]+)$/.exec(path)?.[1]!.toLowerCase() ?? '';

const hasEnding = ({ endings, headers }: Language, ending: string): boolean =>
  endings.includes(ending) || Boolean(headers?.includes(ending));

/** An ending's letter case counts only where the table has both forms, as it has `.c` and `.C`. A suite's `own` come first. */
export function languageOf(path: string, own: readonly Language[] = []): Language | undefined {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const ending = /\.([^.]+)$/.exec(name)?.[1] ?? '';
  return (
    own.find((language) => hasEnding(language, ending.toLowerCase())) ??
    LANGUAGES.find((language) => hasEnding(language, ending)) ??
    LANGUAGES.find((each) => hasEnding(each, ending.toLowerCase()) || each.fileNames?.includes(name.toLowerCase()))
  );
}

export const languageNamed = (name: string): Language | undefined => LANGUAGES.find((each) => each.name === name);

export const familyOf = ({ family, name }: Language): string => family ?? name;

/** Whether its build makes a program that runs by itself. */
export const isNative = ({ run }: Language): boolean => run.includes('{program}');

export const isInSecondChoice = (path: string): boolean => languageOf(path)?.isSecondChoice === true;

export const isMakefile = (path: string): boolean => languageOf(path)?.name === 'make';

/** Whether a build takes in a file that nothing imports, so that a second copy of it would clash with the first. */
export const isAlwaysBuilt = (path: string): boolean => Boolean(languageOf(path)?.build?.includes('{files}'));

export const isHeader = (path: string): boolean =>
  Boolean(languageOf(path)?.headers?.some((ending) => path.toLowerCase().endsWith(`.${ending.toLowerCase()}`)));

/** For messages. A Makefile builds programs, but none is written in it. */
export const LANGUAGE_TITLES = LANGUAGES.filter(({ endings }) => endings.length > 0).map(({ title }) => title);
