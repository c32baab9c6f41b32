name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
        # The first makes the abi3 wheel, which free-threaded Python cannot load.
        python: ["3.11", "3.14t"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: PyO3/maturin-action@v1
        with:
          # On Linux the build runs in a container, which has interpreters of its own.
          args: >-
            --release --locked --out dist --interpreter
            ${{ runner.os == 'Linux' && format('python{0}', matrix.python) || 'python' }}
          manylinux: "2014"
          target: ${{ runner.os == 'macOS' && 'universal2-apple-darwin' || '' }}
      - name: Test the wheel
        shell: bash
        run: |
          python -m pip install "pip>=25.1"
          python -m pip install --group test dist/*.whl
          python -m pytest --numprocesses auto
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.os }}-${{ matrix.python }}
          path: dist

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Answer the sample with a build of the sdist
        run: |
          python -m pip install dist/*.tar.gz
          test "$(tempter docs/sample.txt | xargs)" = "NO YES"
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist
