import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FRAMEWORKS } from '../../src/assignments/unit-tests/frameworks/table';
import { familyOf, languageNamed, LANGUAGES } from '../../src/languages/table';
import { MUTATED } from '../../src/syntax/languages';
import { ROOT } from '../support/project';

/** A text that every framework would take for tests, so that a file's ending decides. */
const TESTS = `@Test\n#[test]\nTEST(A, b) {}\nTEST_CASE("a") {}\nrequire('node:test');\n`;

function rowOf(language, title = language.title, endings = language.endings) {
  const { name, tools, call, grammar, traces } = language;
  const related = LANGUAGES.filter((each) => familyOf(each) === familyOf(language)).flatMap((each) => each.endings);
  const frameworks = FRAMEWORKS.filter((each) => related.some((ending) => each.holdsTests(`test_a.${ending}`, TESTS)));
  const code = (words) => words.map((word) => `\`${word}\``).join(' ');
  const said = (has) => (has ? 'yes' : 'no');
  return [
    ...[title, code([name]), code(endings.map((ending) => `.${ending}`)), code(Object.keys(tools)), said(call)],
    frameworks.map((each) => each.title).join(', ') || 'no',
    ...[said(grammar), said(MUTATED.includes(grammar)), said(traces)],
  ];
}

test('the table of what works for each language says what the code has', () => {
  const [table] = /^\| Language .*\n(?:\|.*\n)+/m.exec(readFileSync(join(ROOT, 'docs/languages.md'), 'utf8'));
  const rows = table.split('\n').map((row) => row.split(/\s*\|\s*/).slice(1, -1));
  const expected = [
    ...LANGUAGES.filter(({ endings }) => endings.length > 0).map((language) => rowOf(language)),
    rowOf(languageNamed('python'), 'Jupyter notebook', ['ipynb']),
  ];
  // The last row is for a suite's own languages.
  expect(rows.slice(2, -2).sort()).toEqual(expected.sort());
});
