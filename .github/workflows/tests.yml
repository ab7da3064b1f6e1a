name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # as root on Debian, the script installs the system's packages itself
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test

  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: scripts/test

  windows:
    runs-on: windows-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          install: mingw-w64-ucrt-x86_64-mesa
      # The runner has only OpenGL 1.1. A program prefers the libraries that lie beside it.
      - name: Give Python Mesa's software driver
        shell: msys2 {0}
        run: |
          cp --update=none /ucrt64/bin/*.dll "$(cygpath "$Python_ROOT_DIR")"
          echo GALLIUM_DRIVER=llvmpipe >>"$GITHUB_ENV"
      - run: python scripts/test
