import type { Exercise } from './statistics';

/** Headers that students include from habit, and the percentage who do. */
const HABITS = { string: 40, cmath: 25, cstdlib: 15, algorithm: 25, fstream: 10 };
const INCLUDES_EVERYTHING = 12;

const COUNT = 'cout << "distinct: " << ';
const SUM = 'long sum = 0; for (int i = 0; i < n; i++) sum += numbers[i];';

function programOf(headers: string[], code: string[]): string {
  const body = code.map((step) => `    ${step}\n`).join('');
  return `${headers.map((name) => `#include <${name}>\n`).join('')}using namespace std;\n\nint main() {\n${body}}\n`;
}

export const CPP_EXERCISE: Exercise = {
  name: 'c++',
  file: 'main.cpp',
  commands: () => ({ build: 'g++ -O2 -o main main.cpp', run: './main' }),
  steps: [
    [
      ['int n; cin >> n; vector<int> numbers(n); for (int &x : numbers) cin >> x;', 'iostream', 'vector'],
      ['int n, x; cin >> n; vector<int> numbers; while (cin >> x) numbers.push_back(x);', 'iostream', 'vector'],
      ['int n; cin >> n; int *numbers = new int[n]; for (int i = 0; i < n; i++) cin >> numbers[i];', 'iostream'],
      [
        'string line; getline(cin, line); int n = stoi(line); getline(cin, line); istringstream in(line); ' +
          'vector<int> numbers(n); for (int &x : numbers) in >> x;',
        ...['iostream', 'sstream', 'string', 'vector'],
      ],
    ],
    [
      ['sort(&numbers[0], &numbers[0] + n);', 'algorithm'],
      ['sort(&numbers[0], &numbers[0] + n, [](int a, int b) { return a < b; });', 'algorithm'],
      [
        'for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) if (numbers[i] < numbers[j]) swap(numbers[i], numbers[j]);',
      ],
    ],
    [
      ['cout << "median: " << numbers[(n - 1) / 2] << endl;'],
      ['int middle = n % 2 == 0 ? n / 2 - 1 : n / 2; cout << "median: " << numbers[middle] << "\\n";'],
    ],
    [
      [`set<int> seen(&numbers[0], &numbers[0] + n); ${COUNT}seen.size() << endl;`, 'set'],
      [`map<int, int> seen; for (int i = 0; i < n; i++) seen[numbers[i]]++; ${COUNT}seen.size() << endl;`, 'map'],
      [`unordered_set<int> seen(&numbers[0], &numbers[0] + n); ${COUNT}seen.size() << endl;`, 'unordered_set'],
      [`int seen = 1; for (int i = 1; i < n; i++) seen += numbers[i] != numbers[i - 1]; ${COUNT}seen << endl;`],
    ],
    [
      [`${SUM} cout << "mean: " << fixed << setprecision(2) << (double) sum / n << endl;`, 'iomanip'],
      [`${SUM} printf("mean: %.2f\\n", 1.0 * sum / n);`, 'cstdio'],
      [
        'cout << "mean: " << fixed << setprecision(2) << accumulate(&numbers[0], &numbers[0] + n, 0.0) / n << endl;',
        ...['iomanip', 'numeric'],
      ],
    ],
  ],
  faults: [
    { step: 2, way: ['cout << "median: " << numbers[n / 2] << endl;'] },
    { step: 4, way: [`${SUM} printf("mean: %.2f\\n", (double) (sum / n));`, 'cstdio'] },
    { step: 2, way: ['cout << "Median: " << numbers[(n - 1) / 2] << endl;'] },
    { step: 1, way: ['sort(numbers, n);', 'algorithm'], doesNotBuild: true },
    {
      step: 3,
      way: [`vector<int> seen(900); for (int i = 0; i < n; i++) seen.at(numbers[i]) = 1; ${COUNT}n << endl;`, 'vector'],
    },
    { step: 1, way: ['cout << "n is " << n << endl; sort(&numbers[0], &numbers[0] + n);', 'algorithm'] },
  ],
  sourceOf(code, imports, random) {
    const habits = Object.entries(HABITS).flatMap(([header, percent]) => (random.chance(percent) ? header : []));
    const headers = random.chance(INCLUDES_EVERYTHING) ? ['bits/stdc++.h'] : [...new Set([...imports, ...habits])];
    return programOf(headers, code);
  },
};

const STARTER_HEADERS = [...new Set(CPP_EXERCISE.steps.flat().flatMap(([, ...headers]) => headers))];

/** The same code, written into a starter file that includes what any way through the exercise needs. */
export const CPP_FROM_STARTER: Exercise = {
  ...CPP_EXERCISE,
  name: 'c++-starter',
  sourceOf: (code) => programOf(STARTER_HEADERS, code),
};
