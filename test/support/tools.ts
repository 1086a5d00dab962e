import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const succeeds = (command, ...args) => spawnSync(command, args, { stdio: 'ignore' }).status === 0;

const PROBES = {
  gcc: () => succeeds('gcc', '--version'),
  'g++': () => succeeds('g++', '--version'),
  bubblewrap: () => succeeds('bwrap', '--unshare-all', '--ro-bind', '/', '/', 'true'),
  landlock: () => succeeds('perl', '-e', 'exit(syscall(444, 0, 0, 1) < 2)'),
  make: () => succeeds('make', '--version'),
  cmake: () => succeeds('cmake', '--version'),
  chromium: () => succeeds('chromium', '--version'),
  script: () => succeeds('script', '--version'),
  tmux: () => succeeds('tmux', '-V'),
  javac: () => succeeds('javac', '--version'),
  pytest: () => succeeds('pytest-3', '--version'),
  junit: () => ['junit4', 'junit-jupiter-engine'].every((name) => existsSync(`/usr/share/java/${name}.jar`)),
  googletest: () => existsSync('/usr/include/gtest/gtest.h'),
  catch2: () => existsSync('/usr/include/catch2'),
  cargo: () => succeeds('cargo', '--version'),
  go: () => succeeds('go', 'version'),
  esbuild: () => succeeds('esbuild', '--version'),
  php: () => succeeds('php', '--version'),
  python3: () => succeeds('python3', '--version'),
};

export function missingTools(tools = Object.keys(PROBES)) {
  return tools.filter((tool) => !PROBES[tool]());
}

/** `describe`, or `describe.skip` when one of the tools is missing. CI refuses to start in that state. */
export function describeWith(...tools) {
  return missingTools(tools).length === 0 ? describe : describe.skip;
}
