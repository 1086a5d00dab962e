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
  $grade init lab --solution median/solution.c --input '1 2 3' >/dev/null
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
