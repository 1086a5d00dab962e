import { grade } from '../../../src';
import { languageOf, LANGUAGES } from '../../../src/languages/table';
import { project } from '../../support/project';
import { describeWith } from '../../support/tools';

test.each([
  ['a.c', 'c'],
  ['a.C', 'c++'],
  ['a.h', 'c'],
  ['src/A.CPP', 'c++'],
  ['a.b/Sum.PY', 'python'],
  ['sub/GNUmakefile', 'make'],
  ['a.py/notes', undefined],
  ['a.rb', undefined],
])('%s is in %s', (path, name) => expect(languageOf(path)?.name).toBe(name));

describeWith('gcc', 'bubblewrap')('a new row with no grammar and no adapter', () => {
  const rows = [
    {
      name: 'shell',
      title: 'Shell',
      endings: ['dash'],
      tools: { sh: ['sh'] },
      run: 'sh {flags} {main}',
      sample: { 'a.dash': '' },
    },
    {
      name: 'preprocessed',
      title: 'Preprocessed C',
      endings: ['i'],
      tools: { gcc: ['gcc'] },
      build: 'gcc {flags} -o {program} {files}',
      run: './{program}',
      sample: { 'a.i': 'int main() {}' },
    },
  ];
  beforeAll(() => LANGUAGES.push(...rows));
  afterAll(() => LANGUAGES.splice(-rows.length));

  test('grades a class, and takes settings from suite.json', async () => {
    const { path } = project({
      'cases/suite.json': { languages: { shell: { flags: ['-e'] } } },
      'cases/a.in': '1 2\n',
      'cases/a.out': '3\n',
      'class/ann/sum.dash': '. ./add.dash\nread a b; add $a $b',
      'class/ann/add.dash': 'add() { echo $(($1 + $2)); }',
      'class/bo/sum.dash': 'echo 4',
      'class/cy/sum.i': 'int puts(const char *); int main() { puts("3"); }',
      'class/di/sum.i': 'int main() { return x; }',
    });
    const { subjects } = await grade({ paths: [path('cases')], class: path('class'), cache: false });
    expect(subjects.map(({ cases }) => cases[0].verdict)).toEqual(['pass', 'wrong-output', 'pass', 'build-error']);
    expect([subjects[0].commands, subjects[2].commands]).toEqual([
      { language: 'Shell', run: 'sh -e sum.dash' },
      { language: 'Preprocessed C', build: 'gcc -o program sum.i', run: './program' },
    ]);
  });
});
