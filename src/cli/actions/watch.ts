// `--watch`. The files are polled, which works with every editor's way of saving, and on shared and network folders.
import { lstatSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../errors';
import { namesIn } from '../../files/read';
import { changesSince } from '../../marks/baseline';
import type { Results } from '../../model/results';
import { describeChange } from '../../reports/mark-text';
import { inform } from '../../text/console';
import { someOf } from '../../text/words';

const POLL_MS = 200;
const MOST_FILES = 5000;
/** What editors and tools keep beside the work. */
const NOT_WORK = /^(?:\.|#|node_modules$|__pycache__$|venv$)|(?:~|\.sw[a-p]|\.tmp)$/;

type Snapshot = Map<string, string>;

function snapshotOf(submission: string, ignored: string): Snapshot {
  const snapshot: Snapshot = new Map();
  const paths = [submission];
  for (let path = paths.pop(); path !== undefined && snapshot.size < MOST_FILES; path = paths.pop()) {
    // A file may vanish between the listing and this.
    const status = lstatSync(path, { throwIfNoEntry: false });
    const names =
      status?.isFile() || resolve(path) === resolve(ignored)
        ? []
        : path === submission || status?.isDirectory()
          ? namesIn(path)
          : [];
    if (status?.isFile())
      snapshot.set(relative(submission, path) || basename(path), `${status.size} ${status.mtimeMs} ${status.ino}`);
    for (const name of names) if (!NOT_WORK.test(name)) paths.push(join(path, name));
  }
  return snapshot;
}

function changedBetween(before: Snapshot, after: Snapshot): string[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => before.get(path) !== after.get(path))
    .sort();
}

/** Waits for a change, and then for the files to hold still, as a save may take several writes. */
async function nextSave(seen: Snapshot, look: () => Snapshot): Promise<Snapshot> {
  for (let last = seen; ;) {
    await sleep(POLL_MS);
    const now = look();
    if (changedBetween(last, now).length === 0 && changedBetween(seen, now).length > 0) return now;
    last = now;
  }
}

function tellChanges(before: Results, after: Results): void {
  const [change] = changesSince(before, after);
  inform(
    change
      ? `Since the last save: ${describeChange({ ...change, name: 'the mark' })}`
      : 'Since the last save: the same cases pass.',
  );
}

/** Grades now and at each save, until the user ends it. Only a fault in the first run stops it. `ignored` is a folder of ours. */
export async function watchSubmission(
  submission: string,
  ignored: string,
  gradeOnce: () => Promise<Results>,
): Promise<never> {
  const look = (): Snapshot => snapshotOf(submission, ignored);
  let seen = look();
  let last = await gradeOnce();
  for (;;) {
    inform(`Watching ${submission}. Save a file to grade it again; Ctrl-C ends this.`);
    const saved = await nextSave(seen, look);
    if (process.stdout.isTTY) process.stdout.write('\x1b[2J\x1b[H');
    inform(`Changed: ${someOf(changedBetween(seen, saved))}`);
    seen = saved;
    try {
      const results = await gradeOnce();
      tellChanges(last, results);
      last = results;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      inform(`error: ${error.message}`);
    }
  }
}
