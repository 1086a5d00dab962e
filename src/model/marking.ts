/** What suite.json says of marks that do not come from cases. */
export interface Marking {
  /** The most marks for each item that a person marks. */
  rubric?: Record<string, number>;
  late?: LatePolicy;
}

export interface LatePolicy {
  /** ISO 8601, with its offset from UTC. */
  due: string;
  /** Marks, or a share of the maximum such as "10%". */
  perDay: number | string;
  most?: number | string;
}

/** A change to the mark from the cases. */
export interface Adjustment {
  kind: 'rule' | 'rubric' | 'late' | 'total';
  item: string;
  /** What it adds to the mark. A deduction is below 0. */
  marks: number;
  /** For a rubric item, what it adds to the maximum. */
  maxMarks?: number;
  reason?: string;
}
