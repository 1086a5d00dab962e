import { strFromU8, unzipSync } from 'fflate';
import { readdirSync, readFileSync } from 'node:fs';
import { project } from '../support/project';

test('no file for students holds a word of a hidden case, however it fails', () => {
  const { grade, path, read, results } = project({
    'open/suite.json': { run: 'sh go.sh' },
    'open/a.in': '1\n',
    'open/a.out': '2\n',
    'zebra/suite.json': {
      run: 'sh go.sh',
      hidden: true,
      cases: {
        'zebra-args': { args: ['zebra'], output: 'zebra!\n', note: 'zebra' },
        'zebra-build': { build: 'echo zebra.c:1: error: zebra >&2; false', run: 'sh go.sh', output: 'zebra\n' },
        'zebra-file': { input: 'zebra\n', writes: { 'zebra.txt': 'zebra' } },
        'zebra-talk': { dialogue: [{ send: 'zebra' }, { expect: 'zebra!' }] },
      },
    },
    'class/Bo_1_assignsubmission_file/go.sh': 'read a; echo $a "$@"',
    'class/Cy_2_assignsubmission_file/go.sh': 'read a; echo $a "$@" >&2; exit 3',
    'sheet.csv':
      'Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant 1,Bo,,10,\nParticipant 2,Cy,,10,\n',
  });
  grade(['zebra', 'open', '--class', 'class', '--gradebook', 'sheet.csv', '--no-sandbox']);
  expect(results().subjects.map(({ score, maxScore }) => [score, maxScore])).toEqual([
    [0, 5],
    [0, 5],
  ]);
  const texts = [
    ...['Bo', 'Cy'].flatMap((name) => [
      read(`reports/feedback/${name}.txt`),
      read(`reports/gradescope/${name}/results.json`),
    ]),
    ...Object.values(unzipSync(readFileSync(path('reports/feedback-upload.zip')))).map((bytes) => strFromU8(bytes)),
    read('reports/gradebook-filled.csv'),
  ];
  expect(texts.map((text) => [text.includes('on 1 case'), /zebra/i.test(text)])).toEqual(Array(7).fill([true, false]));
  expect(readdirSync(path('reports/transcripts/Bo'))).toEqual(['zebra-talk.txt']);
});

test("Gradescope does not show a hidden case's failure in the marks of its all-or-nothing folder", () => {
  const { grade, read } = project({
    'cases/suite.json': {
      run: 'sh go.sh',
      allOrNothing: true,
      cases: { a: { input: '1\n', output: '1\n' }, b: { input: '2\n', output: '2\n', hidden: true } },
    },
    'class/ann/go.sh': 'cat',
    'class/bo/go.sh': 'echo 1',
  });
  grade(['cases', '--class', 'class', '--no-sandbox']);
  const [ann, bo] = ['ann', 'bo'].map((name) => JSON.parse(read(`reports/gradescope/${name}/results.json`)));
  const shown = ({ output, tests }) => [output, tests.filter(({ visibility }) => visibility === 'visible')];
  expect([ann.score, bo.score]).toEqual([2, 0]);
  expect(shown(bo)).toEqual(shown(ann));
  expect(bo.tests.at(-1)).toMatchObject({
    output: expect.stringContaining('Visible cases lose 1 '),
    visibility: 'after_published',
  });
});
