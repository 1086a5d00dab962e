// A jest reporter. After the summary, it says what was skipped and how to run one area's tests.
const { dirname, relative, sep } = require('node:path');

const pathOf = ({ testFilePath }) => relative(dirname(dirname(__dirname)), testFilePath).split(sep);

function skipLines(files) {
  const skipped = files.flatMap((file) => {
    const count = file.numPendingTests;
    return count > 0 ? [`  ${count} in ${pathOf(file).join('/')}`] : [];
  });
  if (skipped.length === 0) return ['No test was skipped.'];
  const missing = process.env.GRADE_TEST_MISSING;
  const why = missing ? `This machine lacks ${missing}; .ci/run installs them on Debian.` : 'They need Linux, or root.';
  return [`Skipped tests. ${why}`, ...skipped.sort()];
}

function areaLines(files) {
  const seconds = new Map();
  for (const file of files.filter((each) => pathOf(each).length > 2)) {
    const area = pathOf(file)[1];
    seconds.set(area, (seconds.get(area) ?? 0) + file.perfStats.runtime / 1000);
  }
  if (seconds.size < 2) return [];
  const areas = [...seconds].sort((a, b) => a[1] - b[1]).map(([area, time]) => `${area} ${Math.ceil(time)}`);
  return [
    'To run one area or one file: npm test -- test/combat, or npm test -- test/marks/adjust',
    `The areas, with the seconds that each took: ${areas.join(', ')}`,
  ];
}

module.exports = class ClosingWords {
  constructor({ testNamePattern }) {
    // Jest counts the tests that -t leaves out as skipped.
    this.isFiltered = Boolean(testNamePattern);
  }

  onRunComplete(_, { testResults }) {
    if (!this.isFiltered) console.error(['', ...skipLines(testResults), ...areaLines(testResults)].join('\n'));
  }
};
