'use strict';
// Runs the command on this process's arguments, then stores the bytecode of all that has been compiled so far.
const { writeFileSync } = require('node:fs');
const { bytecode, runCommand } = require('../../bin/load.js');

const script = runCommand();
process.on('exit', () => writeFileSync(bytecode, script.createCachedData()));
