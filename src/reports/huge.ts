import type { Results } from '../model/results';

/** With a line for each of more results than this, junit.xml would near the 30 MB that GitLab takes. */
const MOST_RESULTS = 120_000;

/** Whether the reports of a class have to be written in their short forms. */
export const isHuge = ({ mode, suite, subjects }: Results): boolean =>
  mode === 'class' && suite.length * subjects.length > MOST_RESULTS;
