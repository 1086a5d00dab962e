import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { name as packageName } from '../../../package.json';
import { DEFAULT_KIND } from '../../assignments/catalogue';
import { UserError } from '../../errors';
import { writeAtomically } from '../../files/write';
import { PACKAGE_ROOT } from '../../package-root';
import { print } from '../../text/console';
import { visible } from '../../text/visible';
import { shellWord, someOf } from '../../text/words';

export async function initAction(folder: string): Promise<void> {
  const { summary, settings, files: own } = await DEFAULT_KIND.starter!();
  const suite = { $schema: `../node_modules/${packageName}/schemas/suite.schema.json`, ...settings };
  const cases = join(folder, 'testcases');
  const files = Object.entries({
    [join(cases, 'suite.json')]: `${JSON.stringify(suite, null, 2)}\n`,
    [join(cases, '.gitattributes')]: '# Some cases test line ends, so git must not convert them.\n* -text\n',
    [join(folder, '.github', 'workflows', 'grade.yml')]: readFileSync(
      join(PACKAGE_ROOT, 'examples', 'workflows', 'grade.yml'),
    ),
    ...Object.fromEntries(Object.entries(own).map(([name, content]) => [join(cases, name), content])),
  });
  const existing = files.map(([path]) => path).filter((path) => existsSync(path));
  if (existing.length > 0) throw new UserError(`nothing was written, as these exist already: ${someOf(existing)}`);
  for (const [path, content] of files) writeAtomically(path, content);
  const typed = visible(shellWord(cases));
  print(
    [
      `Wrote ${summary} and a suite.json in ${typed}, and the workflow .github/workflows/grade.yml. Next:`,
      `  grade ${typed}`,
      `  grade generate ${typed}`,
      `  grade audit ${typed}`,
      `The workflow needs ${packageName} among the devDependencies of a package.json there, and its lock file.`,
    ].join('\n'),
  );
}
