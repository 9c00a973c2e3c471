name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
    - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git
    - uses: actions/checkout@v4
    - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
    - uses: mamba-org/setup-micromamba@v2
      with:
        init-shell: none
    - run: .ci/run
