name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os == 'Windows'
        shell: bash
        run: |
          python -m pip install -r requirements-dev.txt
          python -m tools.chromium
          python -m tools.postgres
          python -m tools.argdown_parser
          python -m pytest -q -n 2 --ignore tests/models
          ARENA_CHROMIUM="$(python -m tools.chromium)" python checks.py --web --browser
