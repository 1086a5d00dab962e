#!/usr/bin/env bash
# Installs the package from its tarball and from a git URL, outside the checkout, and uses each as a user would.
# The git install sees only what is committed.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export GRADE_CACHE_DIR="$scratch/cache" GITHUB_ACTIONS=

# exits CODE COMMAND...: succeeds only if the command ends with that code.
exits() {
  local code=0
  "${@:2}" || code=$?
  [ $code = "$1" ] || { echo "exit code $code, expected $1: ${*:2}" >&2 && false; }
}

# Opens the marking page of the class in reports/, and saves one mark through it.
mark_in_review() {
  local url server status=0
  coproc "$1" review --adjust decisions.csv
  server=$COPROC_PID
  read -r url <&"${COPROC[0]}"
  node --input-type=module - "$url" <<'JS' || status=$?
const [url] = process.argv.slice(2);
const after = { student: 'right', item: 'total', value: '0.5', reason: 'a trial' };
const body = JSON.stringify({ kind: 'edit', label: 'total', edits: [{ after }] });
const page = await (await fetch(url)).text();
const saved = await fetch(`${url}command`, { method: 'POST', headers: { 'content-type': 'application/json' }, body });
process.exitCode = page.includes('<script') && saved.ok ? 0 : 1;
JS
  kill "$server"
  wait "$server" || true
  [ $status = 0 ] && grep '^right,total,0.5,a trial' decisions.csv
}

# Both packs are used outside the project, where they cannot find its node_modules.
use_packs() {
  local out=$scratch/$2-packs
  mkdir "$out"
  $1 pack lab/testcases --for students --out "$out/kit" >/dev/null
  node "$out/kit/check.js" median/solution.c | grep -x '1 passed, 0 failed'
  $1 pack lab/testcases --for gradescope --out "$out/autograder.zip" >/dev/null
  unzip -q "$out/autograder.zip" -d "$out/source"
  bash -n "$out/source/setup.sh"
  test -x "$out/source/run_autograder"
  node "$out"/source/*/bin/grade.js lab/testcases --report-dir "$out/reports" | grep -x '1 passed, 0 failed'
}

use() {
  mkdir "$scratch/$1" && cd "$scratch/$1"
  echo '{ "private": true }' >package.json
  npm install --loglevel=error "$2" >/dev/null
  local package=node_modules/dragon-grader grade=node_modules/.bin/grade

  $grade init course >/dev/null
  $grade course/testcases | grep -x '16 passed, 0 failed'
  cp -r $package/testcases testcases
  cp -r $package/examples/class/right mine
  $grade testcases --submission mine | grep -x 'Score: 10/10'
  test -s reports/index.html
  printf 'attack\n%.0s' 1 2 3 4 5 6 | $grade play combat --seed 1 --record fight.csv >/dev/null
  $grade replay fight.csv --json | grep '"outcome": *"lost"'

  cp -r $package/examples/median median
  mkdir plain && echo '9 4 6' >plain/a.in && echo '6 is the median' >plain/a.out
  $grade plain --class median/class --json >class.json
  node -p 'require("./class.json").subjects.map(({ name, score }) => `${name} ${score}`).join()' | grep -E '(^|,)right 1($|,)'
  mark_in_review $grade
  $grade init lab --solution median/solution.c --input '1 2 3' >/dev/null
  use_packs $grade "$1"
  exits 1 $grade audit lab/testcases | grep 'solution\.c:[0-9]' | sed -n 1p
  cp -r $package/examples/combat/class copies && cp -r copies/plain-c-style copies/twin
  $grade similar copies | grep 'plain-c-style.*twin'

  cp $package/examples/library.js .
  node library.js | grep -x 'simulator: 1 of 1, 0 not passed'
  echo "import { grade, type Results } from 'dragon-grader'; export const run: Promise<Results> = grade({ paths: ['a'] });" >typed.ts
  "$checkout/node_modules/.bin/tsc" --noEmit --strict --module node16 --typeRoots "$checkout/node_modules/@types" --types node typed.ts
  echo "The install from the $1 works."
}

cd "$checkout"
npm pack --loglevel=error --pack-destination "$scratch" >/dev/null
(use tarball "$scratch"/dragon-grader-*.tgz)
(use git-url "git+file://$checkout#$(git rev-parse HEAD)")
