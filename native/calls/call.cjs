// Makes one case's call against a student's JavaScript files, and prints its value. The call is in grade-call.json.
// The files have been changed to use `__grade`: it guards their top-level statements, and is given each file's scope.
const fs = require('node:fs');
const { resolve } = require('node:path');
const { PassThrough } = require('node:stream');
const { clearTimeout, setImmediate, setInterval, setTimeout } = require('node:timers');
const { pathToFileURL } = require('node:url');

const MOST_SILENT_WRITES = 10000;
/** The CPU microseconds that top-level `while` loops get in all. */
const PATIENCE = 500000;
const call = JSON.parse(fs.readFileSync('grade-call.json', 'utf8'));
const scopes = new Map();
/** For TypeScript: by path, what loads each file from the bundle. The calls are then compiled, and `code` is a number. */
const bundled = globalThis.__gradeBundled;

const abandon = () => {
  throw new Error('a top-level statement was abandoned');
};
/** The value of a variable whose first value could not be had. Using it throws, so what depends on it is skipped too. */
const unset = new Proxy(useUnset, { get: useUnset });
function useUnset() {
  throw new ReferenceError('a top-level variable has no value, as its statement failed or asked for input');
}
const cpuTime = () => process.cpuUsage().user;
let turns = 0;
let deadline;

globalThis.require = require;
globalThis.__grade = {
  scopes,
  unset,
  /** The same, for `const [a, b] =` and `const { a, b } =`. */
  allUnset: new Proxy(Array(20).fill(unset), { get: (items, key) => items[key] ?? unset }),
  attempt(initialiser, fallback) {
    try {
      return initialiser();
    } catch {
      return fallback;
    }
  },
  /** Called on each turn of a top-level loop that may never end. */
  turn() {
    if (turns++ % 256 === 0 && cpuTime() > (deadline ??= cpuTime() + PATIENCE)) abandon();
  },
};

/** Sets some properties, and returns a function that puts them back. */
function replace(object, values) {
  const before = Object.keys(values).map((name) => [name, Object.getOwnPropertyDescriptor(object, name)]);
  for (const [name, value] of Object.entries(values))
    Object.defineProperty(object, name, { value, configurable: true, writable: true });
  return () => before.forEach(([name, was]) => (was ? Object.defineProperty(object, name, was) : delete object[name]));
}

/** Loads a file with no input, no output and no way to exit. Gives a function that runs code in its scope. */
async function load(path) {
  let isLoading = true;
  let writes = 0;
  // A file may keep one of these, as by `const say = console.log`, so each works again later.
  const silenced =
    (object, name, print = object[name]) =>
    (...args) =>
      isLoading ? ++writes < MOST_SILENT_WRITES || abandon() : print.apply(object, args);
  const unlessStdin =
    (read) =>
    (file, ...rest) =>
      isLoading && [0, '/dev/stdin'].includes(file) ? abandon() : read(file, ...rest);
  const timers = [];
  const noted =
    (start) =>
    (...args) =>
      timers[timers.push(start(...args)) - 1];
  const ignore = () => {};
  const restorers = [
    replace(process, { stdin: Object.assign(new PassThrough(), { fd: 0 }), exit: abandon }),
    replace(process.stdout, { write: silenced(process.stdout, 'write') }),
    replace(process.stderr, { write: silenced(process.stderr, 'write') }),
    replace(console, { log: silenced(console, 'log') }),
    replace(fs, { readFileSync: unlessStdin(fs.readFileSync), readSync: unlessStdin(fs.readSync) }),
    replace(globalThis, { setTimeout: noted(setTimeout), setInterval: noted(setInterval) }),
  ];
  process.on('unhandledRejection', ignore);
  try {
    const { default: main, ...named } = await (bundled ? bundled[path]() : import(pathToFileURL(resolve(path))));
    // What a file only exports has no name in its scope.
    const exported = { ...(typeof main === 'function' && { [main.name]: main }), ...main, ...named };
    for (const [name, value] of Object.entries(exported)) globalThis[name] ??= value;
    await new Promise(setImmediate);
    return { scope: scopes.get(path), exported };
  } finally {
    isLoading = false;
    timers.forEach(clearTimeout);
    restorers.forEach((restore) => restore());
    process.off('unhandledRejection', ignore);
    process.exitCode = 0;
  }
}

/** Numbers by value, and anything else by its text. */
const sorted = (items) =>
  items.sort((a, b) => (parseFloat(a) || 0) - (parseFloat(b) || 0) || (a < b ? -1 : 1)).join(', ');

function text(value, around = []) {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (value === unset) return 'undefined';
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (around.includes(value)) return '...';
  const inner = (item) => text(item, [...around, value]);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${Array.from(value, inner).join(', ')}]`;
  if (value instanceof Set) return `Set {${sorted([...value].map(inner))}}`;
  if (value instanceof Map) return `Map {${sorted([...value].map(([key, item]) => `${inner(key)}: ${inner(item)}`))}}`;
  if (value instanceof Date) return String(value.toJSON());
  if (typeof value.next === 'function' && value[Symbol.iterator]) return `Iterator ${inner([...value])}`;
  if (typeof value.toString === 'function' && value.toString !== Object.prototype.toString) return value.toString();
  const keyOf = (key) => (/^[\w$]+$/.test(key) ? key : inner(key));
  const kind = Object.getPrototypeOf(value)?.constructor?.name ?? 'Object';
  const fields = sorted(Object.entries(value).map(([key, item]) => `${keyOf(key)}: ${inner(item)}`));
  return `${kind === 'Object' ? '' : `${kind} `}{${fields}}`;
}

function report(error) {
  const rows = String(error?.stack ?? `Error: ${text(error)} was thrown`).split('\n');
  const inCall = rows.findIndex((row) => /^ {4}at .*\b(?:grade-call:\d|grade_call \()/.test(row));
  const name = /([\w$]+) is not (?:defined|a function|a constructor)/.exec(error?.message)?.[1];
  if (name && inCall === 1) return console.log(call.mark + JSON.stringify({ name, said: error.message }));
  console.error((inCall < 0 ? rows : rows.slice(0, inCall + 1)).join('\n'));
  process.exitCode = 1;
}

async function makeCall() {
  const { scope } = await load(call.home);
  for (const [name, path] of Object.entries(call.definedIn)) globalThis[name] = (await load(path)).scope(name);
  for (const [name, path] of Object.entries(call.modules)) globalThis[name] ??= (await load(path)).exported;
  const value = await scope(bundled ? call.code : `(async () => {${call.code}\n})()\n//# sourceURL=grade-call`);
  if (call.showsValue) console.log(text(value));
  console.log(call.mark);
}

// A server or a timer that the student's code has left would keep the process alive.
makeCall()
  .catch(report)
  .then(() => process.stdout.write('', () => process.stderr.write('', () => process.exit())));
