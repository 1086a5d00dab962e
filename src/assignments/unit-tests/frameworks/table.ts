// The unit-test frameworks that `tests` can use. Each has a runner in native/unit-tests.
import { openCargo } from './cargo';
import { CATCH2, CATCH2_TEST, GOOGLETEST, GOOGLETEST_TEST, openNative } from './cpp';
import type { Framework } from './framework';
import { JUNIT_PACKAGES, openJunit } from './junit';
import { openNodeTest, openPytest } from './scripts';

const CPP_FILE = /\.(?:cpp|cc|cxx|c\+\+|C)$/;

export const FRAMEWORKS: readonly Framework[] = [
  {
    name: 'pytest',
    title: 'pytest',
    debian: ['python3-pytest'],
    holdsTests: (path, text) =>
      /(?:^|\/)test[^/]*\.py$|_tests?\.py$/.test(path) ||
      (/(?<!conftest)\.py$/.test(path) && /^class \w+\(.*TestCase\)|^def test_/m.test(text)),
    open: openPytest,
  },
  {
    name: 'junit',
    title: 'JUnit',
    debian: JUNIT_PACKAGES,
    holdsTests: (path, text) =>
      path.endsWith('.java') &&
      (/Tests?\.java$/.test(path) || /^[^*/\n]*(?:@[\w.]*Test(?:Factory)?\b|extends TestCase\b)/m.test(text)),
    open: openJunit,
  },
  {
    name: 'googletest',
    title: 'GoogleTest',
    debian: GOOGLETEST.forms.map(({ debian }) => debian),
    holdsTests: (path, text) => CPP_FILE.test(path) && GOOGLETEST_TEST.test(text),
    open: (context) => openNative(GOOGLETEST, context),
  },
  {
    name: 'catch2',
    title: 'Catch2',
    debian: CATCH2.forms.map(({ debian }) => debian),
    holdsTests: (path, text) => CPP_FILE.test(path) && CATCH2_TEST.test(text),
    open: (context) => openNative(CATCH2, context),
  },
  {
    name: 'node',
    title: 'node:test',
    debian: [],
    holdsTests: (path, text) => /\.[cm]?js$/.test(path) && /['"]node:test['"]/.test(text),
    runsFilesApart: true,
    open: openNodeTest,
  },
  {
    name: 'cargo',
    title: 'cargo',
    debian: ['cargo'],
    holdsTests: (path, text) =>
      /^(?:tests\/)?[^/]+(?:\/main)?\.rs$/.test(path) && /#\[test\]|^\s*(?:pub )?mod \w+;/m.test(text),
    folder: 'tests/',
    arrange: (own) =>
      own.some(({ path }) => path.startsWith('src/'))
        ? own
        : own.map((file) => (file.path.endsWith('.rs') ? { ...file, path: `src/${file.path}` } : file)),
    open: openCargo,
  },
];
