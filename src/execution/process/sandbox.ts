import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { delimiter, dirname, resolve } from 'node:path';
import { MIB } from '../../files/read';
import type { RunnerOptions } from './job';
import { jobEnvironment } from './programs';

const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/nix/store'];
/** What the loader, Debian's command links and Java need of /etc. */
const SYSTEM_SETTINGS = /^(?:ld\.so\..*|ld-musl.*|alternatives|java.*)$/;
const SCRATCH = '/tmp';

const isInside = (path: string, folder: string): boolean => `${path}/`.startsWith(`${folder.replace(/\/$/, '')}/`);

const realPaths = (paths: Iterable<string>): string[] => [
  ...new Set([...paths].filter((path) => existsSync(path)).map((path) => realpathSync(path))),
];

export interface SandboxView {
  /** Shown read-only, beside the system's own folders. */
  allowed: string[];
  /** Shown to builds alone. */
  compiler: string[];
  /** Covered wherever they lie inside something that is shown. */
  secrets: string[];
}

/** bubblewrap's command line. The sandbox starts empty, and holds only what is listed here. */
export class Sandbox {
  readonly environment: NodeJS.ProcessEnv;
  private readonly shown: string[];
  private readonly mounts: { build: string[]; run: string[] };

  constructor(
    private readonly bubblewrap: string,
    view: SandboxView,
  ) {
    const settings = readdirSync('/etc').flatMap((name) => (SYSTEM_SETTINGS.test(name) ? [`/etc/${name}`] : []));
    const shown = [...SYSTEM_FOLDERS, ...settings, ...view.allowed.map((path) => resolve(path))].filter(existsSync);
    const secrets = realPaths(view.secrets);
    const compiler = view.compiler.filter((path) => !shown.some((folder) => isInside(path, folder)));
    this.mounts = { run: mountsFor(shown, secrets), build: mountsFor([...shown, ...compiler], secrets) };
    this.shown = [...shown, ...compiler];
    const searched = [...(process.env.PATH ?? '').split(delimiter), '/usr/bin', '/bin'];
    const PATH = searched.filter((path) => this.shown.some((folder) => isInside(path, folder)));
    this.environment = { ...jobEnvironment(SCRATCH), LD_LIBRARY_PATH: undefined, PATH: [...new Set(PATH)].join(':') };
  }

  shows(path: string): boolean {
    return [path, realpathSync(path)].every((each) => this.shown.some((folder) => isInside(each, folder)));
  }

  command(supervisor: string, { scratchMib = 1, shared, isBuild }: RunnerOptions): string[] {
    // Root keeps just enough power to become nobody, which is the supervisor's first act.
    const identity =
      process.getuid?.() === 0 ? ['--cap-add', 'CAP_SETUID', '--cap-add', 'CAP_SETGID'] : ['--unshare-user'];
    return [
      this.bubblewrap,
      ...['--unshare-pid', '--unshare-net', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
      ...['--as-pid-1', '--new-session', '--cap-drop', 'ALL', ...identity],
      ...['--proc', '/proc', '--dev', '/dev', '--remount-ro', '/dev'],
      ...['--perms', '0777', '--size', String(scratchMib * MIB), '--tmpfs', SCRATCH],
      ...this.mounts[isBuild ? 'build' : 'run'],
      ...[
        '--dir',
        '/grade',
        '--ro-bind',
        supervisor,
        '/grade/supervisor',
        ...(shared ? ['--ro-bind', shared, '/grade/shared'] : []),
      ],
      ...['--remount-ro', '/', '--chdir', '/'],
      ...['/grade/supervisor', 'sandboxed', SCRATCH, shared ? '/grade/shared' : ''],
    ];
  }
}

function mountsFor(shown: string[], secrets: string[]): string[] {
  const isLink = (path: string): boolean => SYSTEM_FOLDERS.includes(path) && lstatSync(path).isSymbolicLink();
  const bound = [...new Set(shown)].filter((path) => !isLink(path));
  const exposed = bound.flatMap((path) => {
    const real = realpathSync(path);
    return secrets.filter((secret) => isInside(secret, real)).map((secret) => path + secret.slice(real.length));
  });
  const covered = [...new Set(exposed)].filter(
    (path) => !exposed.some((other) => other !== path && isInside(path, other)),
  );
  const isFolder = (path: string): boolean => statSync(path).isDirectory();
  const steps = [
    ...shown.filter(isLink).map((path) => ['--symlink', readlinkSync(path), path]),
    // Left to itself, bubblewrap makes parent folders that only root can enter.
    ...bound.map((path) => ['--dir', dirname(path), '--ro-bind', path, path]),
    ...covered.map((path) => (isFolder(path) ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path])),
  ];
  // Outer folders come first, so that a compiler inside a covered home folder still shows.
  steps.sort((a, b) => a.at(-1)!.length - b.at(-1)!.length);
  return [...steps, ...covered.filter(isFolder).map((path) => ['--remount-ro', path])].flat();
}
