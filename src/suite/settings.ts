import { existsSync, lstatSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { InputError, UserError } from '../errors';
import { parseJson } from '../files/json';
import { MIB, readText } from '../files/read';
import type { DragonRules } from '../games/dragon/rules';
import { type Readings, rulesFor } from '../games/dragon/variants/readings';
import type { Comparison } from '../checkers/compare';
import { quote } from '../text/visible';

/** Seconds and MiB. */
export interface LimitSettings {
  time?: number;
  wall?: number;
  memory?: number;
  output?: number;
  processes?: number;
}

export interface SourceRules {
  includes?: boolean | Record<string, string[]>;
  noGlobals?: boolean;
}

interface SuiteFile {
  root?: boolean;
  compare?: Comparison;
  limits?: LimitSettings;
  marks?: Record<string, number>;
  hidden?: boolean;
  frozen?: boolean;
  rules?: SourceRules;
  readings?: Readings;
  build?: string;
  run?: string;
}

export interface Settings {
  compare: Comparison;
  limits: LimitSettings;
  /** By absolute folder. */
  marks: ReadonlyMap<string, number>;
  hidden: boolean;
  frozen: boolean;
  sourceRules: SourceRules;
  readings: Readings;
  dragonRules: DragonRules;
  build?: string;
  run?: string;
  /** What is wrong with a suite.json that applies here. It breaks every case below it. */
  fault?: string;
}

/** From the command line; these beat every suite.json. */
export interface Overrides {
  compare?: Comparison;
  limits?: LimitSettings;
}

function readMarks(file: string, suite: ReturnType<typeof parseJson<SuiteFile>>): [string, number][] {
  const home = resolve(dirname(file));
  return Object.entries(suite.value.marks ?? {}).map(([name, marks]) => {
    const folder = resolve(home, name);
    const isBelow = relative(home, folder).split(sep)[0] !== '..';
    if (isBelow && existsSync(folder) && statSync(folder).isDirectory()) return [folder, marks];
    throw suite.errorAt(['marks', name], `marks are given to ${quote(name)}, which is not a folder below this one`);
  });
}

/** Finds the settings of each folder, from its own suite.json and those above it. */
export class SettingsReader {
  private readonly byFolder = new Map<string, Settings>();
  private readonly defaults: Settings;
  private readonly overrides: Overrides;

  constructor({ compare, limits = {} }: Overrides = {}) {
    const given = Object.entries(limits).filter(([, value]) => value !== undefined);
    this.overrides = { compare, limits: Object.fromEntries(given) };
    this.defaults = {
      compare: compare ?? 'lines',
      limits: { ...this.overrides.limits },
      marks: new Map(),
      hidden: false,
      frozen: false,
      sourceRules: {},
      readings: {},
      dragonRules: rulesFor({}),
    };
  }

  of(folder: string): Settings {
    const absolute = resolve(folder);
    let settings = this.byFolder.get(absolute);
    if (!settings) this.byFolder.set(absolute, (settings = this.read(folder)));
    return settings;
  }

  private above(folder: string): Settings {
    const isTop = resolve(folder, '..') === resolve(folder) || existsSync(join(folder, '.git'));
    return isTop ? this.defaults : this.of(join(folder, '..'));
  }

  private read(folder: string): Settings {
    const file = join(folder, 'suite.json');
    if (!existsSync(folder) || !isPresent(file)) return this.above(folder);
    try {
      const suite = parseJson<SuiteFile>(file, readText(file, MIB), 'suite');
      const own = suite.value;
      const inherited = own.root ? this.defaults : this.above(folder);
      const readings = { ...inherited.readings, ...own.readings };
      return {
        compare: this.overrides.compare ?? own.compare ?? inherited.compare,
        limits: { ...inherited.limits, ...own.limits, ...this.overrides.limits },
        marks: new Map([...inherited.marks, ...readMarks(file, suite)]),
        hidden: own.hidden ?? inherited.hidden,
        frozen: own.frozen ?? inherited.frozen,
        sourceRules: { ...inherited.sourceRules, ...own.rules },
        readings,
        dragonRules: rulesFor(readings),
        build: own.build ?? inherited.build,
        run: own.run ?? inherited.run,
        fault: inherited.fault,
      };
    } catch (error) {
      if (error instanceof InputError) return { ...this.above(folder), fault: error.message };
      throw error;
    }
  }
}

/** A link that leads nowhere is present too: it must be reported, not passed over. */
function isPresent(file: string): boolean {
  try {
    return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

/** The settings of one folder, for a command that works there. A faulty suite.json stops it. */
export function settingsIn(folder: string, overrides?: Overrides): Settings {
  const settings = new SettingsReader(overrides).of(folder);
  if (settings.fault !== undefined) throw new UserError(settings.fault);
  return settings;
}
