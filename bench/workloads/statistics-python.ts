import { execFileSync } from 'node:child_process';
import type { Exercise } from './statistics';

/** `python3` may be a version manager's script, which would slow only the peer. */
const interpreter = (): string =>
  execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).trim();

export const PYTHON_EXERCISE: Exercise = {
  name: 'python',
  file: 'main.py',
  commands: () => ({ run: `'${interpreter()}' main.py` }),
  steps: [
    [
      ['n = int(input())\nnumbers = list(map(int, input().split()))'],
      ['n = int(input())\nnumbers = [int(word) for word in input().split()]'],
      ['n, *numbers = map(int, sys.stdin.read().split())', 'sys'],
    ],
    [['numbers.sort()'], ['numbers = sorted(numbers)']],
    [['print("median:", numbers[(n - 1) // 2])'], ['print(f"median: {numbers[math.ceil(n / 2) - 1]}")', 'math']],
    [
      ['print("distinct:", len(set(numbers)))'],
      ['print("distinct:", len(collections.Counter(numbers)))', 'collections'],
      ['seen = []\nfor x in numbers:\n    if x not in seen:\n        seen.append(x)\nprint("distinct:", len(seen))'],
    ],
    [['print(f"mean: {sum(numbers) / n:.2f}")'], ['print("mean: %.2f" % (sum(numbers) / len(numbers)))']],
  ],
  faults: [
    { step: 2, way: ['print("median:", numbers[n // 2])'] },
    { step: 4, way: ['print(f"mean: {sum(numbers) // n:.2f}")'] },
    { step: 2, way: ['print("Median:", numbers[(n - 1) // 2])'] },
    { step: 1, way: ['numbers.sort('], doesNotBuild: true },
    { step: 3, way: ['seen = [0] * 900\nfor x in numbers:\n    seen[x] = 1\nprint("distinct:", sum(seen))'] },
    { step: 1, way: ['print("n is", n)\nnumbers.sort()'] },
  ],
  sourceOf: (code, imports) => [...imports.map((name) => `import ${name}`), ...code, ''].join('\n'),
};
