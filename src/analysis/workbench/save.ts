// Writes new cases so that they run under their suite's settings, wherever they are put.
import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { applyEdits, modify } from 'jsonc-parser';
import { InputError } from '../../errors';
import { MIB, readText } from '../../files/read';
import { cannotWrite, writeAtomically } from '../../files/write';
import { type Overrides, type Settings, settingsIn } from '../../suite/settings';
import { type CaseEntry, readSuiteFile, SUITE_FILE } from '../../suite/suite-file';
import { pathsOf } from '../../suite/teacher-paths';
import type { TestCase } from '../../suite/test-case';
import { findClash, writeCase } from '../../suite/write-case';
import { quote } from '../../text/visible';
import type { Sample } from './stock';

const CASE_FIELDS = ['args', 'compare', 'limits', 'exit', 'seed', 'checkerArgs', 'writes'] as const;

const realOf = (path: string): string => (existsSync(path) ? realpathSync.native(path) : resolve(path));

/** What a case's own entry cannot set. */
function essenceOf(folder: string): string {
  const { assignment, rules, readings, build, run, languages, submit, terminal, teacher, kattis } = settingsIn(folder);
  const takesCases = kattis?.holdsCases(join(folder, 'new.in')) !== false;
  const paths = pathsOf(teacher).map(realOf);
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

/** A folder for new cases. Make it before the search, so that one which cannot take them is refused at once. */
export class CaseFolder {
  /** By the folder that has an assignment's settings: where its new cases go. */
  private readonly places = new Map<string, string>();

  constructor(
    readonly path: string,
    homes: readonly string[],
    private readonly overrides?: Overrides,
  ) {
    const essences = homes.map(essenceOf);
    const kinds = [...new Set(essences)];
    homes.forEach((home, at) => {
      const first = essences.indexOf(essences[at]!);
      const name = `${kinds.indexOf(essences[at]!) + 1}-${basename(resolve(homes[first]!))}`;
      const folder = kinds.length === 1 || essences[at] === essenceOf(path) ? path : join(path, name);
      this.places.set(home, folder);
      if (essenceOf(folder) === essences[at] || !readSuiteFile(folder)) return;
      const reason = `its settings are not those of ${quote(home)}, so new cases would be judged otherwise there; choose another folder`;
      throw new InputError(join(folder, SUITE_FILE), undefined, reason);
    });
  }

  /** Saves under the first of NAME, NAME-2 and so on that is free or holds the case already. Gives its input's path. */
  save({ stock, draft, testCase, note }: Sample, name: string): string {
    const folder = this.places.get(stock.home)!;
    if (essenceOf(folder) !== essenceOf(stock.home)) this.borrowSettings(folder, stock.home);
    const entry =
      stock.home === this.path && stock.inputs.isAimed ? {} : entryFor(testCase, settingsIn(folder, this.overrides));
    const entries = readSuiteFile(folder)?.value.cases ?? {};
    for (let copy = 1; ; copy++) {
      const free = copy === 1 ? name : `${name}-${copy}`;
      const files = stock.inputs.filesOf(free, draft, testCase.expected, note);
      const input = join(folder, Object.keys(files)[0]!);
      const isTaken = existsSync(input) || Object.hasOwn(entries, free);
      if (findClash(folder, files) || (isTaken && !isDeepStrictEqual({ ...entries[free] }, entry))) continue;
      writeCase(folder, files);
      if (!isTaken && Object.keys(entry).length > 0) setInSuiteFile(folder, ['cases', free], entry);
      return input;
    }
  }

  private borrowSettings(folder: string, home: string): void {
    try {
      mkdirSync(folder, { recursive: true });
    } catch (error) {
      throw cannotWrite(folder, error);
    }
    // The file is read by the path that leads to it, so a link on the way is not followed here either.
    setInSuiteFile(folder, ['like'], relative(folder, home) || '.');
  }
}
