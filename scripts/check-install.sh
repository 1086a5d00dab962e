#!/usr/bin/env bash
# Installs the package from its tarball and from a git URL, outside the checkout, and uses each as a user would.
# The git install sees only what is committed.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export GRADE_CACHE_DIR="$scratch/cache" GITHUB_ACTIONS=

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
