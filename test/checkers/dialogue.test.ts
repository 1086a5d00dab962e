import { caseWith, judgeTalking } from './support';

const GREETING = [{ expect: 'name\\?' }, { send: 'Bo' }, { expect: 'hello,? Bo$' }];
const talkTo = (program, settings = {}) => judgeTalking(caseWith({ dialogue: GREETING, ...settings }), program);
const greeter = (prompt, ...answer) =>
  async function ({ print, read }) {
    print(prompt);
    await read();
    answer.forEach(print);
    return { code: (await read()) === undefined ? 0 : 1 };
  };

test('a program that follows the script passes, and its input is then closed', async () => {
  expect(await talkTo(greeter('Your name? ', 'hel', 'lo Bo\r\n'))).toEqual({
    verdict: 'pass',
    credit: 1,
    exhibits: [{ kind: 'transcript', text: 'Your name? Bo\nhello Bo\r\n' }],
  });
});

test('a program that waits without the prompt fails at once', async () => {
  expect(await talkTo(greeter('Who are you? '))).toMatchObject({
    verdict: 'wrong-output',
    message: 'expected output that matches "name\\?", but the program printed "Who are you?" and waited for input',
  });
});

test('an early end is a wrong output, unless it is a crash', async () => {
  expect((await talkTo(async () => ({}))).message).toMatch(/printed nothing more and ended$/);
  expect((await talkTo(async () => ({ ending: 'signal', code: 11 }))).verdict).toBe('crash');
});

test('the verdict does not depend on where the output is split', async () => {
  expect((await talkTo(greeter('name?', 'hello Bo', 'b\n'))).verdict).toBe('wrong-output');
  expect((await talkTo(greeter('name?', 'hello Bo'))).verdict).toBe('pass');
});

test('letter case counts unless the comparison ignores it', async () => {
  const shouting = greeter('NAME?', 'HELLO BO\n');
  expect((await talkTo(shouting)).verdict).toBe('wrong-output');
  expect((await talkTo(shouting, { compare: { ignoreCase: true } })).verdict).toBe('pass');
});

test('a long talk keeps its start and its end', async () => {
  const { verdict, exhibits } = await talkTo(greeter('name?', ...Array(20_000).fill('wait\n'), 'hello Bo\n'));
  expect(verdict).toBe('pass');
  expect(exhibits[0].text).toMatch(/^name\?Bo\nwait\n[^]*\[83633 bytes are left out here\][^]*hello Bo\n$/);
});
