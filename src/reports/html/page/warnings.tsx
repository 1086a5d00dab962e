// What must be read before the marks are trusted.
import type { ComponentChildren } from 'preact';
import { Link } from '../../../page-kit/controls';
import { counted, whole } from '../../../page-kit/numbers';
import { Callout, Disclosure } from '../../../page-kit/text';
import { visible } from '../../../text/visible';
import { listOf } from '../../../text/words';
import { isFinal, isGraded } from '../components/marks';
import type { ShortResult } from '../packed';
import { placeOfAbsentee } from './details/student';
import type { PagePlace } from './address';
import { usePage } from './navigation';
import type { PageReport } from './report';

/** The most lines under a warning's title, with the one that opens the rest. */
const MOST_LINES = 3;

interface ListedProps<Item> {
  items: readonly Item[];
  title: string;
  draw: (item: Item) => ComponentChildren;
}

const Items = <Item,>({ items, draw }: Omit<ListedProps<Item>, 'title'>) => (
  <ul>
    {items.map((item) => (
      <li>{draw(item)}</li>
    ))}
  </ul>
);

/** A warning that lists the items. Nothing if there are none. */
function Listed<Item>({ items, title, draw }: ListedProps<Item>) {
  if (items.length === 0) return null;
  const inView = items.length > MOST_LINES ? MOST_LINES - 1 : MOST_LINES;
  const rest = items.slice(inView);
  return (
    <Callout tone="warning" title={title}>
      <Items items={items.slice(0, inView)} draw={draw} />
      {rest.length > 0 && (
        <Disclosure summary={`and ${whole(rest.length)} more`}>
          <Items items={rest} draw={draw} />
        </Disclosure>
      )}
    </Callout>
  );
}

function Mention({ name, to, remark }: { name: string; to: PagePlace; remark?: string }) {
  const { show } = usePage();
  return (
    <>
      <Link onClick={() => show(to, 'enter')}>{visible(name)}</Link>
      {remark && `: ${remark}`}
    </>
  );
}

/** The cases on which anyone's result passes a test, each with the first such result. */
function casesWith({ cases, subjects }: PageReport, test: (result: ShortResult) => unknown) {
  return cases.flatMap(({ id, index }) => {
    const result = subjects.find(({ results }) => test(results[index]!))?.results[index];
    return result ? [{ ...result, id }] : [];
  });
}

export function ClassWarnings() {
  const { subjects, insight, strays = [], absentees = [] } = usePage().report;
  const suspects = insight?.suspectCases ?? [];
  const ungraded = subjects.filter((subject) => !isGraded(subject));
  const unfinished = subjects.filter((subject) => isGraded(subject) && !isFinal(subject));
  return (
    <>
      <Listed
        items={strays}
        title={`Not graded: ${counted(strays.length, 'file')} in the download that no student owns`}
        draw={(path) => <code>{path}</code>}
      />
      <Listed
        items={ungraded}
        title={`${counted(ungraded.length, 'submission')} could not be graded`}
        draw={({ name, ungraded = '' }) => (
          <Mention name={name} to={{ student: name }} remark={ungraded.trim().replace(/\n.*/s, ' …')} />
        )}
      />
      <Listed
        items={absentees}
        title={`No submission from ${counted(absentees.length, 'student')} in the gradebook`}
        draw={(absentee) => <Mention name={absentee.name} to={placeOfAbsentee(absentee)} />}
      />
      <Listed
        items={suspects}
        title={`Check ${counted(suspects.length, 'suspect case')} before you release the marks`}
        draw={({ id, agreeing, graded }) => (
          <Mention
            name={id}
            to={{ case: id }}
            remark={`${agreeing} of ${graded} students agree on an output other than the expected one`}
          />
        )}
      />
      <Listed
        items={unfinished}
        title={`No final mark yet for ${counted(unfinished.length, 'student')}`}
        draw={({ name, unmarked = [] }) => (
          <Mention name={name} to={{ student: name }} remark={listOf(unmarked, 'and')} />
        )}
      />
    </>
  );
}

/** The warnings that any run can have, with `children` among them. */
export function Warnings({ children }: { children?: ComponentChildren }) {
  const { report } = usePage();
  const { shard, isPartial, leftOut } = report;
  const broken = casesWith(report, ({ verdict }) => verdict === 'broken-case');
  const warned = casesWith(report, ({ warnings }) => warnings);
  return (
    <div class="warnings">
      {shard && (
        <Callout tone="warning" title={`Shard ${shard.index} of ${shard.count}`}>
          This is part of a run. "grade merge" joins the parts.
        </Callout>
      )}
      {isPartial && (
        <Callout tone="warning" title="Only some of the cases were run">
          A score here is not the whole mark.
        </Callout>
      )}
      <Listed
        items={broken}
        title={`${counted(broken.length, 'case')} ${broken.length === 1 ? 'is' : 'are'} broken, and left out of the marks`}
        draw={({ id, message }) => <Mention name={id} to={{ case: id }} remark={message} />}
      />
      <Listed
        items={warned}
        title={`Warnings about ${counted(warned.length, 'case')}`}
        draw={({ id, warnings = [] }) => <Mention name={id} to={{ case: id }} remark={warnings.join('; ')} />}
      />
      {children}
      {leftOut > 0 && (
        <Callout
          tone="info"
          title={`The outputs of ${counted(leftOut, 'result')} are left out, so that this page can open`}
        >
          Their verdicts, marks and diagnoses are here. The outputs are in results.json.
        </Callout>
      )}
    </div>
  );
}
