'use strict';
// Loaded with --require. It leaves what the process used, as JSON, in the file that USAGE_FILE names.
process.on('exit', () =>
  require('node:fs').writeFileSync(process.env.USAGE_FILE, JSON.stringify(process.resourceUsage())),
);
