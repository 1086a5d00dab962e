import { describeWith } from '../support/tools';
import {
  caseButton,
  details,
  elementCount,
  listedCases,
  oneResult,
  PASS,
  press,
  resultsOf,
  rowsOf,
  shownTitle,
  useBrowser,
  wrong,
} from './html-support';

const DIFF = {
  line: 2,
  column: 7,
  more: true,
  rows: [
    { side: 'both', line: 1, text: 'Name    Time' },
    { side: 'expected', line: 2, text: 'Bo    627', mark: 6 },
    { side: 'actual', line: 2, text: 'Bo    \\x1B[0m·', mark: 6 },
  ],
};

const MIXED = resultsOf(
  'program',
  ['roster/plain', { id: 'roster/clamp', note: 'ammo above 1000' }, 'quest/log', 'quest/bad-map', 'quest/throw'],
  [
    {
      name: 'program',
      cases: [
        PASS,
        wrong({ message: 'line 2 differs', diagnosis: 'Ammo is not clamped.', diff: DIFF }),
        { verdict: 'skipped', score: 0, maxScore: 0 },
        { verdict: 'broken-case', score: 0, maxScore: 0, message: 'row has 9 numbers' },
        wrong({ verdict: 'crash', message: 'SIGSEGV', stderr: 'one\n  two\n' }),
      ],
    },
  ],
);

describeWith('chromium')('the report of one subject', () => {
  const { open } = useBrowser();

  test('sums up the score, the verdicts and the groups', async () => {
    const page = await open(MIXED);
    expect(await page.getByRole('region', { name: 'Score' }).innerText()).toMatch(
      /1 \/ 3\s+33%\s+1 case passed, 2 failed, 1 broken/,
    );
    expect(await page.getByRole('region', { name: 'Verdicts' }).getByRole('button').allTextContents()).toEqual([
      '✓Pass 1',
      '✕Wrong output 1',
      '!Crash 1',
      '?Broken case 1',
      '–Skipped 1',
    ]);
    expect(await rowsOf(page, 'Totals by group')).toEqual([
      ['roster', '1 of 2', '1 / 2'],
      ['quest', '0 of 1', '0 / 1'],
    ]);
  });

  test('lists failures first and opens on the first, until another order is asked for', async () => {
    const page = await open(MIXED);
    expect(await listedCases(page)).toEqual([
      'roster/clamp',
      'quest/throw',
      'quest/bad-map',
      'roster/plain',
      'quest/log',
    ]);
    expect(await shownTitle(page)).toBe('roster/clamp');
    await page.getByRole('button', { name: 'Case', exact: true }).click();
    expect(await listedCases(page)).toEqual(MIXED.suite.map(({ id }) => id));
  });

  test('filters by verdict, group and words together', async () => {
    const page = await open(MIXED);
    await page.getByLabel('Verdict', { exact: true }).selectOption('Any failure');
    expect(await listedCases(page)).toEqual(['roster/clamp', 'quest/throw']);
    await page.getByLabel('Group', { exact: true }).selectOption('quest');
    expect(await listedCases(page)).toEqual(['quest/throw']);
    expect(await page.getByRole('status').textContent()).toBe('1 of 5 cases');
    await page.getByLabel('Search').fill('CLAMPED 1000');
    expect(await page.getByText('Nothing matches these filters.').isVisible()).toBe(true);
    await page.getByLabel('Group', { exact: true }).selectOption('All');
    expect(await listedCases(page)).toEqual(['roster/clamp']);
    await page.getByRole('button', { name: 'Clear filters' }).click();
    expect(await listedCases(page)).toHaveLength(5);
  });

  test('a verdict or a group in the summary lists its cases', async () => {
    const page = await open(MIXED);
    await page.getByRole('button', { name: 'Crash 1' }).click();
    expect(await listedCases(page)).toEqual(['quest/throw']);
    await page.getByRole('button', { name: 'roster', exact: true }).click();
    expect(await listedCases(page)).toEqual(['roster/clamp', 'roster/plain']);
  });

  test('shows the diagnosis, the note and a diff that keeps its spaces and marks the difference', async () => {
    const page = await open(MIXED);
    expect(await details(page).innerText()).toMatch(
      /line 2 differs[^]*Ammo is not clamped[^]*line 2, column 7[^]*More differences[^]*ammo above 1000/,
    );
    expect(await page.locator('.diff .text').allInnerTexts()).toEqual(DIFF.rows.map(({ text }) => text));
    expect(await page.locator('.diff th').allTextContents()).toEqual(['', '− expected', '+ actual']);
    expect(await page.locator('mark').allTextContents()).toEqual(['627', '\\x1B']);
  });

  test('shows what is known of a submission that was not graded, and no mark', async () => {
    const subject = {
      name: 'x',
      ungraded: 'two dragon.cpp',
      problems: ['a.cpp:1: error\n  ^'],
      notes: ['took a-1.h'],
      cases: [wrong()],
    };
    const page = await open(resultsOf('program', ['a/b'], [subject]));
    expect(await page.getByRole('region', { name: 'Score' }).textContent()).toBe('ScoreNot graded');
    expect(await page.getByRole('main').innerText()).toMatch(
      /two dragon\.cpp[^]*a\.cpp:1: error\n {2}\^[^]*took a-1\.h/,
    );
  });

  test('works by keyboard: search, move among rows, go to the details and come back', async () => {
    const page = await open(MIXED);
    await press(page, '/');
    await page.keyboard.type('quest/');
    expect(await listedCases(page)).toEqual(['quest/throw', 'quest/bad-map', 'quest/log']);
    await press(page, ...Array(6).fill('Tab'), 'ArrowDown');
    expect(await shownTitle(page)).toBe('quest/bad-map');
    await press(page, 'Home', 'Enter', 'Tab', 'Tab');
    expect(await page.locator(':focus').innerText()).toBe('one\n  two\n');
    await press(page, 'Escape');
    expect(await page.locator(':focus').textContent()).toBe('quest/throw');
    expect(await page.locator(':focus').evaluate((element) => getComputedStyle(element).outlineStyle)).toBe('solid');
  });

  test('the case in view has an address that survives a reload', async () => {
    const page = await open(MIXED);
    await caseButton(page, 'quest/bad-map').click();
    await page.waitForURL(/#case=quest\/bad-map$/);
    await page.reload();
    expect(await shownTitle(page)).toBe('quest/bad-map');
  });

  test('in a narrow window nothing overflows, and a click brings the details into view', async () => {
    const page = await open(MIXED, { viewport: { width: 320, height: 500 } });
    await caseButton(page, 'roster/clamp').click();
    expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Details');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    await page.getByRole('button', { name: 'Back' }).click();
    expect(await page.locator(':focus').textContent()).toBe('roster/clamp');
  });

  test('follows the system’s light or dark scheme', async () => {
    const page = await open(MIXED, { colorScheme: 'light' });
    const red = (property) =>
      page.evaluate((name) => Number(/\d+/.exec(getComputedStyle(document.body)[name])), property);
    expect(await red('backgroundColor')).toBeGreaterThan(await red('color'));
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await red('backgroundColor')).toBeLessThan(await red('color'));
  });

  test('users’ text stays plain text', async () => {
    const text = '</script><!--<img src=x>\x1b[31m\0\u202e Nguyễn 龍 $&';
    const shown = '</script><!--<img src=x>\\x1B[31m\\x00\\u{202E} Nguyễn 龍 $&';
    const result = wrong({ message: text, diagnosis: text, stderr: text });
    const page = await open(oneResult({ id: text, group: '__proto__', note: text, file: text }, result));
    expect((await details(page).textContent()).split(shown)).toHaveLength(7);
    expect(await page.locator('img').count()).toBe(0);
    expect(await rowsOf(page, 'Totals by group')).toEqual([['__proto__', '0 of 1', '0 / 1']]);
  });

  test('a mark is never rounded to look full, nor a case to look worthless', async () => {
    const cases = [{ ...PASS, score: 9.998, maxScore: 9.998 }, wrong({ maxScore: 0.002 })];
    const page = await open(resultsOf('program', ['a/large', 'a/small'], [{ name: 'program', cases }]));
    expect(await page.getByRole('region', { name: 'Score' }).innerText()).toMatch(/9\.99 \/ 10\s+99%/);
    expect(await details(page).textContent()).toContain('0 / 0.002 marks');
  });

  test('a shard with no cases is still a page', async () => {
    const page = await open(resultsOf('simulator', [], [{ name: 'simulator', cases: [] }]));
    expect(await page.title()).toBe('Grade report: simulator · 0 cases');
    expect(await shownTitle(page)).toBe('Nothing to show');
  });

  test('100,000 cases make a small page, on which any of them can be reached', async () => {
    const ids = Array.from({ length: 100_000 }, (_, index) => `many/case-${index}`);
    const cases = ids.map((_, index) => (index === 77_777 ? wrong() : PASS));
    const page = await open(resultsOf('simulator', ids, [{ name: 'simulator', cases }]));
    expect(await elementCount(page)).toBeLessThan(1000);
    await caseButton(page, 'many/case-77777').click();
    await press(page, 'End');
    expect(await shownTitle(page)).toBe('many/case-99999');
    await page.getByRole('button', { name: 'Previous' }).click();
    expect(await page.getByRole('group', { name: 'Pages of Cases' }).textContent()).toMatch(
      /^99,951–99,975 of 100,000/,
    );
    await page.getByLabel('Search').fill('case-54321');
    expect(await listedCases(page)).toEqual(['many/case-54321']);
  });
});
