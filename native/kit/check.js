#!/usr/bin/env node
// Checks your code on the course's visible cases. Run: node check.js MY_CODE
// This works as a script and as an ES module, since a package.json in your own folder may make it either.
if (parseInt(process.versions.node, 10) < 20) {
  console.error('error: this needs Node 20 or later, and this is ' + process.version + '; see https://nodejs.org');
  process.exit(2);
}
process.argv.splice(2, 0, '--kit');
import('./grade-kit/bin/grade.js').catch(function (error) {
  console.error('error: a part of the kit is missing, so copy or unzip all of it again: ' + error.message);
  process.exit(2);
});
