// Small things that several views draw.
import type { Outcome } from '../packed';
import { type Child, el, lines, printout } from '../../../page-kit/dom';
import type { Case, Subject } from './report';

/** A bar beside the figures that it pictures. */
export function meter(share: number, figures: string): HTMLElement {
  const filled = el('span');
  filled.style.width = `${share * 100}%`;
  return el('span', { class: 'meter' }, el('span', { class: 'track', 'aria-hidden': true }, filled), figures);
}

export function tag(text: string): Child {
  return [' ', el('span', { class: 'tag' }, text)];
}

export function caseName({ folder, name, hidden }: Case): Child {
  return [el('span', { class: 'folder' }, folder), el('bdi', {}, name), hidden && tag('hidden')];
}

export function studentName({ name, lms }: Subject): Child {
  return [el('bdi', {}, name), lms?.late && tag('late')];
}

/** Why a case failed, or else what happened, cut to a row's height. */
export function gist({ diagnosis, message }: Outcome): HTMLElement {
  return el('span', { class: 'gist' }, lines(diagnosis ?? message ?? ''));
}

export function callout(tone: 'warning' | 'bad' | 'info', title: string, ...children: Child[]): HTMLElement {
  return el('div', { class: `callout ${tone}` }, el('strong', {}, title), children);
}

export function prose(text: string): HTMLElement {
  return el('p', { class: 'prose' }, lines(text));
}

/** What there is to say about a submission as a whole. */
export function noticesOn({ ungraded, problems = [], notes = [] }: Subject): HTMLElement[] {
  return [
    ungraded !== undefined && callout('warning', 'Not graded', prose(ungraded)),
    problems.length > 0 && callout('bad', 'Problems with the submission', printout('Problems', problems.join('\n\n'))),
    notes.length > 0 && callout('info', 'Notes on the submission', prose(notes.join('\n'))),
  ].filter((notice) => notice !== false);
}
