name: ci
on: [push, pull_request]
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        node: ['20', lts]
    # Debian has Chromium as a plain package. The sandbox's tests need the right to make namespaces.
    container:
      image: node:${{ matrix.node }}-bookworm
      options: --privileged
    steps:
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory '*' && bash .ci/run
