// Writes new cases so that they run under their suite's settings, wherever they are put.
import { applyEdits, modify } from 'jsonc-parser';
import { existsSync, mkdirSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../errors';
import { realPathOf } from '../../files/paths';
import { MIB, readText } from '../../files/read';
import { cannotWrite, writeAtomically } from '../../files/write';
import { type Overrides, type Settings, settingsIn } from '../../suite/settings';
import { type CaseEntry, readSuiteFile, SUITE_FILE } from '../../suite/suite-file';
import { pathsOf } from '../../suite/teacher-paths';
import type { TestCase } from '../../suite/test-case';
import { findClash, writeCase } from '../../suite/write-case';
import { quote } from '../../text/visible';
import type { GeneratedCase } from './corpus';

const CASE_FIELDS = ['args', 'compare', 'limits', 'exit', 'seed', 'checkerArgs', 'writes'] as const;

/** The settings that a case's entry in suite.json cannot override, as a key for comparing folders. */
function settingsKeyOf(folder: string): string {
  const { assignment, rules, readings, build, run, languages, submit, terminal, teacher, kattis } = settingsIn(folder);
  const takesCases = kattis?.holdsCases(join(folder, 'new.in')) !== false;
  const paths = pathsOf(teacher).map(realPathOf);
  return JSON.stringify([assignment, rules, readings, build, run, languages, submit, terminal, paths, takesCases]);
}

function entryFor({ settings, dataFiles }: TestCase, inherited: Settings): CaseEntry {
  const differing = CASE_FIELDS.filter((field) => JSON.stringify(settings[field]) !== JSON.stringify(inherited[field]));
  const entry = {
    ...Object.fromEntries(differing.map((field) => [field, settings[field] ?? (field === 'args' ? [] : undefined)])),
    files: dataFiles && Object.fromEntries(dataFiles.map(({ path, content }) => [path, content.toString()])),
    hidden: (settings.hidden && !inherited.hidden) || undefined,
  };
  return JSON.parse(JSON.stringify(entry)) as CaseEntry;
}

function setInSuiteFile(folder: string, path: string[], value: unknown): void {
  const file = join(folder, SUITE_FILE);
  const text = existsSync(file) ? readText(file, MIB) : '{}\n';
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  writeAtomically(file, applyEdits(text, modify(text, path, value, { formattingOptions })));
}

/**
 * A folder for new cases. Construct it before the search, so that a folder with conflicting settings is refused at
 * once.
 */
export class NewCaseFolder {
  /** Where new cases go, keyed by the folder that has their assignment's settings. */
  private readonly places = new Map<string, string>();

  constructor(
    readonly path: string,
    settingsFolders: readonly string[],
    private readonly overrides?: Overrides,
  ) {
    const keys = settingsFolders.map(settingsKeyOf);
    const distinctKeys = [...new Set(keys)];
    settingsFolders.forEach((settingsFolder, at) => {
      const first = keys.indexOf(keys[at]!);
      const name = `${distinctKeys.indexOf(keys[at]!) + 1}-${basename(resolve(settingsFolders[first]!))}`;
      const folder = distinctKeys.length === 1 || keys[at] === settingsKeyOf(path) ? path : join(path, name);
      this.places.set(settingsFolder, folder);
      if (settingsKeyOf(folder) === keys[at] || !readSuiteFile(folder)) return;
      const reason = `its settings are not those of ${quote(settingsFolder)}, so new cases would be judged otherwise there; choose another folder`;
      throw new InputError(join(folder, SUITE_FILE), undefined, reason);
    });
  }

  /**
   * Saves under the first of NAME, NAME-2 and so on that is free or already holds this case. Returns the input's path.
   */
  save({ corpus, input, testCase, note }: GeneratedCase, name: string): string {
    const folder = this.places.get(corpus.settingsFolder)!;
    if (settingsKeyOf(folder) !== settingsKeyOf(corpus.settingsFolder))
      this.borrowSettings(folder, corpus.settingsFolder);
    const entry =
      corpus.settingsFolder === this.path && corpus.inputs.isDirected
        ? {}
        : entryFor(testCase, settingsIn(folder, this.overrides));
    const entries = readSuiteFile(folder)?.value.cases ?? {};
    for (let copy = 1; ; copy++) {
      const free = copy === 1 ? name : `${name}-${copy}`;
      const files = corpus.inputs.filesOf(free, input, testCase.expected, note);
      const inputFile = join(folder, Object.keys(files)[0]!);
      const isTaken = existsSync(inputFile) || Object.hasOwn(entries, free);
      if (findClash(folder, files) || (isTaken && !isDeepStrictEqual({ ...entries[free] }, entry))) continue;
      writeCase(folder, files);
      if (!isTaken && Object.keys(entry).length > 0) setInSuiteFile(folder, ['cases', free], entry);
      return inputFile;
    }
  }

  private borrowSettings(folder: string, settingsFolder: string): void {
    try {
      mkdirSync(folder, { recursive: true });
    } catch (error) {
      throw cannotWrite(folder, error);
    }
    // `like` is resolved without following symbolic links, so the relative path is worked out without following them
    // too.
    setInSuiteFile(folder, ['like'], relative(folder, settingsFolder) || '.');
  }
}
