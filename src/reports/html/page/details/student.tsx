import type { Absentee, LmsEntry } from '../../../../model/results';
import { Link } from '../../../../page-kit/controls';
import { Callout, Prose, Section } from '../../../../page-kit/text';
import { listOf } from '../../../../text/words';
import { hasCaseMarks, isGraded, outOf } from '../../components/marks';
import { StudentName } from '../../components/names';
import {
  CausesTable,
  Commands,
  hasMarkSheet,
  MarkSheet,
  NotFinalTag,
  Notices,
  ProgramFindings,
} from '../../components/subject';
import { GroupTotals } from '../group-totals';
import type { PagePlace } from '../address';
import { placeOfSubject, usePage } from '../navigation';
import type { PageSubject } from '../report';
import { causesFor } from './cause';
import { CodeLink } from './code';
import { Details, NotHere } from './frame';
import { commentLines } from '../../../comment-text';

const LMS_NAMES = { moodle: 'Moodle', canvas: 'Canvas', gradescope: 'Gradescope', roster: 'Roster' };

const LmsId = ({ lms }: { lms?: LmsEntry }) =>
  lms && lms.id !== '' && <span>{`${LMS_NAMES[lms.system]} id ${lms.id}`}</span>;

export function StudentDetails({ subject }: { subject: PageSubject }) {
  const { report, follow, listCases } = usePage();
  const { name, lms, commands } = subject;
  const team = lms?.members?.map((member) => member.name) ?? [];
  const causes = causesFor(report, subject);
  return (
    <Details title={<StudentName subject={subject} />}>
      <p class="byline">
        {isGraded(subject) && (
          <b>
            {outOf(subject)} marks
            <NotFinalTag subject={subject} />
          </b>
        )}
        <LmsId lms={lms} />
        {team.length > 1 && <span>Handed in by {listOf(team, 'and')}</span>}
        <CodeLink subject={subject} />
        <Link onClick={() => listCases({ subject })}>List this student’s cases</Link>
      </p>
      {causes.length > 0 && (
        <Section title="Causes, in order of marks lost">
          <CausesTable
            subject={subject}
            causes={causes}
            pageSize={10}
            onOpen={({ key }) => follow({ ...placeOfSubject(report, name), cause: key })}
          />
        </Section>
      )}
      <Notices subject={subject} />
      <ProgramFindings subject={subject} />
      {hasMarkSheet(subject) && (
        <Section title="How the mark is made up">
          <MarkSheet subject={subject} />
        </Section>
      )}
      {subject.comments && (
        <Section title="The marker’s comments">
          <Prose text={subject.comments.flatMap(commentLines).join('\n')} />
        </Section>
      )}
      {hasCaseMarks(subject) && (
        <Section title="Totals by group">
          <GroupTotals subject={subject} marksTitle="Marks" />
        </Section>
      )}
      {commands && (
        <Section title="How it was built and run">
          <Commands commands={commands} />
        </Section>
      )}
    </Details>
  );
}

/** The id tells namesakes apart. */
export const placeOfAbsentee = ({ name, lms }: Absentee): PagePlace => ({ absent: lms.id || name });

export function AbsenteeDetails({ id }: { id: string }) {
  const absentee = usePage().report.absentees?.find((each) => placeOfAbsentee(each).absent === id);
  if (!absentee) return <NotHere what={`student "${id}" without a submission`} />;
  return (
    <Details title={<StudentName subject={absentee} />}>
      <p class="byline">
        <LmsId lms={absentee.lms} />
      </p>
      <Callout tone="warning" title="No submission">
        This student is in the gradebook, and no submission in the download is matched to them. They have no mark, count
        in no average, and their row is left as it was.
      </Callout>
    </Details>
  );
}
