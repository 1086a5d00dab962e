import { under } from '../../submissions/support';
import { project } from '../../support/project';

/** The right answer is twice the input. */
export const CASES = { 'a.in': '1\n', 'a.out': '2\n', 'b.in': '4\n', 'b.out': '8\n' };

/** Grades a class of `{name: files}`. `marks` has each student's score, or `none`. */
export function gradeClass(students, suite = CASES, env = {}) {
  const files = Object.entries(students).map(([name, own]) => under(`class/${name}/`, own));
  const folder = project(Object.assign(under('cases/', suite), ...files));
  const { stderr } = folder.grade(['cases', '--class', 'class', '--layout', 'folders'], { env });
  if (!folder.has('reports/results.json')) throw new Error(stderr);
  const { subjects } = folder.results();
  return {
    ...Object.fromEntries(subjects.map((each) => [each.name, each])),
    marks: Object.fromEntries(subjects.map(({ name, ungraded, score }) => [name, ungraded ? 'none' : score])),
    folder,
  };
}

/** What a student is told first of a case. */
export const findingOn = ({ cases }, at = 0) => cases[at].findings?.[0]?.text;
