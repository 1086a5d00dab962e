import type { LmsEntry } from '../model/results';

/** What a download or a worksheet says of when one student handed in. Nothing in it is guessed. */
export interface HandIn {
  /** An instant, in ISO 8601 with its offset from UTC. */
  submittedAt?: string;
  /**
   * How long after the site's own due time, or the extension given there. 0 is on time.
   * Moodle writes only the two largest units, so `isRoundedDown` says that it may be up to one of the smaller more.
   */
  lateSeconds?: number;
  isRoundedDown?: boolean;
  /** The site says that it was late, but not by how much. */
  isFlaggedLate?: boolean;
  /** A time as Moodle wrote it. It has no time zone, so it is for a person to read. */
  timeAsWritten?: string;
}

export function handInOfDownload(lms: LmsEntry | undefined): HandIn {
  if (lms?.submittedAt !== undefined) return { submittedAt: lms.submittedAt };
  return lms?.late ? { isFlaggedLate: true } : {};
}
