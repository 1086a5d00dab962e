import type { SubjectResult } from '../model/results';

export interface SubmittedFile {
  /** Relative to the submission, with `/`. It never leads outside it. */
  path: string;
  executable: boolean;
  /** Set for a link, a damaged zip or the like. It stays in the list because the work may be inside it. */
  unreadable?: string;
  /** Reads on demand, so that a file nobody needs costs nothing. Rejects with a `UserError` past a size limit. */
  read(): Promise<Buffer>;
}

/** One student's work, wherever it is kept. */
export interface Submission {
  /** Unique within a class. */
  name: string;
  lms?: SubjectResult['lms'];
  /** The files, with zips opened and litter left out. Rejects with a `UserError` when they cannot be read. */
  list(): Promise<{ files: SubmittedFile[]; notes: string[] }>;
}

/** The files to build from, or why there are none. A missing file earns 0; an ambiguous or unreadable one needs a person. */
export type Selection =
  { kind: 'found'; files: SubmittedFile[]; notes: string[] } | { kind: 'missing' | 'ambiguous'; reason: string };
