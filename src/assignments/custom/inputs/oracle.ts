// Takes a generated input's expected output from the solution, and checks that it can be trusted.
import { posix } from 'node:path';
import { limitsFor } from '../../../model/program';
import type { TestCase } from '../../../suite/test-case';
import type { Assignment } from '../../assignment';
import { inputFor, tryCase } from '../../case-run';
import type { InputsContext } from '../../inputs';
import { type GeneratedInput, textsOf } from './examples';

/** Appended to an input to detect a solution that reads past the end, since its answer then changes. */
const MORE_INPUT = Buffer.from(`\n${'7 1 3\n2\n'.repeat(20)}`);
const NOT_A_NUMBER = /\b(?:nan|inf|infinity|undefined)\b/i;

const withMoreInput = (testCase: TestCase): TestCase => ({
  ...testCase,
  input: Buffer.concat([testCase.input, MORE_INPUT]),
});

function unanswered(generated: GeneratedInput): TestCase {
  const { model } = generated;
  const { args, input, files } = textsOf(generated);
  const { note: _note, points: _points, ...settings } = model.settings;
  return {
    id: 'new',
    file: 'new.in',
    assignment: model.assignment,
    input: Buffer.from(input),
    expected: model.expected && Buffer.alloc(0),
    dataFiles: model.dataFiles?.map(({ path }, at) => ({ path, content: Buffer.from(files[at]!) })),
    settings: { ...settings, args: args.length > 0 ? args : settings.args && [] },
  };
}

export class Oracle {
  private stopsReading?: Promise<boolean>;
  private readonly mayBeSilent: boolean;
  private readonly mayBeNoNumber: boolean;

  constructor(
    private readonly assignment: Assignment,
    private readonly sanitiserFaultOn: InputsContext['sanitiserFaultOn'],
    private readonly examples: readonly TestCase[],
  ) {
    const outputs = examples.map(({ expected }) => expected?.toString('latin1', 0, 64 * 1024) ?? '');
    this.mayBeSilent = outputs.length === 0 || outputs.some((output) => output.trim() === '');
    this.mayBeNoNumber = outputs.some((output) => NOT_A_NUMBER.test(output));
  }

  /**
   * The case with the solution's answer. Undefined unless the solution ends normally, within half of the time limit,
   * with a plausible answer.
   */
  async caseOf(generated: GeneratedInput): Promise<TestCase | undefined> {
    const { assignment } = this;
    const blank = unanswered(generated);
    const real = limitsFor({ ...blank, expected: generated.model.expected });
    const limits = { ...real, cpuSeconds: real.cpuSeconds / 2 };
    const input = inputFor(assignment, blank);
    const run = await assignment.solution!.run(input, limits);
    const output = run.stdout.toString('latin1');
    const isOdd = output.trim() === '' ? !this.mayBeSilent : !this.mayBeNoNumber && NOT_A_NUMBER.test(output);
    if (isOdd && !run.talk) return undefined;

    const contentOf = (name: string): string =>
      run.files.find(({ path }) => path === posix.normalize(name))?.content.toString() ?? '';
    const names = blank.settings.writes && Object.keys(blank.settings.writes);
    const writes = names && Object.fromEntries(names.map((name) => [name, contentOf(name)]));
    const expected = run.talk ? blank.expected : blank.expected && run.stdout;
    const testCase = { ...blank, expected, settings: { ...blank.settings, writes } };
    return (await assignment.checker.check(testCase, run, limits)).verdict === 'pass' ? testCase : undefined;
  }

  /** The slower checks: why the solution's answer cannot be trusted, if it cannot. */
  async whyUnreliable(testCase: TestCase): Promise<string | undefined> {
    const fault = await this.sanitiserFaultOn(testCase);
    if (fault !== undefined) return fault;
    if (!(await this.passes(testCase))) return 'the solution answers otherwise when it is run again';
    const readsTooMuch = (await this.knowsWhereToStop()) && !(await this.passesWithMoreInput(testCase));
    return readsTooMuch ? 'the solution reads past the end of the input' : undefined;
  }

  private async passes(testCase: TestCase): Promise<boolean> {
    const { judgement } = await tryCase(this.assignment, this.assignment.solution!, testCase, { attempt: 1 });
    return judgement.verdict === 'pass';
  }

  private passesWithMoreInput(testCase: TestCase): Promise<boolean> {
    return this.passes(withMoreInput(testCase));
  }

  /** Whether the solution ignores extra input on the suite's own cases. False if it reads until the end of the file. */
  private knowsWhereToStop(): Promise<boolean> {
    const some = this.examples.toSorted((a, b) => a.input.length - b.input.length).slice(0, 8);
    return (this.stopsReading ??= Promise.all(some.map((example) => this.passesWithMoreInput(example))).then(
      (passes) => passes.length > 0 && passes.every(Boolean),
    ));
  }
}
