import type { Inputs } from '../../assignments/inputs';

/** Applies every simplification that keeps `stillFails` true, until none does or `mayGoOn` says to stop. */
export async function shrink<Draft>(
  start: Draft,
  inputs: Pick<Inputs<Draft>, 'simplifications' | 'keyOf'>,
  stillFails: (draft: Draft) => Promise<boolean>,
  mayGoOn: () => boolean,
): Promise<Draft> {
  let draft = start;
  const tried = new Set([inputs.keyOf(draft)]);
  for (let before: Draft | undefined; before !== draft && mayGoOn();) {
    before = draft;
    for (const simplify of inputs.simplifications(draft)) {
      while (mayGoOn()) {
        const smaller = simplify(draft);
        const key = smaller === draft ? undefined : inputs.keyOf(smaller);
        if (key === undefined || tried.has(key)) break;
        tried.add(key);
        if (!(await stillFails(smaller))) break;
        draft = smaller;
      }
    }
  }
  return draft;
}
