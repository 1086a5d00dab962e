import { UserError } from '../../src/errors';
import { damaged, randomFrom, stretched } from './damage';
import { PARSERS } from './parsers';

const RUNS = Number(process.env.FUZZ_RUNS ?? 200);
const SEED = Number(process.env.FUZZ_SEED ?? 1027);

async function readOrRefuse(read, text) {
  try {
    await read(text);
  } catch (error) {
    if (!(error instanceof UserError)) throw new Error(`for ${JSON.stringify(text.slice(0, 2000))}`, { cause: error });
  }
}

describe.each(Object.entries(PARSERS))('%s', (_, { samples, read, longest = 50_000 }) => {
  test('the samples are read', async () => {
    for (const sample of samples) await read(sample);
  });

  test('fuzz: a damaged sample is read, or refused in plain words', async () => {
    const random = randomFrom(SEED);
    for (let run = 0; run < RUNS; run++) await readOrRefuse(read, damaged(samples, random));
  });

  test('fuzz: so is one with a very long run in it', async () => {
    const random = randomFrom(SEED);
    for (let run = 0; run < RUNS / 100; run++) await readOrRefuse(read, stretched(samples, random, longest));
  });
});

test.each(['Kattis YAML', 'Gradescope metadata'])('%s that is nested beyond the stack is refused', async (name) => {
  const nested = `a:\n  b: ${'c: '.repeat(20_000)}1\nd: 2\n`;
  await expect(async () => PARSERS[name].read(nested)).rejects.toThrow(UserError);
});

test.each([
  [
    'JUnit reports',
    `<testsuite><testcase name="a"><failure>a${'\n'.repeat(2_000_000)}b</failure></testcase></testsuite>`,
  ],
  ["dragon's rosters", `["a"]${'\u00A0'.repeat(500_000)}\n`],
  ["dragon's rosters", `[a${'\n'.repeat(1_000_000)}b`],
])('%s with a huge run of white space do not hang (%#)', (name, text) => readOrRefuse(PARSERS[name].read, text));
