import { createChecker } from '../../src/checkers/catalogue';
import { caseWith, judge, judgeTalking, runTalking, runWith } from './support';

const teacher = (run, key = 'k') => ({ name: 'v.py', key, program: { run } });
const inFeedback = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`feedback/${name}`, text]));

describe('a checker', () => {
  test('is given the input, the answer, a feedback folder and the output', async () => {
    const run = jest.fn(async () => runWith({ code: 42 }));
    const testCase = caseWith({ checkerArgs: ['loose'], hidden: true }, '\uFEFF7\n');
    expect((await judge(testCase, { stdout: 'seven' }, { checker: teacher(run) })).verdict).toBe('pass');
    const [{ args, files, bytes, isHidden }] = run.mock.calls[0];
    const contents = args.slice(0, 3).map((name) => files.find(({ path }) => path === name).content.toString());
    expect([contents, args[3], String(bytes), isHidden]).toEqual([['3 4\n', '7\n', ''], 'loose', 'seven', true]);
  });

  test.each([
    [{ code: 43 }, {}, 'wrong-output', 0, 'the checker v.py rejected the output'],
    [{ code: 43 }, { 'judgemessage.txt': 'too\nlong\x1b\n' }, 'wrong-output', 0, 'too | long\\x1B'],
    [{ code: 43 }, { 'judgemessage.txt': `${'a move\n'.repeat(900)}too many` }, 'wrong-output', 0, 'a move | too many'],
    [{ code: 43 }, { 'judgemessage.txt': 'it is 7', 'teammessage.txt': 'no' }, 'wrong-output', 0, 'no'],
    [{ code: 42 }, { 'score.txt': '0.25\n' }, 'wrong-output', 0.25, 'a score of 0.25 out of 1'],
    [{ code: 42 }, { 'score_multiplier.txt': '5e-1' }, 'wrong-output', 0.5, 'a score of 5e-1'],
    [{ code: 42 }, { 'review.txt': 'an odd menu' }, 'not-graded', 0, 'an odd menu'],
    [{ code: 42 }, { 'score.txt': '7' }, 'broken-case', 0, 'not one from 0 to 1'],
    [{ code: 42 }, { 'score.txt': '' }, 'broken-case', 0, 'not one from 0 to 1'],
    [{ code: 43 }, { 'score.txt': '1' }, 'broken-case', 0, 'full score'],
    [{ code: 0 }, {}, 'broken-case', 0, 'exited with code 0, not 42 or 43'],
    [{ code: 1, stderr: 'Traceback\nKeyError: 1\n' }, {}, 'broken-case', 0, '(KeyError: 1)'],
    [{ ending: 'cpu', code: 42 }, {}, 'broken-case', 0, 'more than 10 s of CPU time'],
  ])('that ends with %j and leaves %j gives %s', async (ending, files, verdict, credit, message) => {
    const checker = teacher(async () => runWith({ ...ending, files: inFeedback(files) }));
    expect(await judge(caseWith({}, '7\n'), { stdout: '7\n' }, { checker })).toMatchObject({
      verdict,
      credit,
      message: expect.stringContaining(message),
    });
  });

  test('is not asked about a case that only checks files', async () => {
    const checker = teacher(async () => runWith({ code: 43 }));
    expect((await judge(caseWith({ writes: { a: '1' } }), { files: { a: '1' } }, { checker })).verdict).toBe('pass');
  });
});

describe('an interactor', () => {
  const interactorOf = (body) => teacher(async ({ partner }) => runWith(await runTalking(body, partner)));
  const quiz = interactorOf(async ({ print, read }) => {
    print('3 4\n');
    return { code: (await read()) === '7\n' ? 42 : 43 };
  });
  const answering = (answer, ending = {}) =>
    async function ({ print, read }) {
      await read();
      print(answer);
      await read();
      return ending;
    };
  const CRASH = { ending: 'signal', code: 11 };

  test('passes a right talk, and keeps it', async () => {
    expect(await judgeTalking(caseWith(), answering('7\n'), { interactor: quiz })).toEqual({
      verdict: 'pass',
      credit: 1,
      exhibits: [{ kind: 'transcript', text: '< 3 4\n> 7\n' }],
    });
  });

  test.each([
    ['a wrong answer, and then a crash', answering('8\n', CRASH), 'wrong-output'],
    ['a right answer, and then a crash', answering('7\n', CRASH), 'crash'],
    ['a crash before any answer', async () => CRASH, 'crash'],
    ['an exit before any answer', async () => ({}), 'wrong-output'],
  ])('rules on %s', async (_, program, verdict) =>
    expect((await judgeTalking(caseWith(), program, { interactor: quiz })).verdict).toBe(verdict),
  );

  test('that fails breaks the case, however the program ends', async () => {
    const interactor = interactorOf(async ({ read }) => read().then(() => ({ code: 1 })));
    expect((await judgeTalking(caseWith(), async () => CRASH, { interactor })).verdict).toBe('broken-case');
  });

  test('that is too slow does not cost the program its time', async () => {
    let endThinking;
    const interactor = interactorOf(async ({ print }) => {
      await new Promise((resolve) => (endThinking = resolve));
      print('3 4\n');
      return { code: 43 };
    });
    const program = async ({ read }) => {
      void read();
      await new Promise(setImmediate);
      setImmediate(endThinking);
      return { ending: 'wall' };
    };
    expect(await judgeTalking(caseWith(), program, { interactor })).toMatchObject({ verdict: 'broken-case' });
  });

  test('that waits for a program that is waiting too suggests a flush', async () => {
    const interactor = interactorOf(async ({ read }) => read().then(() => ({ code: 43 })));
    const program = async ({ read }) => {
      void read();
      for (let turn = 0; turn < 3; turn++) await new Promise(setImmediate);
      return { ending: 'wall' };
    };
    const { verdict, message } = await judgeTalking(caseWith(), program, { interactor });
    expect([verdict, message]).toEqual(['time-limit', expect.stringContaining('flush')]);
  });

  test('on a terminal reads a mark when the program waits, which the program cannot print', async () => {
    const heard = [];
    const interactor = interactorOf(async ({ print, read }) => {
      heard.push(await read(), await read());
      print('1\n');
      return { code: 42 };
    });
    const program = async ({ print, read }) => {
      print('Key\x05');
      return { code: (await read()) === '1\n' ? 0 : 1 };
    };
    const { verdict } = await judgeTalking(caseWith({ terminal: true }), program, { interactor });
    expect([verdict, heard]).toEqual(['pass', ['Key?', '\x05']]);
  });

  test('has a cache key that follows all that it is given', () => {
    const keyOf = (testCase, key) => createChecker({ interactor: teacher(null, key) }).prepare(testCase).partner.key;
    const cases = [
      caseWith(),
      caseWith({}, '7'),
      caseWith({ checkerArgs: ['a'] }),
      { ...caseWith(), input: Buffer.of() },
    ];
    expect(new Set([...cases.map((each) => keyOf(each)), keyOf(caseWith(), 'edited')]).size).toBe(5);
  });
});
