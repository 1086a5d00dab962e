// Loaded into Node for a seeded run. As in seed.c, the clock moves a little at each reading.
let state = Math.imul(Number(process.env.GRADE_SEED) + 1, 0x9e3779b9);

function draw() {
  state = (state + 0x9e3779b9) | 0;
  let value = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return (value ^ (value >>> 16)) >>> 0;
}

// Without this, the next seed's numbers would be this seed's, one place on.
state = draw();
Math.random = () => (draw() * 2 ** 21 + (draw() >>> 11)) / 2 ** 53;

let now = 1e12 + Math.floor(Math.random() * 5e11);
Date.now = () => Math.floor((now += 0.001));
globalThis.Date = new Proxy(Date, {
  construct: (real, parts, target) => Reflect.construct(real, parts.length > 0 ? parts : [Date.now()], target),
});
