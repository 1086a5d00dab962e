// A small assignment: read an age, and print the fare. Under 12 pays 5, and everybody else 9.
import { project } from '../../support/project';

export const SOLUTIONS = {
  'fare.c': `#include <stdio.h>
int main(void) {
  int age;
  if (scanf("%d", &age) != 1) return 1;
  printf("%d\\n", age < 12 ? 5 : 9);
}
`,
  'fare.cpp': `#include <iostream>
int main() {
  int age;
  std::cin >> age;
  std::cout << (age < 12 ? 5 : 9) << std::endl;
}
`,
  'fare.py': 'age = int(input())\nprint(5 if age < 12 else 9)\n',
  'Fare.java': `public class Fare {
  public static void main(String[] args) {
    int age = new java.util.Scanner(System.in).nextInt();
    System.out.println(age < 12 ? 5 : 9);
  }
}
`,
  'fare.js': "const age = Number(require('fs').readFileSync(0, 'utf8'));\nconsole.log(age < 12 ? 5 : 9);\n",
};

export const fareFor = (age) => (Number(age) < 12 ? '5\n' : '9\n');

/** The C solution, with another expression for the fare. */
export const charging = (fare) => SOLUTIONS['fare.c'].replace('age < 12 ? 5 : 9', fare);

/** A suite whose cases, unless others are given, stay away from the boundary. */
export function fares({ solution = 'fare.c', suite = {}, files = {}, ages = [3, 7, 30, 80] } = {}) {
  const folder = project({
    'cases/suite.json': { solution, ...suite },
    [`cases/${solution}`]: SOLUTIONS[solution],
    ...Object.fromEntries(
      ages.flatMap((age) => [
        [`cases/${age}.in`, `${age}\n`],
        [`cases/${age}.out`, fareFor(age)],
      ]),
    ),
    ...files,
  });
  const json = (...args) => {
    const { code, stdout, stderr } = folder.grade([...args, '--json']);
    if (code === 2) throw new Error(stderr + stdout);
    return { code, ...JSON.parse(stdout) };
  };
  return { ...folder, json };
}

export const validatorOf = (test) =>
  `#include <stdio.h>\nint main(void) { int age; return scanf("%d", &age) == 1 && (${test}) ? 42 : 43; }`;
