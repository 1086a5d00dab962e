# Checks the cases on every push. Failures appear as annotations and in the job's summary.
name: grade
on: [push, pull_request]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - name: Set up the sandbox for students' code
        run: |
          sudo apt-get update -qq && sudo apt-get install -y -qq bubblewrap
          # Ubuntu 24.04 and later keep bubblewrap from making namespaces. With -e, older ones skip the setting.
          sudo sysctl -e -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci
      # To grade the code in this repository, add: --submission .
      - run: npx --no-install grade testcases/
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: reports
          path: reports/
