import { availableParallelism } from 'node:os';
import type { Cache } from '../execution/cache';
import type { Machine } from '../execution/machine';
import type { Layout } from '../submissions/layouts';
import type { Submission } from '../submissions/submission';
import type { RunContext } from './assignment';

export interface RunContextOptions {
  exec?: string;
  submission?: string;
  class?: string;
  layout?: Layout;
  reportDir?: string;
  jobs?: number;
  sandbox?: boolean;
  sandboxAllow?: readonly string[];
  cache?: boolean;
  isOwnWork?: boolean;
  isHosted?: boolean;
  onWarning?: (message: string) => void;
}

/** `secrets` gives the suite's folders, which students' code must not see. The class and the reports are added to them. */
export function openRunContext(
  options: RunContextOptions,
  secrets: () => string[],
): RunContext & { close(): Promise<void> } {
  const { exec, onWarning: warn = () => undefined } = options;
  const work = options.class ?? options.submission;
  let cache: Promise<Cache> | undefined;
  let machine: Promise<Machine> | undefined;

  async function openCache(): Promise<Cache> {
    const { Cache, defaultCacheFolder } = await import('../execution/cache');
    return new Cache(options.cache === false ? undefined : defaultCacheFolder(), warn);
  }

  async function openMachine(): Promise<Machine> {
    const [{ Machine }, { Slots }] = await Promise.all([
      import('../execution/machine'),
      import('../execution/process/pool'),
    ]);
    const isOwnCommand = work === undefined && exec !== undefined;
    return Machine.open({
      sandbox: isOwnCommand || options.sandbox === false ? 'off' : options.class === undefined ? 'wanted' : 'required',
      isOwnWork: options.isOwnWork,
      isHosted: options.isHosted,
      allowed: [...(options.sandboxAllow ?? [])],
      secrets: [secrets(), work ?? [], options.reportDir ?? []].flat(),
      cache: await runContext.cache(),
      slots: new Slots(options.jobs ?? availableParallelism()),
      warn,
    });
  }

  async function wholeClass(): Promise<Submission[]> {
    if (options.class === undefined) return [];
    const { findSubmissions } = await import('../submissions/class');
    const ignore = [secrets(), options.reportDir ?? []].flat();
    return (await findSubmissions(options.class, { layout: options.layout, ignore })).submissions;
  }

  const runContext = {
    exec,
    warn,
    hasSubmissions: work !== undefined,
    isClass: options.class !== undefined,
    wholeClass,
    cache: () => (cache ??= openCache()),
    machine: () => (machine ??= openMachine()),
    close: async () => (await machine?.catch(() => undefined))?.close(),
  };
  return runContext;
}
