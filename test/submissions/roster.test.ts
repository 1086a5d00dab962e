import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { InputError } from '../../src/errors';
import { findSchemaFault } from '../../src/schemas/check';
import { findSubmissions } from '../../src/submissions/class';
import { matchPeople } from '../../src/submissions/match';
import { project } from '../support/project';
import { describeWith } from '../support/tools';

const person = (line, name, id, ...otherIds) => ({ line, name, id, otherIds, teams: [], aliases: [] });
const PEOPLE = [
  person(2, 'Lee, Ann', '11', '2301', 'alee'),
  person(3, 'Ho, Bo', '12', '2302', 'bh7@uni.example'),
  person(4, 'Do, Cy', '13', '11', 's-cy'),
  person(5, 'Vu, Di', '14', '2304', 's-di'),
];
const listed = (name, id, folder = name) => ({
  name,
  lms: { system: 'roster', id, name: folder, members: [{ name, id }] },
});

/** The subject that each line gets. */
function matched(...subjects) {
  const all = subjects.map((each) => (typeof each === 'string' ? { name: each } : each));
  const { matches } = matchPeople(PEOPLE, 'canvas', all);
  return Object.fromEntries([...matches].map(([{ line }, { name }]) => [line, name]));
}

describe('repositories in a gradebook', () => {
  test('match by login, by an address or by name, without their prefix', () => {
    expect(matched('lab1-ALee', 'lab1-bh7', 'lab1-cy-do', 'lab1-nobody')).toEqual({
      2: 'lab1-ALee',
      3: 'lab1-bh7',
      4: 'lab1-cy-do',
    });
  });

  test('keep the part of the shared start that belongs to the logins', () => {
    expect(matched('cs-1_s-cy', 'cs-1_s-di')).toEqual({ 4: 'cs-1_s-cy', 5: 'cs-1_s-di' });
  });

  test('still match beside a folder that was added by hand', () => {
    expect(matched('lab1-alee', 'lab1-bh7', 'Cy Do')).toEqual({ 2: 'lab1-alee', 3: 'lab1-bh7', 4: 'Cy Do' });
  });

  test('have no prefix when it is not shared', () => {
    expect(matched('mary-alee')).toEqual({});
    expect(matched('mary-alee', 'mary-bh7', 'x', 'y')).toEqual({});
  });

  test('match nobody when two addresses have the login', () => {
    const people = [person(2, 'A', '1', 'jo@a.example'), person(3, 'B', '2', 'jo@b.example'), person(4, 'C', '3', 'c')];
    const { matches } = matchPeople(people, 'canvas', [{ name: 'hw-jo' }, { name: 'hw-c' }]);
    expect([...matches.keys()].map(({ name }) => name)).toEqual(['C']);
  });

  test("give way to the roster's word", () => {
    expect(matched('lab1-alee', 'lab1-bh7', listed('Annie', '2301', 'lab1-x'))).toEqual({ 2: 'Annie', 3: 'lab1-bh7' });
  });
});

describe("a roster's id in a gradebook", () => {
  test.each(['12', '2302', 'bh7', 'BH7@uni.example'])('may be %s', (id) => {
    expect(matched(listed('Bobo', id))).toEqual({ 3: 'Bobo' });
  });

  test('that two rows have is settled by the name, or not at all', () => {
    expect(matched(listed('Cy Do', '11'))).toEqual({ 4: 'Cy Do' });
    expect(matched(listed('Cyrus', '11'))).toEqual({});
  });

  test('is pointed out if it fits and the name does not, or the other way round', () => {
    const subjects = [listed('Bobo', '2302'), listed('Di Vu', '9999'), listed('Ann Lee', '2301'), listed('Cy Do', '')];
    expect([...matchPeople(PEOPLE, 'canvas', subjects).halfFits.values()]).toEqual(['Bobo (2302)', 'Di Vu (9999)']);
  });

  test("that is another student's gives nobody the mark", () => {
    expect(matchPeople(PEOPLE, 'canvas', [listed('Ann Lee', '2302')])).toMatchObject({
      matches: new Map(),
      unmatched: [{ name: 'Ann Lee', reason: 'line 3 has the id 2302, but line 2 has that name' }],
    });
  });
});

describe('a roster', () => {
  const CLASS = { 'class/lab1-aa/a.py': '1', 'class/lab1-bb/b.py': '2', 'class/lab1-cc/c.py': '3' };
  async function read(roster, files = CLASS) {
    const { path } = project({ ...files, 'class/roster.csv': roster });
    const { submissions, warnings } = await findSubmissions(path('class'), { roster: path('class/roster.csv') });
    return { submissions, names: submissions.map(({ name }) => name), warnings: warnings.join('\n') };
  }

  test('names folders with or without their prefix, and leaves the others', async () => {
    const { submissions, names, warnings } = await read('Name;ID;Folder\nZed;1;lab1-aa/\nYu;2;BB\nXi;3;\nWo;4;dd\n');
    expect(names).toEqual(['lab1-cc', 'Yu', 'Zed']);
    expect((await submissions[1].list()).files.map(({ path }) => path)).toEqual(['b.py']);
    expect(warnings).toMatch(/^\S+roster.csv:5: the class has no folder dd, so Wo has no submission$/);
  });

  test('tells namesakes apart by their folders', async () => {
    expect((await read('folder,name,id\naa,Jo,\nbb,Jo,\n')).names).toEqual(['Jo (lab1-aa)', 'Jo (lab1-bb)', 'lab1-cc']);
  });

  test.each([
    ['login,name\naa,Jo\n', 'roster.csv:1: expected the header folder,name,id'],
    ['folder,name,id\naa,Lee, Ann,1\n', 'roster.csv:2: row has 4 cells, expected 3'],
    ['folder,name,id\naa,Jo,2.02301E+11\n', 'roster.csv:2: a spreadsheet has rounded the id'],
    ['folder,name,id\naa,,\n', 'no row has a folder with a name or an id'],
    ['folder,name,id\nzz,Jo,1\n', 'none of its folders is in the class, which has lab1-aa'],
  ])('%j is refused', async (roster, message) => {
    await expect(read(roster)).rejects.toThrow(message);
  });

  test('needs the path of a folder that two sections have', async () => {
    const files = Object.fromEntries(['L01/jo', 'L01/al', 'L02/jo', 'L02/bo'].map((at) => [`class/${at}/a.py`, '1']));
    await expect(read('folder,name\njo,Jo Lee\n', files)).rejects.toThrow('could be L01/jo or L02/jo');
    expect((await read('folder,name\nL02/jo,Jo Lee\n', files)).names).toEqual(['al', 'bo', 'jo', 'Jo Lee']);
  });

  test('of any text keeps every student, or is refused in words', async () => {
    const { path, write } = project(CLASS);
    const piece = fc.oneof(fc.constantFrom(',', '\n', '"', 'aa', 'lab1-bb', 'Jo', '/', ';'), fc.string());
    const property = fc.asyncProperty(fc.array(piece, { maxLength: 20 }), async (pieces) => {
      write({ 'roster.csv': `folder,name,id\naa,Jo,1\n${pieces.join('')}` });
      const found = await findSubmissions(path('class'), { roster: path('roster.csv') }).catch((error) => error);
      if (!(found instanceof InputError)) expect(new Set(found.submissions.map(({ name }) => name)).size).toBe(3);
    });
    await fc.assert(property);
  });
});

describeWith('python3', 'bubblewrap')('a class of repositories', () => {
  test('fills a gradebook, and keeps its names through a regrade', () => {
    const { grade, read, write, results } = project({
      'cases/suite.json': { cases: { one: { input: '', output: '1\n' } } },
      'class/lab1-alee/main.py': 'print(1)',
      'class/lab1-alee/.git/HEAD': 'ref: refs/heads/main',
      'class/lab1-xx9/main.py': 'print(2)',
      'class/lab1-pair/main.py': 'print(1)',
      'roster.csv': 'folder,name,id\nlab1-xx9,Bo Ho,2302\nlab1-pair,Cy Do,2303\nlab1-pair,Di Vu,2304\n',
      'book.csv': [
        'Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (501)',
        'Points Possible,,,,,20',
        ...['Ann,11,2301,alee', 'Bo,12,2302,bh', 'Cy,13,2303,cd', 'Di,14,2304,dv'].map((row) => `${row},A,`),
      ].join('\n'),
    });
    const marks = () => parse(read('reports/gradebook-filled.csv'), { from: 3 }).map((row) => row[5]);
    const command = ['cases', '--class', 'class', '--gradebook', 'book.csv'];

    expect(grade(command).stderr).toMatch(/lab1-xx9: no row has that name or the login xx9[^]*--roster/);
    expect(marks()).toEqual(['20']);

    expect(grade([...command, '--roster', 'roster.csv']).code).toBe(0);
    expect(marks()).toEqual(['20', '0', '20', '20']);
    expect(findSchemaFault('results', results())).toBeUndefined();
    expect(read('reports/gradebook.csv')).toMatch(/Bo Ho,2302,0,[^]*Cy Do,2303,1,[^]*Di Vu,2304,1,/);
    expect(read('reports/feedback/Bo Ho.txt')).not.toContain('roster');

    write({ 'class/lab1-xx9/main.py': 'print(1)' });
    expect(grade([...command, '--student', 'lab1-xx9']).code).toBe(0);
    expect(results().subjects.map(({ name }) => name)).toEqual(['Bo Ho', 'Cy Do & Di Vu', 'lab1-alee']);
    expect(marks()).toEqual(['20', '20', '20', '20']);
  });

  test('is not regraded in part when that would count a folder twice, or under the wrong name', () => {
    const { grade, write, results } = project({
      'cases/suite.json': { cases: { one: { input: '', output: '1\n' } } },
      ...Object.fromEntries(['L01/jo', 'L01/al', 'L02/jo', 'L02/bo'].map((at) => [`class/${at}/a.py`, 'print(1)'])),
      'roster.csv': 'folder,name\nL02/jo,Jo Lee\nal,Al Wu\n',
    });
    const run = (...more) => grade(['cases', '--class', 'class', ...more]);
    expect(run('--roster', 'roster.csv').code).toBe(0);
    expect(run('--student', 'jo (L02)').stderr).toContain('it has another student called');
    expect(run('--student', 'Jo Lee', '--roster', 'roster.csv').code).toBe(0);
    write({ 'roster.csv': 'folder,name\nL02/jo,Jo Lee\nal,Di Vu\n' });
    expect(run('--student', 'Di Vu', '--roster', 'roster.csv').stderr).toContain('no longer gives "al" to "Al Wu"');
    expect(results().subjects.map(({ name }) => name)).toEqual(['Al Wu', 'bo', 'jo', 'Jo Lee']);
  });
});
