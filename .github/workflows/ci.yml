name: ci
on: [push, pull_request]
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    # Debian has Chromium as a plain package. The sandbox's tests need the right to make namespaces.
    container:
      image: node:20-bookworm
      options: --privileged
    steps:
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory '*' && bash .ci/run
