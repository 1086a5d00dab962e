// Chooses new cases for a suite: few of them, which catch what its own cases miss.
import type { Variant } from '../model/variants';
import { count } from '../text/words';
import { type Change, changeOf } from './auditing/audit';
import { examineCases } from './auditing/examine';
import { MutantSuspect } from './mutation/mutant-suspect';
import { withSurvivors } from './mutation/survivors';
import { askEach, fewestCases, firstToCatch, type Suspect } from './workbench/cover';
import type { Workbench } from './workbench/open';
import { drawSamples, noNewInputs, sanitiserNotes, type SearchOptions } from './workbench/search';
import type { Sample } from './workbench/stock';

/** What a case catches that the suite and the cases before it do not. */
export interface Haul {
  mistakes: string[];
  changes: Change[];
}

export interface Generation {
  cases: (Haul & { sample: Sample })[];
  /** What is still not caught. */
  left: Haul;
  /** How many valid inputs they were chosen from. */
  tried: number;
  notes: string[];
  caveat?: string;
}

class MistakeSuspect implements Suspect {
  constructor(readonly mistake: Variant) {}

  async isCaughtBy({ stock: { assignment }, testCase }: Sample): Promise<boolean> {
    return (await assignment.rowOf?.(testCase))?.predict([this.mistake])?.mayPass === false;
  }

  rest(): Promise<void> {
    return Promise.resolve();
  }
}

const haulOf = (suspects: readonly Suspect[]): Haul => ({
  mistakes: suspects.filter((each) => each instanceof MistakeSuspect).map(({ mistake }) => mistake.name),
  changes: suspects.filter((each) => each instanceof MutantSuspect).map(changeOf),
});

/** Sound cases in which nothing is doubtful, those with answers of their own first. */
async function fillers(samples: readonly Sample[], taken: readonly Sample[], wanted: number): Promise<Sample[]> {
  const answerOf = ({ testCase }: Sample): string => testCase.expected?.toString('latin1', 0, 1000) ?? '';
  const answers = new Set(taken.map(answerOf));
  const spare = samples.filter((sample) => sample.doubt === undefined && !taken.includes(sample));
  const novel = spare.filter((sample) => answers.size < answers.add(answerOf(sample)).size);
  const found: Sample[] = [];
  for (const sample of new Set([...novel, ...spare])) {
    if (found.length >= wanted) break;
    if (await sample.stock.isSound(sample)) found.push(sample);
  }
  return found;
}

/** With `wanted`, the list is cut or filled up to so many cases. */
export async function chooseNewCases(
  { benches, plan }: Workbench,
  options: SearchOptions,
  wanted?: number,
): Promise<Generation> {
  const { lanes, stage } = options;
  const examined = plan && (await examineCases(plan, benches, stage));
  const mistakes = examined?.uncaught ?? (await benches[0]!.assignment.mistakes?.()) ?? [];
  const { samples, notes, caveat } = await drawSamples(benches, options, 'Making new inputs');
  if (samples.length === 0) throw noNewInputs(notes);
  const written = benches.filter(({ assignment }) => assignment.solution?.source);

  return withSurvivors(written, examined?.good ?? [], options, async ({ survivors }) => {
    const suspects: Suspect[] = [...mistakes.map((mistake) => new MistakeSuspect(mistake)), ...survivors];
    const title = `Looking for inputs that catch ${count(suspects.length, 'program')} that the cases miss`;
    const firsts = await askEach(suspects, lanes, stage(suspects.length, title), (each) => firstToCatch(each, samples));
    const known = new Map(suspects.flatMap((suspect, at) => (firsts[at] ? [[suspect, [firsts[at]]] as const] : [])));
    const namesMistake = ({ caught }: { caught: Suspect[] }): number => Number(haulOf(caught).mistakes.length > 0);
    const chosen = (await fewestCases(known, lanes, stage))
      .sort((a, b) => namesMistake(b) - namesMistake(a))
      .slice(0, wanted);
    const taken = chosen.map(({ sample }) => sample);
    const more = await fillers(samples, taken, (wanted ?? 0) - taken.length);
    const caught = new Set(chosen.flatMap((each) => each.caught));
    return {
      cases: [...chosen, ...more.map((sample) => ({ sample, caught: [] }))].map((each) => ({
        sample: each.sample,
        ...haulOf(each.caught),
      })),
      left: haulOf(suspects.filter((suspect) => !caught.has(suspect))),
      tried: samples.length,
      notes: [...notes, ...sanitiserNotes(benches)],
      caveat,
    };
  });
}
