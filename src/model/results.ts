// The content of results.json. Every report is drawn from these values alone.
import type { FailureCause } from './failure-cause';
import type { Exhibit, Finding } from './findings';
import type { Adjustment, CodeComment, Marking } from './marking';

export const VERDICTS = [
  'pass',
  'wrong-output',
  'crash',
  'time-limit',
  'memory-limit',
  'output-limit',
  'process-limit',
  'build-error',
  'rule-violation',
  'not-graded',
  'broken-case',
  'skipped',
] as const;

export type Verdict = (typeof VERDICTS)[number];

export interface Results {
  version: 1;
  /** What was graded: the built-in simulators, one program, or a class. */
  mode: 'simulator' | 'program' | 'class';
  /** The cases, in the same order as every subject's `cases`. */
  suite: CaseInfo[];
  subjects: SubjectResult[];
  /** For a class. */
  insight?: Insight;
  /** With `--baseline`: whose marks differ from that run's. */
  changes?: MarkChange[];
  shard?: Shard;
  invocation?: Invocation;
  marking?: Marking;
  /** For a class: equal for runs on the same cases, settings and options, whoever the students are. */
  fingerprint?: string;
  /** Whether only some of the suite's cases were chosen, so that a score is not the whole mark. */
  isPartial?: true;
  /** Source code and archives in a class's download that belong to no student. */
  strays?: string[];
  /** With `--gradebook`: the students in it to whom no submission is matched. */
  absentees?: Absentee[];
}

export interface Absentee {
  name: string;
  lms: Pick<LmsEntry, 'system' | 'id'>;
}

/** The paths and options of the command, as typed. Reports use them to say how to run a case again. */
export interface Invocation {
  paths: string[];
  /** The words of the options that can change a verdict, such as `--exec` and `--time-limit`. */
  flags: string[];
  submission?: string;
  class?: string;
  /** The path of the kit's check.js that made the run, if one did. */
  kit?: string;
}

export interface CaseInfo {
  id: string;
  group: string;
  /** The input's path, as typed or found from the working folder. */
  file: string;
  /** Students are told nothing of a hidden case but its marks. */
  hidden?: true;
  note?: string;
  /** The folder whose marks are given only if all its cases pass. */
  allOrNothing?: string;
  /** Folders, relative to the case's own. This case earns marks only if every case in them earns some. */
  needs?: string[];
  /** Folders, relative to the case's own. This case's credit is capped at the lowest credit in them. */
  leastOf?: string[];
  /** Kept for the first cases of a suite and for failures. */
  quest?: QuestExhibit;
  playback?: PlaybackExhibit;
  diverged?: DivergenceExhibit;
  /** The input, arguments, files and expected output. Kept for the first cases, and for those with a detailed failure. */
  exhibits?: Exhibit[];
}

export type Cell = readonly [row: number, col: number];

export interface QuestExhibit {
  map: readonly (readonly number[])[];
  damage: number;
  hp: number;
  landmarks: { heritage: Cell; key: Cell; timeIllusion: Cell; chaos?: Cell };
  /** The expected path, as `(0,0)(0,1)…`. */
  route: string;
  /** For each step of `route`: the seconds that it takes, and the HP left after it. */
  steps?: { seconds: number[]; hp: number[] };
}

/** Where the replay of a game's log first differs from what the log recorded. */
export interface DivergenceExhibit {
  /** `turn` or `tick`. */
  stepName: string;
  lastGoodStep: number;
  firstBadStep: number;
  /** The end of the transcript, which stops at the first bad step. */
  transcript: [step: number, text: string][];
  /** How many lines before those are left out. */
  omitted: number;
}

/** The data needed to replay a platformer log. */
export interface PlaybackExhibit {
  rulesVersion: number;
  seed: number;
  level: number;
  /** The number of the last tick. */
  ticks: number;
  inputs: [tick: number, input: string][];
}

export interface SubjectResult {
  name: string;
  /** The final mark. */
  score: number;
  maxScore: number;
  /**
   * The mark before `adjustments`. Present with them. `ungraded` moves here when a person gives the whole mark, and to
   * `wasUngraded` when a person marks each case that needed one.
   */
  fromCases?: { score: number; maxScore: number; ungraded?: string; wasUngraded?: string };
  adjustments?: Adjustment[];
  /** A marker's comments and deductions, in the order of the code. */
  comments?: CodeComment[];
  /** Rubric items that nobody has marked yet, and `days late` if that is not known. While there are any, the mark is not final. */
  unmarked?: string[];
  /** Who the student is in the download that the class came from, or in its roster. */
  lms?: LmsEntry;
  /** Why there is no mark: someone has to look at this submission. */
  ungraded?: string;
  /** Choices made in reading the submission, such as taking main-1.cpp for main.cpp. */
  notes?: string[];
  /** Compiler errors and broken source rules, in full. The cases that they fail carry only the first line. */
  problems?: string[];
  /** For each of `problems`, the `cause.key` of the cases that it kept from running. */
  problemKeys?: string[];
  /** About the program as a whole, such as the compiler's warnings. None comes from a hidden case. */
  findings?: Finding[];
  /** How the submission was built and run, where its language was recognised. */
  commands?: { language: string; build?: string; run: string };
  /** Findings name a file by its path in the build. This gives its path in the submission, where the two differ. */
  handedInAs?: Record<string, string>;
  cases: CaseResult[];
}

export interface LmsEntry {
  system: 'moodle' | 'canvas' | 'gradescope' | 'roster';
  /** Moodle's participant or group, Canvas's user, Gradescope's submission, or a roster's id. It may be empty. */
  id: string;
  /** The name in a Moodle or Canvas download, if the subject's was extended to tell namesakes apart; or a roster's folder. */
  name?: string;
  /** Canvas's flag, which does not say how late. */
  late?: true;
  /** Canvas's number for one of the uploaded files. Feedback goes back under it. */
  attachment?: string;
  /** From Gradescope, in ISO 8601 with its offset from UTC. */
  submittedAt?: string;
  /** From Gradescope or a roster: who handed it in. A team has several. */
  members?: { name: string; id?: string; email?: string }[];
}

export interface CaseResult {
  id: string;
  verdict: Verdict;
  score: number;
  /** 0 for a skipped or broken case, which counts for nothing. */
  maxScore: number;
  /** What happened, in one line. */
  message?: string;
  /** About the case itself, such as that a game's log is incomplete. They change no verdict. */
  warnings?: string[];
  /** Present for every failure. */
  cause?: FailureCause;
  /** For a broken case: the line of the suite's file that is at fault. */
  place?: { file: string; line: number };
  /** Why it happened, for a person to read. */
  diagnosis?: string;
  /** The catalogue names of the mistakes in the diagnosis. */
  mistakes?: string[];
  diff?: Diff;
  /** The end of what the program wrote to stderr. */
  stderr?: string;
  /** For a quest, the path that the program printed, as `(0,0)(0,1)…`. Its cells may lie off the map. */
  route?: string;
  /** Equal for equal wrong outputs. */
  outputDigest?: string;
  /** The most useful first. `diagnosis` and `mistakes` are made from them. */
  findings?: Finding[];
  /** What the program printed, before a crash or a limit too. A transcript is kept for a pass as well. */
  exhibits?: Exhibit[];
}

/** The first difference between two outputs, with a little around it. */
export interface Diff {
  /** The position of the first difference in the expected output, counted from 1. */
  line: number;
  column: number;
  rows: DiffRow[];
  /** Whether more differences follow the rows. */
  more: boolean;
}

export interface DiffRow {
  side: 'both' | 'expected' | 'actual';
  line: number;
  /** Ready to show: invisible characters are escaped, `·` is a trailing space and `…` a cut. */
  text: string;
  /** The index in `text` of the first difference, on the first row of either side. */
  mark?: number;
}

export interface Insight {
  /** For each case that counted, in suite order. */
  passRates: { id: string; passed: number; graded: number }[];
  /** The causes of the class's failures, the one that lost most marks first. */
  sharedMistakes: SharedMistake[];
  /** Students who gave the same undiagnosed wrong output on each of some cases, largest group first. */
  sharedOutputs: { cases: string[]; students: string[] }[];
  /** Cases on which most of the class agrees on an output other than the expected one. */
  suspectCases: { id: string; agreeing: number; graded: number }[];
}

/** One cause of failure, and the students who have it. Results of older releases have only the first three fields. */
export interface SharedMistake {
  /** An id, which is not for showing. For a named mistake it is the name in a result's `mistakes`. */
  mistake: string;
  /** A sentence. It may hold users' text. */
  title: string;
  students: string[];
  /**
   * What the students share: a known mistake, another kind of finding, a reason that the code was not run, the way that
   * the program ended, or only the cases on which the output is wrong.
   */
  kind?: 'named' | 'finding' | 'not-run' | 'ending' | 'same-cases';
  /** By all the students. A case that shows two named mistakes counts for both. */
  marksLost?: number;
  /** For each of `students`. `example` is the id of their first case with this cause. */
  losses?: { example: string; cases: number; marksLost: number }[];
}

export interface MarkChange {
  name: string;
  /** Either is absent when that run has no mark for the subject. */
  before?: number;
  after?: number;
  /** What each mark is out of. */
  maxBefore?: number;
  maxAfter?: number;
  cases: { id: string; before?: Verdict; after?: Verdict }[];
  /** The baseline does not have this subject. */
  isNew?: true;
  /** Those that differ, with what each added to the mark in either run. `reason` is this run's. */
  adjustments?: (Pick<Adjustment, 'kind' | 'item' | 'reason'> & { before?: number; after?: number })[];
}

export interface Shard {
  /** Counted from 1. */
  index: number;
  count: number;
  /** Equal for the shards of one run. */
  fingerprint: string;
  /** How many cases, or students for a class, all the shards have together. */
  total: number;
  /** For one program: what `grade merge` needs to name its mistakes over the whole suite. Not for other use. */
  evidence?: (object | null)[];
}

/** Whether the subject is at fault, rather than the case being broken, skipped or left to a person. */
export function isFailure(verdict: Verdict): boolean {
  return verdict !== 'pass' && verdict !== 'skipped' && verdict !== 'broken-case' && verdict !== 'not-graded';
}

/** A failure specific to its case. A build error or a broken rule with no details is reported once for the whole subject. */
export const isOwnFailure = ({
  verdict,
  findings,
  stderr,
}: Pick<CaseResult, 'verdict' | 'findings' | 'stderr'>): boolean =>
  isFailure(verdict) &&
  ((verdict !== 'build-error' && verdict !== 'rule-violation') || (findings ?? stderr) !== undefined);
