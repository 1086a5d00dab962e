import { createChecker } from '../../src/checkers/catalogue';

export const LIMITS = { cpuSeconds: 2, memoryMib: 256, outputBytes: 1 << 20, processes: 64 };

export const caseWith = (settings = {}, expected?: string) => ({
  id: 'a',
  file: 'a.in',
  input: Buffer.from('3 4\n'),
  expected: expected === undefined ? undefined : Buffer.from(expected),
  settings: { compare: 'lines', limits: {}, hidden: false, ...settings },
});

export const runWith = ({ stdout = '', stderr = '', files = {}, ...rest } = {}) => ({
  ending: 'exit',
  code: 0,
  stdout: Buffer.from(stdout),
  stderr: Buffer.from(stderr),
  files: Object.entries(files).map(([path, content]) => ({ path, content: Buffer.from(content) })),
  ...rest,
});

export const judge = (testCase, run, programs = {}) => createChecker(programs).check(testCase, runWith(run), LIMITS);

function queue() {
  const items = [];
  let wake = () => {};
  return {
    items,
    put(item) {
      items.push(item);
      wake();
    },
    async take() {
      while (items.length === 0) await new Promise((resolve) => (wake = resolve));
      return items.shift();
    },
  };
}

/**
 * Runs a function as a program that is joined to a partner. It is given `print`, and `read`, which gives the next piece
 * of input, or nothing at the end. It returns what its run is to hold.
 */
export async function runTalking(body, partner) {
  const [input, output] = [queue(), queue()];
  const halts = queue();
  const channel = {
    read: () => output.take(),
    write: (bytes) => input.put(bytes.toString()),
    closeInput: () => input.put(undefined),
    stop: () => halts.put({ ending: 'stopped' }),
  };
  const read = async () => {
    await new Promise(setImmediate);
    if (input.items.length === 0) output.put('waiting');
    return input.take();
  };
  const talking = partner.talk(channel);
  const run = await Promise.race([body({ read, print: (text) => output.put(Buffer.from(text)) }), halts.take()]);
  output.put('ended');
  return { ...run, talk: await talking };
}

export async function judgeTalking(testCase, body, programs = {}) {
  const { partner } = createChecker(programs).prepare(testCase);
  return judge(testCase, await runTalking(body, partner), programs);
}
