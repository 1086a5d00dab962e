import type { DivergenceExhibit } from '../../../model/results';
import { el, hint, lines, section } from '../../../page-kit/dom';
import { counted, whole } from '../../../page-kit/numbers';
import type { Picture } from '../../../page-kit/picture';
import { playerView } from './player';
import './log.css';

function transcriptView({ stepName, lastGoodStep, firstBadStep, transcript, omitted }: DivergenceExhibit): HTMLElement {
  const rows = transcript.map(([step, text], index) =>
    el(
      'tr',
      { class: step > lastGoodStep ? 'unverified' : undefined },
      el('th', { scope: 'row' }, step !== transcript[index - 1]?.[0] && whole(step)),
      el('td', {}, step > lastGoodStep ? el('mark', {}, lines(text)) : lines(text)),
    ),
  );
  const lastGood = lastGoodStep === 0 ? 'the start' : `${stepName} ${whole(lastGoodStep)}, the last that matched`;
  return section(
    `Transcript up to ${stepName} ${whole(firstBadStep)}, the first bad one`,
    el(
      'div',
      { class: 'printout story', tabindex: 0, role: 'group', 'aria-label': 'Transcript' },
      el('table', {}, rows),
    ),
    hint(
      transcript.some(([step]) => step > lastGoodStep)
        ? `The marked lines come after ${lastGood}.`
        : `The transcript has no line after ${lastGood}.`,
      omitted > 0 && ` It leaves out the first ${counted(omitted, 'line')}, which "grade replay" prints.`,
    ),
  );
}

export const logPicture: Picture = ({ playback, diverged }) => [
  playback && playerView(playback, diverged),
  diverged && transcriptView(diverged),
];
