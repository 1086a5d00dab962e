import { project } from '../support/project';
import { describeWith } from '../support/tools';

const RIGHT = 'read a b; echo $((a + b))';

function gradeClass(settings, students, ...args) {
  const work = Object.entries(students).map(([name, code]) => [
    `class/${name}/sum.sh`,
    `# ${name.replace(/-copy\d/, '')}\n${code}\n`,
  ]);
  const folder = project({
    'cases/a.in': '1 2',
    'cases/a.out': '3',
    'cases/suite.json': { run: 'sh sum.sh', ...settings },
    ...Object.fromEntries(work),
  });
  return { ...folder.grade(['cases', '--class', 'class', ...args]), hasUpload: folder.has('reports/gradebook.csv') };
}

describeWith('bubblewrap')('three students with different code who all fail with one error', () => {
  const three = { ann: RIGHT, bo: RIGHT, cy: RIGHT };

  test.each([
    [{ run: 'sh driver.sh sum.sh' }, 'driver.sh'],
    [{ run: 'sh sum.sh > answer.txt' }, 'nothing is printed'],
    [{ build: 'cp helper.inc both.inc' }, 'helper.inc'],
    [{ submit: ['sum.sh', 'extra.h'] }, 'no extra.h'],
    [{ cases: { more: { build: 'cp typo.inc x', output: '' } } }, 'fail more, and any case built like it,'],
  ])('stop the run: %j', (settings, said) => {
    expect(gradeClass(settings, three)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(said),
      hasUpload: false,
    });
  });

  const crash = 'exit 3';
  test.each([
    ['another passes', { ann: crash, bo: crash, cy: crash, di: RIGHT }],
    ['they are only two', { ann: crash, bo: crash }],
    ['their code is the same', { 'ann-copy1': crash, 'ann-copy2': crash, 'ann-copy3': crash }],
    ['their errors differ', { ann: crash, bo: 'echo 4', cy: 'echo lost >&2; exit 1' }],
  ])('are marked when %s', (_, students) =>
    expect(gradeClass({}, students)).toMatchObject({ code: 0, hasUpload: true }),
  );

  test('are marked with --allow-all-failing', () =>
    expect(gradeClass({}, { ann: crash, bo: crash, cy: crash }, '--allow-all-failing')).toMatchObject({
      code: 0,
      hasUpload: true,
    }));
});
