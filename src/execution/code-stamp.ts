import { readFileSync } from 'node:fs';
import { version } from '../../package.json';
import { digest } from '../files/digest';

let stamp: string | undefined;

/**
 * For cache keys: it changes with grade's code, even if the version does not. In a bundle that code is this file, and
 * the parts that it names by their digests.
 */
export const codeStamp = (): string => (stamp ??= digest(version, readFileSync(__filename)));
