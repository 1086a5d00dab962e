'use strict';
// Starts the bundled command from V8's stored bytecode, where the build has left some for this Node.
// Node 20 has no compile cache of its own, and compiling takes longer than grading a small suite does.
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const dist = join(__dirname, '..', 'dist');
const bytecode = join(dist, `cli-${process.version}-${process.platform}-${process.arch}.bytecode`);

function runCommand() {
  const filename = join(dist, 'cli.js');
  if (!existsSync(filename)) {
    console.error('error: grade is not built yet; run "npm ci" in its folder');
    process.exit(2);
  }
  const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
  // The bundle is one function expression.
  const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
  script.runInThisContext()(require, dist);
  return script;
}

module.exports = { bytecode, runCommand };
