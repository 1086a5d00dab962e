#!/usr/bin/env node
'use strict';
const { existsSync } = require('node:fs');
const { join } = require('node:path');

const command = join(__dirname, '..', 'dist', 'cli.js');
if (!existsSync(command)) {
  console.error('error: grade is not built yet; run "npm ci" in its folder');
  process.exit(2);
}
// From Node 22.8 on, this keeps compiled code between runs. An older one need not load the module.
if (parseInt(process.versions.node) >= 22) require('node:module').enableCompileCache?.();
require(command);
