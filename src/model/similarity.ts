// What `grade similar` finds. It is evidence for a person, and no part of any results.

export interface SimilarPair {
  students: [string, string];
  /** The share of their code that the two have in common, from 0 to 1. Rare code counts for more. */
  similarity: number;
}

/** What `--json` prints. */
export interface Similarity {
  version: 1;
  /** How many submissions were compared. */
  compared: number;
  /** Most alike first. */
  pairs: SimilarPair[];
  /** Students who are joined by a chain of close pairs. */
  clusters: string[][];
  notCompared: { student: string; reason: string }[];
}

export interface SourceText {
  path: string;
  text: string;
}

/** Lines of one of a student's files, counted from 1. */
export interface Passage {
  file: number;
  firstLine: number;
  lastLine: number;
}

/** What the page shows: the closest pairs, with their code. */
export interface SimilarityEvidence extends Omit<Similarity, 'pairs'> {
  pairs: (SimilarPair & { shared: [Passage, Passage][] })[];
  code: { student: string; files: SourceText[] }[];
  /** How many starter files were left out of the comparison. */
  starterFiles: number;
}

/** Pairs at least this alike join a cluster. */
export const CLUSTER_SIMILARITY = 0.5;
