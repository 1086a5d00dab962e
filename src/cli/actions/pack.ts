import { UserError } from '../../errors';
import { isFolder } from '../../files/paths';
import type { PackOptions } from '../../pack/options';
import { EXIT, print, warn } from '../../text/console';
import { visible } from '../../text/visible';

type Audience = 'students' | 'gradescope';

export type PackFlags = Pick<PackOptions, 'out' | 'install' | 'solution' | 'sandbox' | 'sandboxAllow'> & {
  for: Audience;
};

/** Each writes `options.out`, and gives the lines that say what it wrote. */
const PACKERS: Record<Audience, (options: PackOptions) => Promise<string[]>> = {
  students: async (options) => (await import('../../pack/students/kit')).packForStudents(options),
  gradescope: async (options) => (await import('../../pack/gradescope/zip')).packForGradescope(options),
};

export async function packAction(cases: string, { for: audience, ...flags }: PackFlags): Promise<number> {
  if (!isFolder(cases)) throw new UserError(`${visible(cases)}: no such folder`);
  if (flags.install && audience !== 'gradescope') throw new UserError('--install is for --for gradescope');
  if (flags.solution !== undefined && audience !== 'students') throw new UserError('--solution is for --for students');
  const lines = await PACKERS[audience]({ ...flags, cases, onWarning: warn });
  for (const line of lines) print(visible(line));
  return EXIT.passed;
}
