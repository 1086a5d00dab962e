import { join } from 'node:path';
import { chooseNewCases } from '../../analysis/generate';
import { suiteAround, withDefaultAssignment, withSuite, type Workbench } from '../../analysis/workbench/open';
import { drawSamples } from '../../analysis/workbench/search';
import { UserError } from '../../errors';
import { namesIn } from '../../files/read';
import { groupBy } from '../../group-by';
import { generationText } from '../../reports/generate-text';
import { findClash, writeCase } from '../../suite/write-case';
import { print, warn } from '../../text/console';
import { visible } from '../../text/visible';
import { count } from '../../text/words';
import { folderFor, type SearchFlags, searching, tellNotes } from './search';

export type GenerateFlags = SearchFlags;

const AIMED_CASES = 200;
/** With --count, so many inputs are tried for each case that is wanted, if that is more than usual. */
const TRIES_PER_CASE = 3;

const nameOf = ({ seed }: GenerateFlags, position: number): string =>
  `seed${seed}-${String(position + 1).padStart(4, '0')}`;

/** Each of the built-in assignment's cases is aimed at a mistake as it is made, so all are kept. */
async function writeAimedCases({ benches }: Workbench, root: string, flags: GenerateFlags): Promise<void> {
  const { samples } = await searching(benches, { count: AIMED_CASES, ...flags }, (options) =>
    drawSamples(benches, options),
  );
  const cases = samples.map(({ stock: { inputs }, draft, testCase, note }, at) => ({
    folder: join(root, inputs.topicOf?.(draft) ?? ''),
    files: inputs.filesOf(nameOf(flags, at), draft, testCase.expected, note),
  }));
  for (const [folder, own] of groupBy(cases, (each) => each.folder)) {
    const present = namesIn(folder);
    const [clash] = own.flatMap(({ files }) => findClash(folder, files, present) ?? []);
    if (clash) throw new UserError(`${clash.message}; nothing was written. Choose another --seed or folder.`);
  }
  for (const { folder, files } of cases) writeCase(folder, files);
  print(`Wrote ${count(cases.length, 'case')} to ${visible(root)}`);
}

async function writeChosenCases(workbench: Workbench, root: string, flags: GenerateFlags): Promise<void> {
  const { benches } = workbench;
  const folder = folderFor(root, benches, flags);
  const tries = (flags.count ?? 0) * TRIES_PER_CASE;
  const generation = await searching(benches, { ...flags, count: tries > 400 ? tries : undefined }, (options) =>
    chooseNewCases(workbench, options, flags.count),
  );
  tellNotes(generation.notes);
  const files = generation.cases.map(({ sample }, at) => folder.save(sample, nameOf(flags, at)));
  print(generationText(generation, files, root));
}

export function generateAction(root: string, flags: GenerateFlags): Promise<void> {
  const suite = suiteAround(root);
  const options = { ...flags, onWarning: warn };
  return suite === undefined
    ? withDefaultAssignment(root, options, (workbench) => writeAimedCases(workbench, root, flags))
    : withSuite({ ...options, paths: [suite] }, (workbench) => writeChosenCases(workbench, root, flags));
}
