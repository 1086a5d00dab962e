import { posix } from 'node:path';
import { UserError } from '../../errors';
import { decodeText } from '../../files/encoding';
import { type BuildProblem, type ProgramFile, textFile } from '../../model/program';
import { visible } from '../../text/visible';
import { needsPerson } from '../building';
import { trySample } from '../control';
import { lacksPackage } from '../needs';
import type { Built } from '../recipe';
import { runScriptedBuild } from '../toolchain/scripted-build';
import { requireTools, toolsBehind } from '../toolchain/tools';
import { commandLine, PLAIN, plainCommands, programNameAmong } from './plain';
import { type Adapter, type Commands, nearestFile, type Project } from './source';

const STANDARD_PATHS = ['std', 'core', 'alloc', 'crate', 'self', 'super'];
const WELL_KNOWN_CRATES = 'rand regex itertools text_io proconio num anyhow thiserror serde chrono colored'.split(' ');
const TARGET = 'grade-program';
const TARGET_FOLDER = '.grade-target';
const CARGO = `cargo build --release --offline --quiet --ignore-rust-version --message-format=short --bin ${TARGET}`;
const DEPENDENCIES = /^\s*\[[^\]\n]*\bdependencies(?:\.([\w-]+))?\s*\]/;

/** A Cargo.toml without the crates that would be downloaded. Offline, cargo refuses even one that nothing uses. */
function withoutDownloads(manifest: string): { text: string; crates: string[] } {
  const crates: string[] = [];
  const isLocal = (text: string): boolean => /\bpath\s*=/.test(text);
  const tables = manifest.split(/^(?=[ \t]*\[)/m).map((table) => {
    const [heading, crate] = DEPENDENCIES.exec(table) ?? [];
    if (heading === undefined || (crate !== undefined && isLocal(table))) return table;
    const lines = table.slice(heading.length).split('\n');
    crates.push(
      ...(crate ? [crate] : lines.flatMap((line) => (!isLocal(line) && /^\s*([\w-]+)/.exec(line)?.[1]) || [])),
    );
    return crate ? '' : [heading, ...lines.filter(isLocal), ''].join('\n');
  });
  return { text: tables.join(''), crates: crates.map((name) => name.replaceAll('-', '_')) };
}

/** Builds the package that holds the main file, with that file as a target of its own, wherever in the package it lies. */
async function cargoCommands(
  project: Project,
  plain: Commands,
  manifest: ProgramFile,
  text: string,
): Promise<Commands> {
  const { main, choices, teacherFiles, purpose, machine } = project;
  const language = { ...main.language, tools: { cargo: ['cargo'] } };
  const tools = [...(await requireTools(language, machine)), ...plain.tools];
  const folder = posix.dirname(manifest.path);
  const { argv, shown } = commandLine(CARGO, {}, language, tools);
  const where = folder === '.' ? [] : [`--manifest-path=${manifest.path}`];
  // An upload form drops the folder src/.
  const hasLooseLibrary =
    !/^\s*\[lib\]/m.test(text) && project.files.some(({ path }) => path === posix.join(folder, 'lib.rs'));
  const targets = [
    `[[bin]]\nname = "${TARGET}"\npath = ${JSON.stringify(posix.relative(folder, main.path))}`,
    ...(hasLooseLibrary ? ['[lib]\npath = "lib.rs"'] : []),
  ];
  const variables = {
    CARGO_TARGET_DIR: TARGET_FOLDER,
    CARGO_ENCODED_RUSTFLAGS: ['-Cstrip=debuginfo', ...(choices.flags ?? [])].join('\x1f'),
  };

  async function build(handedIn: readonly ProgramFile[]): Promise<Built> {
    // A newer cargo's lock file cannot be read by an older one.
    const kept = handedIn.filter(({ path }) => path !== manifest.path && posix.basename(path) !== 'Cargo.lock');
    const files = [...kept, textFile(manifest.path, [text, ...targets, ''].join('\n'))];
    const settings = { tools, variables, suitesWords: [], teacherFiles, purpose, machine };
    const built = await runScriptedBuild({ ...settings, argv: [...argv, ...where], files });
    if ('problem' in built) return built;
    const program = built.files.find(({ path }) => path.replace(/\.exe$/, '').endsWith(`/release/${TARGET}`));
    if (!program) return { problem: needsPerson('cargo ended well, but made no program to run') };
    return { files: [...handedIn, { ...program, path: programNameAmong(project.files) }] };
  }
  return { ...plain, tools, shown: { ...plain.shown, build: [...shown.slice(0, 4), ...where] }, build };
}

/** With no Cargo.toml to declare them, the crates that code needs are the paths that the compiler cannot find. */
function undeclaredCrates({ detail }: BuildProblem, { sources }: Project): string[] {
  const uses = sources.flatMap(({ code }) => code.match(/(?<=^use )[a-z]\w*(?=::)/gm) ?? []);
  return uses.filter((name) => !STANDARD_PATHS.includes(name) && detail.includes(`\`${name}\``));
}

/** Why a build may have failed through no fault of the code: it needs a crate, or an edition, that is not here. */
async function excuseFor(problem: BuildProblem, project: Project, declared: string[], edition?: string) {
  const { main, sources, machine } = project;
  const isUsed = (name: string): boolean =>
    sources.every(({ stem, code }) => stem !== name && !code.includes(`mod ${name}`)) &&
    sources.some(({ code }) => new RegExp(`(?<![\\w:])${name}::|\\b(?:use|crate) ${name}\\b`).test(code));
  const crate = [...declared, ...WELL_KNOWN_CRATES].find(isUsed);
  if (crate !== undefined) return lacksPackage(crate, problem);
  // The error for what is stable only in a newer Rust.
  if (problem.detail.includes('error[E0658]'))
    return needsPerson('it uses a feature that the Rust of this machine lacks', problem.detail);
  if (edition === undefined) return undefined;
  return trySample(main.language, { standard: edition }, machine).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    return needsPerson(`it is in Rust ${visible(edition)}, which this machine cannot build`, problem.detail);
  });
}

/** A build that fails for how the package was handed in says nothing of its code. */
function packagingFault({ detail }: BuildProblem, { sources }: Project, isPackage: boolean): BuildProblem | undefined {
  if (isPackage && /^error: /m.test(detail) && !/\.rs:\d/.test(detail))
    return needsPerson('its Cargo.toml does not fit the files that were handed in', detail);
  const hasLibrary = sources.some(({ path }) => /(?:^|\/)src\/lib\.rs$/.test(path));
  return !isPackage && hasLibrary && /E043[23]/.test(detail)
    ? needsPerson('it has a library, but no Cargo.toml to name it', detail)
    : undefined;
}

export const RUST: Adapter = {
  couldBeMain: ({ code, name }) => name !== 'build.rs' && /\bfn\s+main\s*\(/.test(code),
  // A package's library is used by the package's name, and a folder's mod.rs by the folder's.
  uses: (user, other) => /^(?:lib|mod)$/.test(other.stem) || (!RUST.couldBeMain(other) && PLAIN.uses(user, other)),

  async commandsFor(project) {
    const { main, files, machine } = project;
    const rustc = await plainCommands(project);
    // rustc links with the C compiler.
    const plain = { ...rustc, tools: [...rustc.tools, ...(await toolsBehind([], machine))] };
    const manifest = nearestFile('Cargo.toml', main, files);
    const { text, crates } = withoutDownloads(manifest ? decodeText(manifest.content) : '');
    const isPackage = manifest && /^\s*\[package\]/m.test(text);
    const commands = isPackage ? await cargoCommands(project, plain, manifest, text) : plain;
    const edition = /^\s*edition\s*=\s*["'](\d+)/m.exec(text)?.[1];
    return {
      ...commands,
      async build(sources) {
        const built = await commands.build!(sources);
        if (!('problem' in built) || built.problem.verdict !== 'build-error') return built;
        // A file that comes without its Cargo.toml does not say its edition, and `cargo new` takes the latest.
        if (!manifest && project.choices.standard === undefined && /\b2024\b/.test(built.problem.detail)) {
          const again = await (await plainCommands(project, { standard: '2024' })).build!(sources);
          if ('files' in again) return again;
        }
        const needed = manifest ? crates : undeclaredCrates(built.problem, project);
        const excuse = await excuseFor(built.problem, project, needed, edition);
        return { problem: excuse ?? packagingFault(built.problem, project, Boolean(isPackage)) ?? built.problem };
      },
    };
  },
};
