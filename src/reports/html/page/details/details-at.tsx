import type { PagePlace } from '../address';
import { subjectAt, usePage } from '../navigation';
import { itemOf, type PageReport } from '../report';
import { AlikeDetails, CaseDetails } from './case';
import { CauseDetails } from './cause';
import { ChangeDetails } from './change';
import { CodeDetails, WithLineLinks } from './code';
import { Details, NotHere } from './frame';
import { ResultDetails } from './result';
import { MistakeDetails, ProblemDetails, SharedOutputDetails } from './shared';
import { AbsenteeDetails, StudentDetails } from './student';

function detailsAt(report: PageReport, place: PagePlace) {
  const { student, case: id, cause, mistake, problem, output, like, change, absent, file, line } = place;
  const stranger = [student, like].find((name) => name !== undefined && !report.subjectByName.has(name));
  if (stranger !== undefined) return <NotHere what={`student called "${stranger}"`} />;
  const testCase = id === undefined ? undefined : report.caseById.get(id);
  if (id !== undefined && !testCase) return <NotHere what={`case called "${id}"`} />;
  const subject = subjectAt(report, place);

  if (change !== undefined) return <ChangeDetails name={change} />;
  if (mistake !== undefined) return <MistakeDetails mistake={mistake} />;
  if (problem !== undefined) return <ProblemDetails problem={problem} />;
  if (output !== undefined) return <SharedOutputDetails id={output} student={like} />;
  if (absent !== undefined) return <AbsenteeDetails id={absent} />;
  if (subject && file !== undefined) return <CodeDetails subject={subject} path={file} line={line} />;
  if (cause !== undefined)
    return subject ? <CauseDetails subject={subject} causeKey={cause} /> : <NotHere what="such cause of failures" />;
  if (subject)
    return testCase ? <ResultDetails item={itemOf(subject, testCase)} /> : <StudentDetails subject={subject} />;
  if (!testCase) return <NotHere what="such place" />;
  if (like === undefined) return <CaseDetails testCase={testCase} />;
  return <AlikeDetails item={itemOf(report.subjectByName.get(like)!, testCase)} />;
}

export function DetailsAt({ place }: { place: PagePlace | undefined }) {
  const { report } = usePage();
  if (!place) return <Details title="Nothing to show" />;
  return <WithLineLinks subject={subjectAt(report, place)}>{detailsAt(report, place)}</WithLineLinks>;
}
