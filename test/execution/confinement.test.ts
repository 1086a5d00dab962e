import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { findProgram } from '../../src/execution/process/programs';
import { file, LIMITS, openMachine, runAll, shell } from '../support/machines';
import { environment, GRADE, project } from '../support/project';
import { describeWith } from '../support/tools';

const TOOL_FILES = { 'tool/bin/data': 'shown', 'tool/cases/a.out': 'secret', 'cases/a.out': 'secret', other: 'other' };

/** The variables under which `bwrap` is a script. */
function withBubblewrap(script) {
  const { path, write } = project();
  write({ 'bin/bwrap': `#!/bin/sh\n${script}\n` });
  chmodSync(path('bin/bwrap'), 0o755);
  return { PATH: `${path('bin')}:${process.env.PATH}` };
}

const refusing = (complaint = 'No permissions to create new namespace') =>
  withBubblewrap(`echo "bwrap: ${complaint}" >&2; exit 1`);

const version061 = () =>
  withBubblewrap(`case " $* " in *" --size "*) echo "bwrap: Unknown option --size" >&2; exit 1;; esac
    exec ${findProgram('bwrap')} "$@"`);

/** Opens a machine for one block of tests, and gives a way to ask whether a script succeeds on it. */
function machineFor(options, variables = () => ({})) {
  const opened = {};
  beforeAll(async () => {
    const { root, path } = project(TOOL_FILES);
    chmodSync(root, 0o755);
    opened.machine = await openMachine({ ...options, secrets: [path('cases'), path('tool/cases')] }, variables());
    opened.can = async (script) => (await runAll(opened.machine, [shell(`ROOT=${root}; ${script}`)]))[0].code === 0;
    opened.path = path;
  });
  afterAll(() => opened.machine.close());
  return opened;
}

function keepsSecrets(opened) {
  test('a job reads a toolchain that is shown, but no cases, inside it or elsewhere', async () => {
    const { can, machine, path } = opened;
    machine.show([path('tool')]);
    expect([await can('cat $ROOT/tool/bin/data'), machine.shows(path('tool/bin/data'))]).toEqual([true, true]);
    expect([await can('cat $ROOT/tool/cases/a.out'), await can('cat $ROOT/cases/a.out')]).toEqual([false, false]);
    expect(await can('ln $ROOT/cases/a.out . || mv $ROOT/cases .; cat a.out || cat cases/a.out')).toBe(false);
    expect(machine.shows(path('cases/a.out'))).toBe(false);
  });

  test("a job can neither read nor change the cache or another's program", async () => {
    const { can, machine } = opened;
    const checker = `${machine.stage([file('check', 'fair')]).path}/check`;
    const cache = environment().GRADE_CACHE_DIR;
    for (const script of [
      `cat ${checker}`,
      `echo >${checker}`,
      `rm ${checker}`,
      `cat ${cache}/*/supervisor`,
      `mkdir ${cache}/x`,
    ]) {
      expect([script, await can(script)]).toEqual([script, false]);
    }
    expect(readFileSync(checker, 'utf8')).toBe('fair');
  });
}

describe.each([
  ['bubblewrap', () => ({})],
  ['a bubblewrap with no --size', version061],
])('under', (name, variables) =>
  describeWith('g++', 'bubblewrap')(name, () => {
    const opened = machineFor({}, variables);
    keepsSecrets(opened);

    test.each(['/tmp', '/dev/shm'])('%s has a size, and is emptied for the next job', async (folder) => {
      const fill = (count) =>
        shell(`for n in $(seq ${count}); do head -c 1500000 /dev/zero >${folder}/f$n || exit 1; done`);
      const runs = await runAll(opened.machine, [fill(1), fill(3), shell(`ls ${folder}/f1`)], { scratchMib: 4 });
      expect(runs.map(({ code }) => code === 0)).toEqual([true, false, false]);
    });

    test("a program's own files take none of its room", async () => {
      const options = { scratchMib: 1, program: [file('data', 'x'.repeat(3e6))] };
      expect((await runAll(opened.machine, [shell('head -c 900000 data >copy')], options))[0].code).toBe(0);
    });

    test('a job has no capabilities, and cannot write on the way to what is shown', async () => {
      expect(await opened.can('grep "^CapEff:.0*$" /proc/self/status && grep "^CapPrm:.0*$" /proc/self/status')).toBe(
        true,
      );
      expect(await opened.can('touch $ROOT/left')).toBe(false);
    });

    test('a pool that is in use sees what is shown later', async () => {
      const pool = opened.machine.sharedPool({ scratchMib: 1 });
      const look = async () => (await pool.run(shell(`cat ${opened.path('other')}`))).stdout.toString();
      const before = await look();
      opened.machine.show([opened.path('other')]);
      expect([before, await look()]).toEqual(['', 'other']);
    });

    test('the kernel itself limits processes, as a survey could be too late', async () => {
      const job = shell('grep "Max processes" /proc/self/limits', { limits: { processes: 20 } });
      const [{ out }] = await runAll(opened.machine, [job]);
      expect(out).toMatch(/ 28 +28 /);
      // A job that lowers the limit further shows that the kernel counts this user's processes at all.
      const forks = { argv: ['bash', '-c', 'ulimit -u 1; exec sh -c "/bin/true; echo forked"'], limits: LIMITS };
      expect((await runAll(opened.machine, [forks]))[0].out).toBe('');
    });
  }),
);

describeWith('g++', 'landlock')('with the sandbox turned off', () => {
  const opened = machineFor({ sandbox: 'off' });
  keepsSecrets(opened);

  test("a job has the rest of the user's rights", async () => {
    expect(await opened.can('cat $ROOT/other && touch $ROOT/new')).toBe(true);
  });
});

describeWith('g++', 'landlock')('where there are no namespaces', () => {
  const opened = machineFor({ sandbox: 'wanted' }, refusing);
  keepsSecrets(opened);

  test('the user is told why, and what holds instead', () => {
    expect(opened.machine.warnings[0]).toMatch(/No permissions[^]*Docker[^]*Landlock/);
  });

  test('a job writes only in its own folder, and cannot read what the grader holds', async () => {
    expect(await opened.can('mkdir a b && echo >a/f && mv a/f b && mktemp && echo >/dev/null')).toBe(true);
    for (const script of [
      'echo >$ROOT/other',
      'echo >$ROOT/cases/a.out',
      `cat /proc/${process.pid}/environ`,
      `cat ${GRADE}`,
    ]) {
      expect([script, await opened.can(script)]).toEqual([script, false]);
    }
  });

  test('a job cannot reach a server, on a kernel that can see to that', async () => {
    const server = createServer((socket) => socket.on('error', () => undefined).end());
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const hasConnected = await opened.can(`bash -c 'exec 3<>/dev/tcp/127.0.0.1/${server.address().port}'`);
    server.close();
    expect(hasConnected).toBe(opened.machine.abilities.landlock < 4);
  });
});

describeWith('g++')('when bubblewrap is refused', () => {
  test.each([
    ['setting up uid map: Permission denied', 'sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0'],
    ['loopback: Failed RTM_NEWADDR: Operation not permitted', 'apparmor_restrict_unprivileged_userns=0'],
    ['Unknown option --perms', '0.6.1 or later'],
  ])('"%s" comes with its remedy', (complaint, remedy) =>
    expect(openMachine({}, refusing(complaint))).rejects.toThrow(remedy),
  );
});

/** Starts a command to which the kernel seems to have no Landlock. */
const WITHOUT_LANDLOCK = `#include <linux/filter.h>
  #include <sys/prctl.h>
  #include <unistd.h>
  int main(int count, char **words) {
    struct sock_filter steps[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ, 444, 0, 1),
                                  BPF_STMT(BPF_RET, 0x50000 | 38), BPF_STMT(BPF_RET, 0x7fff0000)};
    struct sock_fprog filter = {4, steps};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, 2, &filter) || execv(words[1], words + 1);
  }`;

(process.getuid() === 0 ? describeWith('g++') : describe.skip)('as root, with neither namespaces nor Landlock', () => {
  test('a submission runs as nobody, and the user is told of cases that are open to that user', () => {
    const { root, path, write } = project({
      'cases/a.in': '',
      'cases/a.out': 'secret\n',
      'cases/suite.json': { run: 'sh go.sh' },
    });
    write({ 'mine/go.sh': `cat ${path('cases/a.out')}`, 'hide.c': WITHOUT_LANDLOCK });
    execFileSync('cc', ['hide.c', '-o', 'hide'], { cwd: root });
    chmodSync(root, 0o755);
    const args = [process.execPath, GRADE, 'cases', '--submission', 'mine', '--no-cache'];
    const grade = () => spawnSync('./hide', args, { cwd: root, env: environment(refusing()), encoding: 'utf8' });
    expect(grade()).toMatchObject({ status: 0, stderr: expect.stringContaining(`who can read ${path('cases')}`) });
    chmodSync(path('cases'), 0o750);
    expect(grade()).toMatchObject({ status: 1, stdout: expect.stringContaining('Permission denied') });
  });
});
