import { digest } from '../files/digest';
import { finallyOrOnExit } from '../files/temporary';
import type { Cache } from './cache';
import type { Job } from './process/job';
import type { ProgramFile, Run } from '../model/program';
import { isRepeatable } from '../subjects/outcome';

const SAVE_EVERY_MS = 1000;
const SAVE_EVERY_BYTES = 4 * 1024 * 1024;

export function digestFiles(files: readonly ProgramFile[]): string {
  return digest(...files.flatMap((file) => [file.path, String(file.executable ?? false), file.content]));
}

export function keyOfJob({ argv, limits, stdin, files }: Job): string {
  return digest(JSON.stringify([argv, limits]), stdin ?? '', files?.length ? digestFiles(files) : '');
}

/** One program's results, by job. They are saved in batches, as a file for each would cost as much as the run. */
export class RunStore {
  private readonly saved: Map<string, Run>;
  private unsaved: [string, Run][] = [];
  private unsavedBytes = 0;
  private timer?: NodeJS.Timeout;
  readonly close = finallyOrOnExit(() => this.save());

  constructor(
    private readonly cache: Cache,
    private readonly programKey: string,
  ) {
    this.saved = new Map(cache.read<[string, Run][]>(programKey, 'runs').flat());
  }

  get(jobKey: string): Run | undefined {
    return this.saved.get(jobKey);
  }

  add(jobKey: string, result: Run): void {
    if (!isRepeatable(result)) return;
    const stdout = result.ending === 'exit' ? result.stdout : Buffer.alloc(0);
    this.unsaved.push([jobKey, { ...result, stdout }]);
    this.unsavedBytes += stdout.length + result.stderr.length;
    if (this.unsavedBytes > SAVE_EVERY_BYTES) this.save();
    else this.timer ??= setTimeout(() => this.save(), SAVE_EVERY_MS);
  }

  private save(): void {
    clearTimeout(this.timer);
    if (this.unsaved.length > 0) this.cache.add(this.programKey, 'runs', this.unsaved);
    [this.unsaved, this.unsavedBytes, this.timer] = [[], 0, undefined];
  }
}
