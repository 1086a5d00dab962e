/** What suite.json says of marks that do not come from cases. */
export interface Marking {
  /** The most marks for each item that a person marks. */
  rubric?: Record<string, number>;
  late?: LatePolicy;
}

export interface LatePolicy {
  /** ISO 8601. It needs its offset from UTC unless there is a `zone`. */
  due: string;
  /** A time zone's name, such as Europe/Berlin. Days late are counted on its clocks. */
  zone?: string;
  /** Marks, or a share of the maximum such as "10%". */
  perDay: number | string;
  most?: number | string;
}

/** A change to the mark from the cases. */
export interface Adjustment {
  kind: 'rule' | 'case' | 'rubric' | 'late' | 'total';
  item: string;
  /** For a case's marks: its id. `item` leaves out that of a hidden case, since the student reads it. */
  case?: string;
  /** What it adds to the mark. A deduction is below 0. */
  marks: number;
  /** What it adds to the maximum: a rubric item's maximum or, for a total, that of the unmarked items that it replaces. */
  maxMarks?: number;
  reason?: string;
  /** What it would have been, if it was cut short to keep the mark between 0 and the maximum. */
  inFull?: { marks: number; reason?: string };
}

/** A place in a student's code, as it was when a marker looked at it. */
export interface CodeSpot {
  /** The path as it was handed in. */
  file: string;
  line?: number;
  /** The line's text, as `quotedLine` gives it. */
  source?: string;
  /** Of the whole file's text. */
  checksum?: string;
}

/** What a marker says of a student's work. */
export interface CodeComment extends Partial<CodeSpot> {
  text: string;
  /** For a deduction: the rubric's item, and its marks, which are below 0. `adjustments` already include them. */
  item?: string;
  marks?: number;
  /** What has changed since it was made: its line, only the rest of its file, or so much that the place is gone. */
  changed?: 'line' | 'file' | 'gone';
}

/** A line of code, short enough for a cell of a spreadsheet. */
export const quotedLine = (line: string): string => line.replaceAll('\t', ' ').trim().slice(0, 300).trim();

/** A sum of marks, rounded so that thirds of a mark add up to a whole one. */
export const withoutNoise = (marks: number): number => Math.round(marks * 1e6) / 1e6;
