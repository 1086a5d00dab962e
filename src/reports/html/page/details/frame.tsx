// What all details are made of.
import type { ComponentChildren } from 'preact';
import { Button, Link } from '../../../../page-kit/controls';
import { Prose } from '../../../../page-kit/text';
import { StudentName } from '../../components/names';
import type { PagePlace } from '../address';
import { isClass, usePage } from '../navigation';
import type { PageSubject } from '../report';

export function Details({ title, children }: { title: ComponentChildren; children?: ComponentChildren }) {
  const { leaveDetails } = usePage();
  return (
    <>
      <header>
        <h2>{title}</h2>
        <Button class="back" aria-keyshortcuts="Escape" onClick={leaveDetails}>
          Back
        </Button>
      </header>
      {children}
    </>
  );
}

/** For a place that the report lacks. No substitute is shown. */
export const NotHere = ({ what }: { what: string }) => (
  <Details title="Not in this report">
    <Prose text={`This report has no ${what}. The link may be from another run.`} />
  </Details>
);

export function PlaceLink({ to, children }: { to: PagePlace; children: ComponentChildren }) {
  const { follow } = usePage();
  return <Link onClick={() => follow(to)}>{children}</Link>;
}

/** One program's report has its summary at the top of the page, and so needs no such link. */
export const StudentLink = ({ subject }: { subject: PageSubject }) =>
  isClass(usePage().report) && (
    <PlaceLink to={{ student: subject.name }}>
      <StudentName subject={subject} />
    </PlaceLink>
  );
