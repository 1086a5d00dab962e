// A student's files as they were handed in, with each finding at its line.
import type { ComponentChildren } from 'preact';
import { groupBy } from '../../../../group-by';
import type { HandedInFile } from '../../../../model/sources';
import { Code } from '../../../../page-kit/code';
import { codeLines } from '../../../../page-kit/highlight';
import { counted, whole } from '../../../../page-kit/numbers';
import { Hint, Prose, Tag } from '../../../../page-kit/text';
import { LineLinks } from '../../components/findings';
import { handedInPath, type LineNote, lineNotesOf } from '../../components/line-notes';
import { Path } from '../../components/names';
import type { PagePlace } from '../address';
import { placeOf, placeOfSubject, usePage } from '../navigation';
import { type PageReport, type PageSubject, sourcesOf, withoutOutputs } from '../report';
import { Details, NotHere, PlaceLink, StudentLink } from './frame';

const MOST_CASE_LINKS = 3;

const placeInCode = (report: PageReport, { name }: PageSubject, file: string, line?: number): PagePlace => ({
  ...placeOfSubject(report, name),
  file,
  line: line?.toString(),
});

const notesByFile = (report: PageReport, subject: PageSubject): Map<string, LineNote[]> =>
  groupBy(lineNotesOf(withoutOutputs(report, subject)), ({ file }) => file);

/** Gives each finding inside it a link to its line. */
export function WithLineLinks({ subject, children }: { subject?: PageSubject; children: ComponentChildren }) {
  const { report } = usePage();
  function linkTo({ file, line }: { file: string; line: number }) {
    if (!subject) return undefined;
    const path = handedInPath(subject, file);
    if (sourcesOf(report, subject)?.files.find((each) => each.path === path)?.text === undefined) return undefined;
    return (
      <span class="line-link">
        <PlaceLink to={placeInCode(report, subject, path, line)}>{`Show ${path}:${line}`}</PlaceLink>
      </span>
    );
  }
  return <LineLinks value={linkTo}>{children}</LineLinks>;
}

/** Opens the first file that has a finding, or else the first file. */
export function CodeLink({ subject }: { subject: PageSubject }) {
  const { report } = usePage();
  return subject.sourcesAt !== undefined && <PlaceLink to={placeInCode(report, subject, '')}>Read the code</PlaceLink>;
}

function Note({ subject, note: { text, tone, cases } }: { subject: PageSubject; note: LineNote }) {
  const { report } = usePage();
  const rest = cases.length - MOST_CASE_LINKS;
  const links = cases
    .slice(0, MOST_CASE_LINKS)
    .map((id, index) => [
      index > 0 && ', ',
      <PlaceLink to={placeOf(report, { subject, testCase: { id } })}>{id}</PlaceLink>,
    ]);
  return (
    <div class={`callout ${tone}`} role="note">
      <Prose text={text} />
      {cases.length > 0 && (
        <Hint>
          Seen on {links}
          {rest > 0 && ` and ${counted(rest, 'other case')}`}
        </Hint>
      )}
    </div>
  );
}

function FileText({
  subject,
  file,
  notes,
  line,
}: {
  subject: PageSubject;
  file: HandedInFile;
  notes: LineNote[];
  line?: number;
}) {
  const { path, text, size, omitted } = file;
  if (text === undefined)
    return (
      <Hint>
        This file of {counted(size, 'byte')} is not shown: {omitted}.
      </Hint>
    );
  const { length } = codeLines(text);
  // A compiler may blame the line after the last.
  const byLine = groupBy(notes, (note) => String(Math.min(note.line, length)));
  return (
    <>
      {line !== undefined && !(line >= 1 && line <= length + 1) && <Hint>This file has no such line.</Hint>}
      <Code
        path={path}
        text={text}
        selectedLine={line === length + 1 ? length : line}
        classOf={(at) => (byLine.has(String(at)) ? 'noted' : undefined)}
        under={(at) => byLine.get(String(at))?.map((note) => <Note subject={subject} note={note} />)}
      />
    </>
  );
}

/** An empty `path` stands for the file that is most worth reading. */
export function CodeDetails({ subject, path, line }: { subject: PageSubject; path: string; line?: string }) {
  const { report } = usePage();
  const { files = [], more } = sourcesOf(report, subject) ?? {};
  const notes = notesByFile(report, subject);
  const file =
    path === '' ? (files.find((each) => notes.has(each.path)) ?? files[0]) : files.find((each) => each.path === path);
  if (!file) return <NotHere what={`${path === '' ? 'files' : `file called "${path}"`} from ${subject.name}`} />;
  const own = notes.get(file.path) ?? [];
  const notedLines = [...new Set(own.map((note) => note.line))].sort((a, b) => a - b);
  return (
    <Details title={<Path path={file.path} />}>
      <p class="byline">
        <StudentLink subject={subject} />
        {file.text !== undefined && notedLines.length > 0 && (
          <span>
            {notedLines.length > 1 ? 'Findings at lines' : 'Finding at line'}
            {notedLines.map((at, index) => [
              index > 0 ? ', ' : ' ',
              <PlaceLink to={placeInCode(report, subject, file.path, at)}>{at}</PlaceLink>,
            ])}
          </span>
        )}
      </p>
      {files.length > 1 && (
        <ul class="files" aria-label="Files">
          {files.map((each) => (
            <li aria-current={each === file || undefined}>
              {each === file ? (
                each.path
              ) : (
                <PlaceLink to={placeInCode(report, subject, each.path)}>{each.path}</PlaceLink>
              )}
              {notes.has(each.path) && <Tag>{counted(notes.get(each.path)!.length, 'finding')}</Tag>}
            </li>
          ))}
          {more ? <li class="hint">and {whole(more)} more that were not kept</li> : undefined}
        </ul>
      )}
      <FileText subject={subject} file={file} notes={own} line={line === undefined ? undefined : Number(line)} />
    </Details>
  );
}
