import { MIB } from '../files/read';

export const LIMITS = {
  /** One file that is read. */
  fileBytes: 32 * MIB,
  /** All the files that are read from one submission. */
  submissionBytes: 128 * MIB,
  /** A zip inside another zip, which has to be unpacked in memory. */
  innerZipBytes: 128 * MIB,
  /** All such zips in one submission. */
  allInnerZipBytes: 256 * MIB,
  submissionEntries: 100_000,
  downloadEntries: 250_000,
  zipDepth: 3,
  folderDepth: 40,
  pathLength: 1024,
};

export function tooLarge(limit: number): Error {
  return new Error(`it is larger than the limit of ${limit / MIB} MiB`);
}
