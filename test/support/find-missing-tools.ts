import { missingTools } from './tools';

/** Runs before all the tests. closing-words.js reports what it finds. */
export default function findMissingTools() {
  process.env.GRADE_TEST_MISSING = missingTools().join(', ');
  if (process.env.CI && process.env.GRADE_TEST_MISSING)
    throw new Error(`CI may skip no test; install ${process.env.GRADE_TEST_MISSING}`);
}
