// The failures that students have in common.
import { whole } from '../../../../page-kit/numbers';
import { Hint, Meter, Section } from '../../../../page-kit/text';
import { formatMark, someOf } from '../../../../text/words';
import { lossesInOutput, lossesTo, marksLostBy } from '../details/shared';
import type { PagePlace } from '../address';
import type { View } from '../navigation';
import { joined, openList } from './list';

interface MistakeRow {
  title: string;
  place: PagePlace;
  students: number;
  marksLost: number;
}

export const MISTAKES: View = {
  name: 'mistakes',
  title: 'Mistakes',
  open(report, _filter, settings) {
    const { sharedMistakes = [], sharedOutputs = [] } = report.insight ?? {};
    const part = (id: string, label: string, heading: string, whenEmpty: string, items: MistakeRow[]) => {
      const list = openList<MistakeRow>(
        {
          id,
          label,
          whenEmpty,
          pageSize: 10,
          items: items.sort((a, b) => b.marksLost - a.marksLost || b.students - a.students),
          placeOf: ({ place }) => place,
          columns: [
            { title: heading, cell: ({ title }) => title },
            {
              title: 'Students',
              class: 'share',
              cell: ({ students }) => <Meter share={students / report.subjects.length}>{whole(students)}</Meter>,
              rank: ({ students }) => -students,
            },
            {
              title: 'Marks lost',
              class: 'number',
              cell: ({ marksLost }) => formatMark(marksLost),
              rank: ({ marksLost }) => -marksLost,
            },
          ],
        },
        settings,
      );
      return { ...list, content: <Section title={label}>{list.content}</Section> };
    };

    const causes = sharedMistakes.map((shared) => ({
      title: shared.title,
      place: { mistake: shared.mistake },
      students: shared.students.length,
      marksLost: shared.marksLost ?? marksLostBy(lossesTo(report, shared)),
    }));
    const outputs = sharedOutputs.map((group) => ({
      title: someOf(group.cases, 2),
      place: { output: group.cases[0], like: group.students[0] },
      students: group.students.length,
      marksLost: marksLostBy(lossesInOutput(report, group)),
    }));
    const parts = [
      part('mistakes', 'Causes across the class', 'Cause', 'No cause was found for any failure.', causes),
      part(
        'outputs',
        'Identical wrong outputs',
        'On cases',
        'No students share a wrong output that is left unexplained.',
        outputs,
      ),
    ];
    const note = <Hint>Marks lost are summed over the class. A case that shows two mistakes counts for both.</Hint>;
    return joined(parts, [...parts.map(({ content }) => content), note]);
  },
};
