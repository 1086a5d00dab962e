import type { Passage, SourceText } from '../../../model/similarity';
import { el } from '../../../page-kit/dom';

export interface CodePane {
  element: HTMLElement;
  /** Marks one passage as the current one, and scrolls to it. */
  show(passage: number): void;
}

/** One student's files, with the shared passages marked. `onChoose` gets the passage of a line that is clicked. */
export function codePane(
  student: string,
  files: readonly SourceText[],
  passages: readonly Passage[],
  onChoose: (passage: number) => void,
): CodePane {
  const rows = files.map(({ text }) =>
    text
      .trimEnd()
      .split('\n')
      .map((line, at) => el('div', { class: 'line', 'data-line': at + 1 }, line.replaceAll('\t', '    '))),
  );
  const rowsOf = ({ file, firstLine, lastLine }: Passage): HTMLElement[] => rows[file]!.slice(firstLine - 1, lastLine);
  passages.forEach((passage, index) => {
    for (const row of rowsOf(passage)) {
      if (!row.classList.contains('shared')) row.addEventListener('click', () => onChoose(index));
      row.classList.add('shared');
    }
  });
  const code = el(
    'div',
    { class: 'code', tabindex: 0, role: 'group', 'aria-label': `The code of ${student}` },
    files.map(({ path }, at) => el('section', {}, el('h4', {}, path), rows[at])),
  );
  const sharedLines = code.querySelectorAll('.shared').length;
  const heading = el(
    'h3',
    {},
    student,
    ' ',
    el('span', { class: 'hint' }, `${sharedLines} of ${rows.flat().length} lines marked`),
  );
  return {
    element: el('div', { class: 'side' }, heading, code),
    show(index) {
      for (const row of code.querySelectorAll('.current')) row.classList.remove('current');
      const current = rowsOf(passages[index]!);
      for (const row of current) row.classList.add('current');
      code.scrollTop = (current[0]?.offsetTop ?? 0) - code.clientHeight / 5;
    },
  };
}
