import { under } from '../submissions/support';
import { CASES, gradeClass } from '../execution/languages/support';
import { project } from '../support/project';
import { describeWith } from '../support/tools';

const shell = (answer) => `read n\necho $((${answer}))\n`;
const suiteWith = (languages) => ({ ...CASES, 'suite.json': { languages } });
const ODD_NAME = `-it's "$(echo 0)" {input} {files};.dash`;

describeWith('python3', 'bubblewrap')("a language of the suite's own", () => {
  test('has candidates like any other, beside the built-in ones', () => {
    const { marks, helper } = gradeClass(
      {
        helper: { 'lab/twice.dash': `\ufeff. ./util.dash\n${shell('K * n')}`, 'lab/util.dash': 'K=2' },
        known: { 'twice.RB': shell('n + 1') },
        two: { 'v1.dash': shell('n + 1'), 'v2.dash': shell('2 * n') },
        python: { 'twice.py': 'print(2 * int(input()))' },
      },
      suiteWith({ shell: { endings: ['.dash', 'rb'], run: 'sh {main}' } }),
    );
    expect(marks).toEqual({ helper: 2, known: 1, two: 'none', python: 2 });
    expect(helper.commands).toEqual({ language: 'shell', run: 'sh twice.dash' });
  });

  test('is built from all its files, as one program', () => {
    const { marks } = gradeClass(
      { parts: { 'a b.part': 'K=2\n', 'c.part': shell('K * n - n + 1') }, broken: { 'a.part': 'if' } },
      suiteWith({ parts: { endings: ['part'], build: 'cat {files} > all && sh -n all', run: 'sh all' } }),
    );
    expect(marks).toEqual({ parts: 1, broken: 0 });
  });

  test.each(['sh {main}', 'sh "{main}" | cat', `sh -c 'sh {files}'`, `sh -c "sh '{main}'" | cat`])(
    "takes a file's name as text in %s",
    (run) => {
      const suite = suiteWith({ shell: { endings: ['dash'], run } });
      expect(gradeClass({ ann: { [ODD_NAME]: shell('2 * n') } }, suite).marks).toEqual({ ann: 2 });
    },
  );

  test('gets no mark, and not 0, from calls', () => {
    const languages = { shell: { endings: ['dash'], run: 'sh {main}' } };
    const suite = { 'suite.json': { languages, cases: { a: { call: 'twice(1)', output: '2\n' } } } };
    const { marks } = gradeClass({ alone: { 'a.dash': 'a' }, beside: { 'a.dash': 'a', 'plot.py': 'print(1)' } }, suite);
    expect(marks).toEqual({ alone: 'none', beside: 'none' });
  });

  test('is for that suite alone', () => {
    const folder = project({
      ...under('cases/a/', suiteWith({ other: { endings: ['py'], run: 'echo 2' } })),
      ...under('cases/b/', CASES),
      ...under('cases/c/', suiteWith({ other: { endings: ['py'], run: 'echo 8' } })),
      'ann/twice.py': 'print(2 * int(input()))',
    });
    folder.grade(['cases', '--submission', 'ann']);
    const passes = folder.results().subjects[0].cases.map(({ verdict }) => verdict === 'pass');
    expect(passes).toEqual([true, false, true, true, false, true]);
  });

  test.each([
    [{ ruby: { main: 'a.rb' } }, 'needs "endings" and "run"'],
    [{ ruby: { run: 'sh {main}' } }, 'suite.json:3: to define the language "ruby", give both "endings" and "run"'],
    [{ ruby: { endings: ['rb'], run: 'sh {main}', flags: ['-w'] } }, 'put its standard and flags in those'],
    [{ a: { endings: ['rb'], run: 'sh' }, b: { endings: ['.RB'], run: 'sh' } }, 'both "a" and "b" have the ending .rb'],
    [{ ruby: { endings: ['rb'], run: 'no-such-ruby {main}' } }, 'the command "no-such-ruby" was not found'],
  ])('stops the run when it cannot work: %j', (languages, reason) => {
    const folder = project({ ...under('cases/', suiteWith(languages)), 'ann/a.rb': 'x' });
    const { code, stdout, stderr } = folder.grade(['cases', '--submission', 'ann']);
    expect([code, stdout + stderr]).toEqual([2, expect.stringContaining(reason)]);
  });
});
