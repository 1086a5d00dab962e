import { Meter } from '../../../../page-kit/text';
import { remarkOn } from '../../../tally';
import { isGraded, outOf, shareOf } from '../../components/marks';
import { StudentName } from '../../components/names';
import { NotFinalTag } from '../../components/subject';
import { placeOfAbsentee } from '../details/student';
import type { PagePlace } from '../address';
import type { View } from '../navigation';
import { compareNames, type PageReport, type PageSubject, withoutOutputs } from '../report';
import { findStudents, type Named } from '../search';
import { joined, ListSearch, openList } from './list';
import { oncePer } from '../../../../once-per';

interface StudentRow extends Named {
  index: number;
  place: PagePlace;
  /** Absent for a student who handed in nothing. */
  subject?: PageSubject;
}

const rowsOf = oncePer(({ subjects, absentees = [] }: PageReport): StudentRow[] =>
  [
    ...subjects.map((subject) => ({ name: subject.name, lms: subject.lms, subject, place: { student: subject.name } })),
    ...absentees.map((absentee) => ({ ...absentee, place: placeOfAbsentee(absentee) })),
  ]
    .sort((a, b) => compareNames(a.name, b.name))
    .map((row, index) => ({ ...row, index })),
);

function marksOf({ subject }: StudentRow) {
  if (!subject) return 'No submission';
  return isGraded(subject) ? <Meter share={shareOf(subject)}>{outOf(subject)}</Meter> : 'Not graded';
}

export const STUDENTS: View = {
  name: 'students',
  title: 'Students',
  open(report, _filter, settings) {
    const all = rowsOf(report);
    const items = findStudents(all, settings['students.search'] ?? '');
    const list = openList<StudentRow>(
      {
        id: 'students',
        label: 'Students',
        pageSize: 25,
        whenEmpty: 'No student has that name or id.',
        items,
        placeOf: ({ place }) => place,
        columns: [
          {
            title: 'Student',
            cell: (row) => [<StudentName subject={row} />, row.subject && <NotFinalTag subject={row.subject} />],
            rank: ({ index }) => index,
          },
          {
            title: 'Marks',
            class: 'share',
            cell: marksOf,
            rank: ({ subject }) => (!subject ? -2 : isGraded(subject) ? subject.score : -1),
          },
          {
            title: 'Remark',
            class: 'remark optional',
            cell: ({ subject }) =>
              subject && <span class="gist">{remarkOn(withoutOutputs(report, subject)) || subject.notes?.[0]}</span>,
          },
        ],
      },
      settings,
    );
    const search = (
      <ListSearch id="students" placeholder="Name or id" noun="student" found={items.length} total={all.length} />
    );
    return joined([list], [search, list.content]);
  },
};
