import { readFileSync } from 'node:fs';
import { version } from '../../package.json';
import { digest } from '../files/digest';

let stamp: string | undefined;

/** For cache keys: it changes with grade's own code, which in a bundle is this file, even if the version does not. */
export const codeStamp = (): string => (stamp ??= digest(version, readFileSync(__filename)));
