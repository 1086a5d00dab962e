// The peak memory of grade's own process, on huge outputs and large classes.
import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { findProgram } from '../../src/execution/process/programs';
import { MIB } from '../../src/files/read';
import { gradeRun, prints, usageOf, withEmptyCache } from '../measure';
import { amount, printRow, time } from '../table';
import { gradeClass } from '../verdicts';
import { failingClass, repeated, SHIPPED_SUITE } from '../workloads/dragon';

const LINE_BYTES = 8;
/** It counts in lines of seven digits, as the case asks, but from halfway on it is out by one. */
const COUNTER = `import sys
n = int(input())
sys.stdout.writelines('%07d\\n' % (i + (i >= n // 2)) for i in range(n))
`;

function wrongOutput(title: string, bytes: number, mostMegabytes?: number): void {
  const [cases, lines] = [`count-${bytes}`, bytes / LINE_BYTES];
  for (const folder of [cases, 'counter']) mkdirSync(folder, { recursive: true });
  const expected = Buffer.alloc(bytes);
  for (let line = 0; line < lines; line++) expected.write(`${String(line).padStart(7, '0')}\n`, line * LINE_BYTES);
  writeFileSync(join(cases, 'count.in'), `${lines}\n`);
  writeFileSync(join(cases, 'count.out'), expected);
  writeFileSync(join('counter', 'main.py'), COUNTER);

  const findsTheLine = prints(new RegExp(`line ${lines / 2 + 1}\\b[^]*^0 passed, 1 failed`, 'm'));
  const ways = {
    'with `--exec`': ['--exec', 'python3 counter/main.py'],
    'in the sandbox': ['--submission', 'counter'],
  };
  for (const [way, flags] of Object.entries(ways)) {
    const { seconds, megabytes } = usageOf(gradeRun(findsTheLine, cases, ...flags, '--time-limit', '30'));
    amount(`One wrong output of ${title}, ${way}`, seconds, megabytes, ' MB', mostMegabytes);
  }
}

export function output(): void {
  wrongOutput('10 MB', 10_000_000, 200);
  wrongOutput('64 MiB', 64 * MIB);
}

/** The time until the page shows a student, or nothing where there is no browser. */
async function secondsToOpen(page: string, student: string): Promise<number | undefined> {
  const executablePath = findProgram('chromium');
  if (!executablePath) return undefined;
  const browser = await (await import('playwright-core')).chromium.launch({ executablePath });
  try {
    const tab = await browser.newPage();
    const start = performance.now();
    await tab.goto(pathToFileURL(resolve(page)).href);
    await tab.getByText(student).filter({ visible: true }).first().waitFor();
    return (performance.now() - start) / 1000;
  } finally {
    await browser.close();
  }
}

const megabytesIn = (folder: string): number =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => statSync(join(folder, name)).size / 1e6)
    .reduce((sum, each) => sum + each);

export async function largeClass(): Promise<void> {
  const students = failingClass(300);
  const large = usageOf(withEmptyCache(gradeClass(SHIPPED_SUITE, students)));
  amount('300 failing dragon students', large.seconds, large.megabytes, ' MB', 250);
  // Building and running 3,000 different programs would take half an hour, so these come from the cache.
  const huge = usageOf(gradeClass(SHIPPED_SUITE, repeated(students, 10)));
  amount('3,000 of them: those 300 ten times, from the cache', huge.seconds, huge.megabytes, ' MB', 600);

  const page = join('reports', 'index.html');
  const seconds = await secondsToOpen(page, 'copy-');
  const sizes = `${(statSync(page).size / 1e6).toFixed(0)} MB, of ${megabytesIn('reports').toFixed(0)} MB of reports`;
  const opened = seconds === undefined ? ['', 'no chromium'] : [time(seconds), 'met'];
  printRow('… opening their page', opened[0]!, '', sizes, 'it opens', opened[1]!);
}
