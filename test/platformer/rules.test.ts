import { platformer } from '../../src/games/platformer/game';
import { addBonus, addEnemy, arena, play, STILL, ticksOfChange, times } from './arena';

function path(world, inputs) {
  const cells = inputs.map((input) => {
    play(world, [input]);
    return `${world.player.x},${world.player.y}`;
  });
  return cells.join(' ');
}

describe('moving', () => {
  test.each([
    ['the start is a wall', {}, ['left', 'right', 'left', 'left'], '0,7 1,7 0,7 0,7'],
    ['a jump rises two rows and hovers 0.3 s', {}, ['up', ...times(7)], '0,5 0,5 0,5 0,5 0,5 0,5 0,6 0,7'],
    ['a step in a hover is two cells', {}, ['up', ...times(7, 'right')], '0,5 2,5 4,5 6,5 8,5 10,5 11,6 12,7'],
    ['there is no double jump', {}, times(8, 'up'), '0,5 0,5 0,5 0,5 0,5 0,5 0,6 0,7'],
    ['down ends a hover', {}, ['up', 'down', undefined, 'down'], '0,5 0,6 0,7 0,7'],
    ['up climbs and down drops', { platforms: [[6, 0, 3]] }, ['up', 'right', 'down'], '0,5 1,5 1,7'],
    ['a high ledge takes a jump and a climb', { platforms: [[4, 0, 3]] }, ['up', 'up', undefined], '0,5 0,3 0,3'],
    ['a platform cuts a jump short', { platforms: [[5, 0, 3]] }, ['up', 'up'], '0,6 0,4'],
    ['a platform blocks a stride', { platforms: [[5, 2, 2]] }, ['up', 'right', 'right'], '0,5 1,5 1,5'],
    ['the top of the room stops a jump', { platforms: [[2, 0, 3]], player: { y: 1 } }, ['up'], '0,0'],
    ['an edge is fallen from', { platforms: [[4, 0, 0]], player: { y: 3 } }, ['right', ...times(3)], '1,4 1,5 1,6 1,7'],
  ])('%s', (_, setup, inputs, expected) => {
    const world = arena(setup);
    expect(path(world, inputs)).toBe(expected);
    expect(world.player.life).toBe(200);
  });

  test('the player walks to column 20, and then the world scrolls', () => {
    const world = arena({ platforms: [[6, 30, 32]] });
    const columns = () => [9, 10].map((row) => platformer.draw(world)[row].search(/[S=]/) - 1);
    play(world, times(20, 'right'));
    expect(columns()).toEqual([30, 20]);
    play(world, times(7, 'right'));
    expect(columns()).toEqual([23, 20]);
  });

  test('the level is that of the furthest room', () => {
    const world = arena({ player: { life: 1e6 } });
    play(world, times(99, 'right'));
    expect(platformer.gauges(world)).toMatchObject({ room: 2, level: 1 });
    expect(play(world, ['right'])).toContainEqual({ type: 'level', level: 2 });
    play(world, times(100, 'left'));
    expect(platformer.gauges(world)).toMatchObject({ room: 1, level: 2 });
  });
});

describe('shooting', () => {
  test('a bullet flies a cell a tick the way the player faces', () => {
    const world = arena({ player: { x: 11 } });
    play(world, ['left', 'shoot', undefined, undefined]);
    expect(world.bullets).toMatchObject([{ x: 7, y: 7 }]);
  });

  test('a platform stops a bullet', () => {
    const world = arena({ platforms: [[7, 5, 5]] });
    const enemy = addEnemy(world, 'hard', 8, 7, STILL);
    play(world, ['shoot', ...times(12)]);
    expect([enemy.life, world.bullets]).toEqual([60, []]);
  });

  test.each([10, 11])('opposing bullets cancel from %d cells apart', (x) => {
    const world = arena();
    const enemy = addEnemy(world, 'medium', x, 7, { moveIn: 1e6, reload: 1 });
    play(world, ['shoot', ...times(15)]);
    expect([enemy.life, world.player.life, world.bullets]).toEqual([40, 200, []]);
  });

  test.each([
    ['medium', 30, 5, true],
    ['medium', 31, 5, false],
    ['medium', 30, 7, false],
    ['hard', 30, 7, true],
    ['hard', 31, 7, false],
  ])('%s on row 5 and %d columns from a player on row %d shoots: %s', (kind, x, y, shoots) => {
    const world = arena({ platforms: [[6, 0, 40]], player: { y } });
    addEnemy(world, kind, x, 5, { moveIn: 1e6 });
    play(world, times(21));
    expect(world.bullets).toHaveLength(shoots ? 1 : 0);
  });
});

describe('life', () => {
  test('a hit gives a second of immunity', () => {
    const world = arena();
    addEnemy(world, 'medium', 0, 7, STILL);
    expect(ticksOfChange(world, times(45), () => world.player.life)).toEqual([1, 21, 41]);
  });

  test('invincibility lasts five seconds, and a second one restarts the timer', () => {
    const world = arena();
    addBonus(world, 'invincibility', 1);
    addBonus(world, 'invincibility', 2);
    addEnemy(world, 'medium', 2, 7, STILL);
    const inputs = ['right', ...times(48), 'right', ...times(105)];
    expect(ticksOfChange(world, inputs, () => world.player.life)).toEqual([150]);
  });

  test('the game ends at 0 life, and a bonus in the same stride comes too late', () => {
    const world = arena({ player: { life: 5, hover: 3, y: 5 } });
    addEnemy(world, 'hard', 1, 5, STILL);
    world.bonuses = [{ kind: 'life', x: 2, y: 5, origin: { room: 1, slot: 3 } }];
    play(world, ['right']);
    expect(world).toMatchObject({ outcome: 'dead', player: { life: 0 } });
  });
});

test('the screen shows the figures, every glyph and the legend', () => {
  const world = arena({ level: 3, platforms: [[6, 10, 15]], player: { x: 2, minigun: 81, invincible: 20 } });
  addEnemy(world, 'medium', 12, 5);
  addEnemy(world, 'hard', 30, 7);
  addEnemy(world, 'easy', 48, 3);
  ['points', 'life', 'minigun', 'invincibility'].forEach((kind, index) => addBonus(world, kind, 20 + index));
  Object.assign(world, { ticks: 1300, points: 75, bullets: [{ x: 6, y: 7, owner: 'player' }] });
  expect(platformer.draw(world)).toEqual([
    'Level 3  Room 5  Time 1:05  Life 200  Points 75',
    'Facing >  Minigun 4.1s  Invincible 1.0s  H has 65',
    '+~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~+',
    '|                                                  |',
    '|                                                  |',
    '|                                                  |',
    '|                                                <-|',
    '|                                                  |',
    '|            M                                     |',
    '|          ======                                  |',
    '|  S   -             PLGI      H                   |',
    '+#####:#####:#####:#####:#####:#####:#####:#####:##+',
    'S you  M medium  H hard  <-- missile  - bullet',
    '= platform  P points  L life  G minigun  I invincibility',
  ]);
});
