import { questExhibitOf } from '../../src/assignments/dragon/page/exhibit';
import { openPlayback } from '../../src/replay/playback';
import { describeWith } from '../support/tools';
import { details, oneResult, PASS, press, useBrowser, wrong } from './html-support';

const quest = {
  map: Array.from({ length: 10 }, (_, row) => Array.from({ length: 10 }, (_, col) => row * 10 + col)),
  damage: 50,
  hp: 9,
  landmarks: { heritage: [9, 0], key: [0, 3], timeIllusion: [0, 1] },
  route: '(0,0)(0,1)(0,2)(0,3)',
};

const playback = {
  rulesVersion: 1,
  seed: 42,
  level: 1,
  ticks: 150,
  inputs: Array.from({ length: 30 }, (_, index) => [index + 1, 'right']),
};

const readout = (page) => page.locator('.readout dd').allTextContents();
const screen = (page) => page.getByRole('group', { name: 'Game screen' });
const tickOf = async (page) => Number(await page.getByRole('slider').inputValue());
const screenAt = (tick) => `${openPlayback(playback).screenAt(tick).join('\n')}\n`;

test('a quest’s steps are kept only where the expected output agrees with the simulator', () => {
  const steps = [
    { cell: [0, 0], seconds: 2, hp: 9 },
    { cell: [0, 1], seconds: 10, hp: 7 },
  ];
  const run = { landmarks: quest.landmarks, steps, seconds: 12, hp: 7 };
  const stepsFor = (time, hp, path) =>
    questExhibitOf(quest, run, `Total time: ${time} (sec)\nRemaining HP: ${hp}\nPath: ${path}\n`).steps;
  expect(stepsFor(12, 7, '(0,0)(0,1)')).toEqual({ seconds: [2, 10], hp: [9, 7] });
  expect([stepsFor(120, 7, '(0,0)(0,1)'), stepsFor(12, 70, '(0,0)(0,1)'), stepsFor(12, 7, '(0,0)(1,0)')]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

describeWith('chromium')('games in the report', () => {
  const { open } = useBrowser();

  test('a quest shows its map, and steps along both routes from where they part', async () => {
    const page = await open(oneResult({ quest }, wrong({ route: '(0,0)(0,1)(-7,1)(5,5)(5,6)' })));
    expect(await page.locator('.map .value').allTextContents()).toEqual(quest.map.flat().map(String));
    expect(await page.locator('.map .letter').allTextContents()).toEqual(['T', 'K', 'H']);
    expect(await page.getByRole('img').getAttribute('aria-label')).toBe(
      'The map. The routes part at step 3, after (0,1): expected (0,2), got (-7,1).',
    );
    expect(await readout(page)).toEqual(['(0,2), value 2', '(-7,1), off the map']);
    const [map, stray] = await Promise.all([
      page.locator('.map').boundingBox(),
      page.locator('.map .walker.actual').boundingBox(),
    ]);
    expect(stray.y).toBeGreaterThan(map.y);

    await page.getByRole('slider', { name: 'Step' }).press('End');
    expect(await readout(page)).toEqual(['ended after 4 steps', '(5,6), value 56']);
    await page.getByRole('button', { name: 'Previous step' }).click();
    expect(await readout(page)).toEqual(['(0,3), value 3, the key', '(5,5), value 55']);
    await page.getByRole('button', { name: 'Where they part' }).click();
    await page.getByRole('slider').press('ArrowLeft');
    expect(await page.locator('.map .walker').allTextContents()).toEqual(['W']);
  });

  test('the slider shows the time and the HP of the expected route', async () => {
    const steps = { seconds: [2, 10, 5, 2], hp: [9, 7, 7, 7] };
    const page = await open(oneResult({ quest: { ...quest, steps } }, wrong({ route: '(0,0)(1,0)(2,0)(3,0)(4,0)' })));
    expect((await readout(page)).slice(2)).toEqual(['12 s (+10)', '7 (−2)']);
    await page.getByRole('button', { name: 'Next step' }).click();
    expect((await readout(page)).slice(2)).toEqual(['17 s (+5)', '7']);
    await page.getByRole('slider').press('End');
    expect((await readout(page)).slice(2)).toEqual(['19 s', '7']);
  });

  test('a diverged log opens at the bad step, with the end of its transcript in view', async () => {
    const transcript = Array.from({ length: 100 }, (_, index) => [index + 41, `event ${index + 41}`]);
    const diverged = { stepName: 'tick', lastGoodStep: 138, firstBadStep: 140, transcript, omitted: 40 };
    const page = await open(oneResult({ playback, diverged }, wrong()));
    expect(await screen(page).textContent()).toBe(screenAt(140));
    const story = page.getByRole('group', { name: 'Transcript' });
    expect(await story.locator('mark').allTextContents()).toEqual(['event 139', 'event 140']);
    const [box, last] = await Promise.all([story.boundingBox(), story.getByText('event 140').boundingBox()]);
    expect(last.y + last.height).toBeLessThanOrEqual(box.y + box.height);
    expect(await details(page).textContent()).toContain('leaves out the first 40 lines');
    await page.getByRole('button', { name: 'Last good tick' }).click();
    expect(await tickOf(page)).toBe(138);
  });

  test.each([
    ['(0,1)(0,2)', 'The routes part at step 1: expected (0,0), got (0,1).'],
    ['', 'The routes part at step 1: expected (0,0), got the end.'],
    ['(0,0)(0,1)', 'The routes part at step 3, after (0,1): expected (0,2), got the end.'],
    [`${quest.route}(0,4)`, 'The routes part at step 5, after (0,3): expected the end, got (0,4).'],
    [quest.route, 'The actual route is the expected one'],
    [undefined, 'There is no actual route to compare.'],
  ])('the route %p is described as "%s"', async (route, description) => {
    expect(await details(await open(oneResult({ quest }, wrong({ route })))).textContent()).toContain(description);
  });

  test('seeking and stepping through a log show the screens of the game itself', async () => {
    const page = await open(oneResult({ playback }, PASS));
    expect(await screen(page).textContent()).toBe(screenAt(0));
    await page.getByRole('slider', { name: 'Tick' }).fill('140');
    expect(await screen(page).textContent()).toBe(screenAt(140));
    await screen(page).focus();
    await press(page, 'ArrowLeft', ',', ',', '.');
    expect(await screen(page).textContent()).toBe(screenAt(39));
    await page.getByRole('button', { name: 'Next tick' }).click();
    expect(await screen(page).textContent()).toBe(screenAt(40));
  });

  test('a log plays at the speed chosen, pauses, and stops at its end', async () => {
    const page = await open(oneResult({ playback }, PASS), { clock: true });
    await page.clock.pauseAt(Date.now() + 3_600_000);
    await page.getByLabel('Speed').selectOption('2×');
    await screen(page).press('Space');
    await page.clock.runFor(1030);
    await screen(page).press('Space');
    await page.clock.runFor(1000);
    expect(Math.abs((await tickOf(page)) - 40)).toBeLessThanOrEqual(1);
    await page.getByRole('button', { name: 'Play' }).press('Enter');
    await page.clock.runFor(5000);
    expect(await screen(page).textContent()).toBe(screenAt(150));
    expect(await page.getByRole('button', { name: 'Play' }).count()).toBe(1);
  });

  test('a log of unknown rules says so, and the rest of its details stay', async () => {
    const page = await open(oneResult({ playback: { ...playback, rulesVersion: 99 } }, wrong({ message: 'diverged' })));
    expect(await details(page).textContent()).toMatch(/diverged.*rules version 99 is not supported/);
  });
});
