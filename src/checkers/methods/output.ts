import { digest } from '../../files/digest';
import { modeOf, normalForm, outputsMatch } from '../compare';
import { describeDiff, diffOutputs } from '../diff';
import { failed, type Method, passed } from '../method';

/** Compares stdout with the expected output. */
export const byOutput: Method = {
  appliesTo: ({ expected }) => expected !== undefined,
  judge({ expected, settings: { compare } }, { stdout }) {
    if (outputsMatch(expected!, stdout, compare)) return passed();
    const diff = diffOutputs(expected!, stdout, modeOf(compare));
    const normal = normalForm(stdout, modeOf(compare));
    const outputDigest = normal.trim() ? digest(normal).slice(0, 16) : undefined;
    return { ...failed('wrong-output', describeDiff(diff)), diff, outputDigest };
  },
};
