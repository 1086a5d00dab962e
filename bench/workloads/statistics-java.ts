import type { Exercise } from './statistics';

const COUNT = 'System.out.println("distinct: " + ';
const SUM = 'long sum = 0; for (int x : numbers) sum += x;';

export const JAVA_EXERCISE: Exercise = {
  name: 'java',
  file: 'Main.java',
  commands: () => ({ build: 'javac Main.java', run: 'java Main' }),
  steps: [
    [
      [
        'Scanner in = new Scanner(System.in); int n = in.nextInt(); int[] numbers = new int[n]; ' +
          'for (int i = 0; i < n; i++) numbers[i] = in.nextInt();',
        'java.util.Scanner',
      ],
      [
        'BufferedReader in = new BufferedReader(new InputStreamReader(System.in)); ' +
          'int n = Integer.parseInt(in.readLine()); String[] words = in.readLine().split(" "); ' +
          'int[] numbers = new int[n]; for (int i = 0; i < n; i++) numbers[i] = Integer.parseInt(words[i]);',
        'java.io.*',
      ],
    ],
    [
      ['Arrays.sort(numbers);', 'java.util.Arrays'],
      [
        'for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) ' +
          'if (numbers[i] < numbers[j]) { int t = numbers[i]; numbers[i] = numbers[j]; numbers[j] = t; }',
      ],
    ],
    [
      ['System.out.println("median: " + numbers[(n - 1) / 2]);'],
      ['System.out.printf("median: %d%n", numbers[n % 2 == 0 ? n / 2 - 1 : n / 2]);'],
    ],
    [
      [`Set<Integer> seen = new HashSet<>(); for (int x : numbers) seen.add(x); ${COUNT}seen.size());`, 'java.util.*'],
      [`${COUNT}Arrays.stream(numbers).distinct().count());`, 'java.util.Arrays'],
      [`int seen = 1; for (int i = 1; i < n; i++) if (numbers[i] != numbers[i - 1]) seen++; ${COUNT}seen);`],
    ],
    [
      [`${SUM} System.out.printf("mean: %.2f%n", (double) sum / n);`],
      [`${SUM} System.out.println("mean: " + String.format("%.2f", 1.0 * sum / n));`],
    ],
  ],
  faults: [
    { step: 2, way: ['System.out.println("median: " + numbers[n / 2]);'] },
    { step: 4, way: [`${SUM} System.out.printf("mean: %.2f%n", (double) (sum / n));`] },
    { step: 2, way: ['System.out.println("Median: " + numbers[(n - 1) / 2]);'] },
    { step: 1, way: ['numbers.sort();'], doesNotBuild: true },
    { step: 3, way: [`int[] seen = new int[900]; for (int x : numbers) seen[x] = 1; ${COUNT}n);`] },
    { step: 1, way: ['System.out.println("n is " + n); Arrays.sort(numbers);', 'java.util.Arrays'] },
  ],
  sourceOf: (code, imports) =>
    `${imports.map((name) => `import ${name};\n`).join('')}\npublic class Main {\n` +
    `    public static void main(String[] args) throws Exception {\n` +
    `${code.map((step) => `        ${step}\n`).join('')}    }\n}\n`,
};
