import { missingTools } from './tools';

const NEEDED_FOR = {
  gcc: 'building C',
  'g++': 'building submissions, CPU, memory and process limits, hunting, and the check of the dice against C++',
  bubblewrap: 'the sandbox, and classes graded in it',
  landlock: 'hiding the cases where there is no sandbox (Linux 5.19 or later)',
  make: 'building with real tools',
  cmake: 'building with real tools',
  chromium: 'the HTML report in a browser',
  tmux: 'playing and watching in a terminal',
  javac: 'building and tracing Java',
  pytest: 'cases that are unit tests',
  python3: 'running Python, and the examples',
};

export default function announceSkips() {
  const missing = missingTools();
  if (process.env.CI && missing.length > 0) throw new Error(`CI may skip no test; install ${missing.join(', ')}`);
  for (const tool of missing) console.warn(`\n${tool} is missing, so these tests are skipped: ${NEEDED_FOR[tool]}`);
}
