import { UserError } from '../errors';
import type { Submission } from '../submissions/submission';
import type { TestCase } from '../suite/test-case';
import type { Assignment, Assignments } from './build/assignment';
import type { Machine } from '../execution/machine';
import type { ProgramFile } from '../model/program';
import { Program } from './program';
import type { Outcome, Remarks, Subject } from './subject';

/** Why a submission has no program, and whether that means 0 or no mark at all. */
interface Absence {
  reason: string;
  needsPerson: boolean;
}

export type Sources = { files: ProgramFile[]; notes: string[] } | Absence;

export async function readSources(submission: Submission, assignment: Assignment): Promise<Sources> {
  try {
    const listing = await submission.list();
    const selection = await assignment.recipe.select(listing.files);
    if (selection.kind !== 'found') {
      return { reason: [selection.reason, ...listing.notes].join('; '), needsPerson: selection.kind === 'ambiguous' };
    }
    const files: ProgramFile[] = [];
    for (const file of selection.files)
      files.push({ path: file.path, executable: file.executable, content: await file.read() });
    return { files, notes: [...listing.notes, ...selection.notes] };
  } catch (error) {
    if (error instanceof UserError) return { reason: error.message, needsPerson: true };
    throw error;
  }
}

/** A student's work, built and run away from the student's folder. */
export class SubmissionSubject implements Subject {
  readonly name: string;
  private readonly programs = new Map<Assignment, Promise<Program | Absence>>();
  private readonly notes = new Set<string>();
  private ungraded?: string;

  constructor(
    private readonly submission: Submission,
    private readonly assignments: Assignments,
    private readonly machine: Machine,
  ) {
    this.name = submission.name;
  }

  async run(testCase: TestCase): Promise<Outcome> {
    const assignment = this.assignments.forCase(testCase);
    if (!assignment) return { verdict: 'skipped', message: 'a dragon submission cannot run this kind of case' };
    const job = assignment.jobFor(testCase);
    if (!this.programs.has(assignment)) this.programs.set(assignment, this.open(assignment));
    const program = await this.programs.get(assignment)!;
    if (program instanceof Program) return program.run(job, testCase.hidden);
    if (program.needsPerson) this.ungraded ??= program.reason;
    return { verdict: 'build-error', message: program.reason };
  }

  async close(): Promise<Remarks> {
    const problems = new Set<string>();
    for (const opening of this.programs.values()) {
      const program = await opening;
      if (program instanceof Program) await program.close();
      const problem = program instanceof Program ? program.problem?.detail : program.reason;
      if (problem !== undefined && problem !== this.ungraded) problems.add(problem);
    }
    this.programs.clear();
    return {
      lms: this.submission.lms,
      ungraded: this.ungraded,
      notes: this.notes.size > 0 ? [...this.notes] : undefined,
      problems: problems.size > 0 ? [...problems] : undefined,
    };
  }

  private async open(assignment: Assignment): Promise<Program | Absence> {
    const sources = await readSources(this.submission, assignment);
    if ('reason' in sources) return sources;
    for (const note of sources.notes) this.notes.add(note);
    return new Program(sources.files, assignment, this.machine);
  }
}
