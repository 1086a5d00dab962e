// Ways to keep students' code from secret files when there is no sandbox. docs/sandbox.md says what each protects.
import { realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { namesIn } from '../../files/read';
import type { SupervisorSetup } from './messages';
import { isInside, realPaths, type View } from './view';

const DEVICES = ['null', 'zero', 'full', 'random', 'urandom', 'tty', 'ptmx', 'pts', 'shm'].map(
  (name) => `/dev/${name}`,
);

export interface Guard {
  name: string;
  /** Whether jobs run as the user `nobody`, who cannot enter the cache. */
  isNobody?: boolean;
  shows(path: string): boolean;
  setup(scratch: string, linked: string[]): Pick<SupervisorSetup, 'rights' | 'fence'>;
  /** A warning about a restriction of this guard that could make a correct program fail. */
  caveat?(): string | undefined;
}

/** Landlock has no deny rules, so a folder that contains a secret is replaced by its other entries. */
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

/** With the sandbox turned off: jobs keep the user's rights, except to the course's and this run's files. */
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

/** The closest that Landlock can get to the sandbox. */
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

/** Whether any user can read a file or enter a folder, going by its permissions and those of its parents. */
export function isOpenToAll(path: string): boolean {
  const status = statSync(path);
  if ((status.mode & (status.isDirectory() ? 0o001 : 0o004)) === 0) return false;
  return path === '/' || isOpenToAll(dirname(path));
}

/** For root without Landlock. It protects only the secrets that other users cannot read. */
export const AS_NOBODY: Guard = {
  name: 'nobody',
  isNobody: true,
  shows: (path) => isOpenToAll(realpathSync(path)),
  setup: () => ({ rights: 'nobody' }),
};

/** Landlock alone leaves root's files open to a change of their permissions, and `nobody` alone keeps the network. */
export function nobodyInLandlock(view: View): Guard {
  const landlock = strictLandlock(view);
  return {
    ...landlock,
    name: 'nobody in landlock',
    isNobody: true,
    shows: (path) => landlock.shows(path) && AS_NOBODY.shows(path),
    setup: (scratch, linked) => ({ ...landlock.setup(scratch, linked), rights: 'nobody' }),
  };
}
