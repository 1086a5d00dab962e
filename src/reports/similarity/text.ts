import type { Similarity } from '../../model/similarity';
import { visible } from '../../text/visible';
import { count, someOf } from '../../text/words';
import { CAUTION, percent } from './wording';

const MOST_ROWS = 20;

function listed(heading: string, rows: string[]): string[] {
  const more = rows.length > MOST_ROWS ? [`and ${rows.length - MOST_ROWS} more`] : [];
  return rows.length === 0 ? [] : [[heading, ...rows.slice(0, MOST_ROWS), ...more].join('\n  ')];
}

export function similarityText({ compared, pairs, clusters, notCompared }: Similarity, pageFile: string): string {
  const pairRows = pairs.map(
    ({ students, similarity }) => `${percent(similarity).padStart(4)}  ${students.map(visible).join('  and  ')}`,
  );
  const clusterRows = clusters
    .filter(({ length }) => length > 2)
    .map((members) => `${members.length} students: ${someOf(members.map(visible), 8)}`);
  const leftOutRows = notCompared.map(({ student, reason }) => visible(`${student}: ${reason}`));
  return [
    `Compared ${count(compared, 'submission')}.${pairs.length === 0 ? ' No two share code of their own.' : ''}`,
    ...listed('Most alike:', pairRows),
    ...listed('Clusters:', clusterRows),
    ...listed('Not compared:', leftOutRows),
    ...(pairs.length > 0 ? [`${CAUTION}\nSide by side: ${visible(pageFile)}`] : []),
  ].join('\n\n');
}
