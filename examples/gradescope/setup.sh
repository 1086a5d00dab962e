#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
set -euo pipefail
apt-get update
# Add what your assignment needs, such as make, python3 or default-jdk-headless.
apt-get install -y g++ nodejs npm
# Ubuntu's own Node may be older than 20; the npm package "node" holds the official builds.
npm install --prefix /opt/grade node@22 /autograder/source/dragon-grader-*.tgz
