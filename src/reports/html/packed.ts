// The results as the page holds them. Cases and outcomes repeat a great deal, so each distinct one is kept once.
import type { CaseInfo, CaseResult, Results, Shard, SubjectResult } from '../../model/results';

/** The page without its data, below the package's folder. */
export const TEMPLATE_FILE = 'dist/report-page.html';
export const DATA_ID = 'results';
export const DATA_OPENING = `<script type="application/json" id="${DATA_ID}">`;

export type Outcome = Omit<CaseResult, 'id'>;

/** A case without its name, which is the last part of its id. */
export interface CaseShape extends Omit<CaseInfo, 'id' | 'file'> {
  /** The id up to the name. */
  folder: string;
  /** The file's path before and after the name. If the name is not in it, the first is the whole path. */
  fileStart: string;
  fileEnd?: string;
}

export function fileOf({ fileStart, fileEnd }: CaseShape, name: string): string {
  return fileEnd === undefined ? fileStart : fileStart + name + fileEnd;
}

export interface PackedResults extends Pick<Results, 'mode' | 'insight' | 'changes'> {
  shard?: Pick<Shard, 'index' | 'count'>;
  names: string[];
  shapes: CaseShape[];
  /** For each case, an index into `shapes`. */
  shapeOfCase: number[];
  outcomes: Outcome[];
  /** Their `cases` are indexes into `outcomes`. */
  subjects: (Omit<SubjectResult, 'cases'> & { cases: number[] })[];
}
