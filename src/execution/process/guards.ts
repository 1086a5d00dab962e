// What keeps students' code from secrets where there is no sandbox. docs/sandbox.md says what each way holds.
import { realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { namesIn } from '../../files/read';
import type { Setup } from './messages';
import { isInside, realPaths, type View } from './view';

const DEVICES = ['null', 'zero', 'full', 'random', 'urandom', 'tty', 'ptmx', 'pts', 'shm'].map(
  (name) => `/dev/${name}`,
);

export interface Guard {
  name: string;
  shows(path: string): boolean;
  setup(scratch: string, linked: string[]): Pick<Setup, 'rights' | 'fence'>;
  /** What a job cannot do that it could in a shell, and that is no fault of its own. */
  caveat?(): string | undefined;
}

/** Landlock can only allow, so a folder that holds a secret is allowed as each of its other entries. */
function around(path: string, secrets: string[]): string[] {
  const inside = secrets.filter((secret) => secret !== '/' && isInside(secret, path));
  if (inside.length === 0) return [path];
  return inside.includes(path) ? [] : namesIn(path).flatMap((name) => around(join(path, name), inside));
}

const allAround = (paths: string[], secrets: string[]): string[] =>
  realPaths(paths).flatMap((path) => around(path, secrets));

function isOpen(path: string, shown: string[], secrets: string[]): boolean {
  const real = realpathSync(path);
  const depth = (folders: string[]): number =>
    Math.max(0, ...folders.map((each) => (isInside(real, each) ? each.length : 0)));
  return depth(secrets.filter((secret) => secret !== '/')) < depth(realPaths(['/', ...shown]));
}

function closedTmp(secrets: string[]): string | undefined {
  const secret = secrets.find((each) => isInside(each, '/tmp'));
  return secret && `programs cannot use new files in /tmp itself, as it holds ${secret}; move that if they need to`;
}

export const NO_GUARD: Guard = { name: 'open', shows: () => true, setup: () => ({ rights: 'kept' }) };

/** For a user who has turned the sandbox off: all their rights, but for the secrets of the course and of this run. */
export function lightLandlock(view: View): Guard {
  const secrets = (): string[] => [...view.kinds.course, ...view.kinds.ours()];
  return {
    name: 'light landlock',
    shows: (path) => isOpen(path, view.shown, secrets()),
    setup: (scratch, linked) => ({
      rights: 'kept',
      fence: {
        cutsNetwork: false,
        readable: [scratch, ...allAround(['/', ...view.shown, ...linked], secrets())],
        writable: [scratch, ...allAround(['/'], view.kinds.ours())],
      },
    }),
    caveat: () => closedTmp(secrets()),
  };
}

/** As near to the sandbox as Landlock gets. */
export function strictLandlock(view: View): Guard {
  return {
    name: 'strict landlock',
    shows: (path) => isOpen(path, view.shown, view.secrets),
    setup: (scratch, linked) => ({
      rights: 'no-capabilities',
      fence: {
        cutsNetwork: true,
        // Root could read a whole disk through /dev.
        readable: [scratch, ...allAround(['/', ...DEVICES, ...view.shown, ...linked], [...view.secrets, '/dev'])],
        writable: [scratch, ...allAround(DEVICES, view.secrets), ...(closedTmp(view.secrets) ? [] : ['/tmp'])],
      },
    }),
    caveat: () => closedTmp(view.secrets),
  };
}

/** Whether a user with no rights of their own can get as far as a file or folder. */
export function isOpenToAll(path: string): boolean {
  const status = statSync(path);
  if ((status.mode & (status.isDirectory() ? 0o001 : 0o004)) === 0) return false;
  return path === '/' || isOpenToAll(dirname(path));
}

/** For root without Landlock. It holds only for the secrets that are closed to other users. */
export const AS_NOBODY: Guard = {
  name: 'nobody',
  shows: (path) => isOpenToAll(realpathSync(path)),
  setup: () => ({ rights: 'nobody' }),
};
