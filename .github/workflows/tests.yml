# .ci/run has a stand-in for each of these jobs.
name: tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        # Not "-latest", which moves on to images that have no Python 3.9.
        os: [ubuntu-24.04, windows-2025, macos-15]
        python: ["3.9", "3.x"] # The oldest that is supported, and the newest there is.
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - if: runner.os == 'Linux'
        run: sudo apt-get update -q && sudo apt-get install -qy screen tmux
      - name: Install a wheel and play it in a console. On 3.x, load pyeryx.
        run: python tests/run.py tests/platform
        timeout-minutes: 10
      - name: Run the other tests
        if: ${{ !cancelled() }}
        run: python tests/run.py --ignore tests/platform
        timeout-minutes: 30 # On the step, so that a hang still leaves the artifact.
      - name: Keep the last screens and replays of the tests that failed
        if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: failures-${{ matrix.os }}-${{ matrix.python }}
          path: build/failures

  lint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - run: pip install -r .ci/lint-requirements.txt
      - run: ruff check .
      - run: mypy --platform linux && mypy --platform win32
