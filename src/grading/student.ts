import type { Assignment } from '../assignments/assignment';
import { areSameWork, type Candidate, type Work } from '../assignments/candidates';
import { readCandidates } from '../assignments/sources';
import { UserError } from '../errors';
import { digestFiles } from '../execution/run-store';
import type { BuildProblem } from '../model/program';
import type { Violation } from '../model/rules';
import { studentsCalled } from '../submissions/match';
import type { Submission } from '../submissions/submission';
import { didYouMean } from '../text/nearest';
import { quote } from '../text/visible';
import { someOf } from '../text/words';
import { chooseCandidate, twoPrograms } from './choose-candidate';
import type { RunOptions } from './options';
import type { BuildResult, Subject } from './subject';

const MOST_VIOLATIONS_SHOWN = 20;

function ruleProblem(violations: Violation[]): BuildProblem {
  const messages = violations.flatMap((violation) => violation.messages);
  const more = messages.length > MOST_VIOLATIONS_SHOWN ? [`… and ${messages.length - MOST_VIOLATIONS_SHOWN} more`] : [];
  const detail = [...messages.slice(0, MOST_VIOLATIONS_SHOWN), ...more].join('\n');
  return { verdict: 'rule-violation', message: messages[0]!, detail, isRepeatable: true };
}

async function buildCandidate({ files, notes, entryPoint }: Candidate, assignment: Assignment): Promise<BuildResult> {
  const build: Assignment['build'] = (some, purpose) => assignment.build(some, purpose, entryPoint);
  const facts = { notes, source: { files, build } };
  const violations = await assignment.checkRules(files, entryPoint);
  const fatal = violations.filter(({ costs, isUndecided }) => costs === undefined && !isUndecided);
  if (fatal.length > 0) return { ...facts, problem: ruleProblem(fatal) };
  const built = await build(files, 'grade');
  return 'program' in built ? { ...facts, ...built, violations } : { ...facts, problem: built };
}

/** The program that won on one assignment, and the names of all that were in the running. */
interface Winner {
  candidate: Work;
  among: string[];
}

/** `winners` are those of the student's other assignments, and gain this one's. */
export async function buildSubmission(
  submission: Submission,
  assignment: Assignment,
  winners: Winner[] = [],
): Promise<BuildResult> {
  const candidates = await readCandidates(submission, assignment);
  if ('problem' in candidates) return candidates;
  const { built, proven } = await chooseCandidate(candidates, {
    assignment,
    build: (each) => buildCandidate(each, assignment),
  });
  if (!proven) return built;
  // Two versions must not each earn the marks of the cases that they happen to pass.
  const among = candidates.list.map(({ name }) => name);
  const rival = winners.find(
    (other) =>
      !areSameWork(other.candidate, proven) &&
      among.includes(other.candidate.name) &&
      other.among.includes(proven.name),
  );
  winners.push({ candidate: { name: proven.name, sources: proven.sources }, among });
  if (!rival) return built;
  if ('program' in built) await built.program.close();
  return twoPrograms([rival.candidate, proven]);
}

/** A student's work, built and run away from the student's folder. */
export function studentSubject(submission: Submission, whySkipped: Subject['whySkipped']): Subject {
  const winners: Winner[] = [];
  return {
    name: submission.name,
    lms: submission.lms,
    whySkipped,
    build: (assignment) => buildSubmission(submission, assignment, winners),
    async identify(assignments) {
      const parts = [submission.name];
      for (const assignment of assignments) {
        const candidates = await readCandidates(submission, assignment);
        parts.push('list' in candidates ? digestFiles(candidates.list.flatMap(({ files }) => files)) : '');
      }
      return parts;
    },
  };
}

function onlyStudent(name: string, submissions: Submission[]): Submission {
  const [student, ...others] = studentsCalled(name, submissions);
  const names = (some: Submission[]): string[] => some.map((each) => each.name);
  if (!student)
    throw new UserError(
      `--student: nobody in the class is called ${quote(name)}${didYouMean(name, names(submissions))}`,
    );
  if (others.length > 0)
    throw new UserError(`--student: ${quote(name)} could be ${someOf(names([student, ...others]), 5)}`);
  return student;
}

/** The work that `--submission` or `--class` names. `ignore` are the folders in it that are the teacher's. */
export async function findWork(
  options: Omit<RunOptions, 'paths'>,
  ignore: string[],
): Promise<{ submissions: Submission[]; strays?: string[] }> {
  if (options.class === undefined)
    return { submissions: [(await import('../submissions/open')).openSubmission(options.submission!)] };
  const { findSubmissions } = await import('../submissions/class');
  const found = await findSubmissions(options.class, {
    layout: options.layout,
    roster: options.roster,
    ignore: [...ignore, ...(options.reportDir ? [options.reportDir] : [])],
  });
  options.onNote?.(found.layoutLine);
  for (const warning of found.warnings) options.onWarning?.(warning);
  return {
    submissions: options.student === undefined ? found.submissions : [onlyStudent(options.student, found.submissions)],
    strays: found.strays.length > 0 ? found.strays : undefined,
  };
}
