name: Wheels

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make check test
      - run: make packages
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist/*.tar.gz

  javascript:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: make check-npm test-npm
      - uses: actions/upload-artifact@v6
        with:
          name: npm
          path: dist/*.tgz

  wheel:
    strategy:
      fail-fast: false
      matrix:
        # One abi3 wheel serves every Python that has a GIL. A free-threaded one needs its own.
        python: ["3.11", "3.14t"]
        os:
          - ubuntu-24.04
          - ubuntu-24.04-arm
          - macos-15-intel
          - macos-15
          - windows-2025
          - windows-11-arm
        exclude:
          # Hypothesis has no wheel for it, so it could not be tested.
          - { os: windows-11-arm, python: "3.14t" }
          # PyYAML, which the tests of Dask need, has wheels for it only from 3.12 on.
          - { os: windows-11-arm, python: "3.11" }
        include:
          - { os: windows-11-arm, python: "3.12" }
    runs-on: ${{ matrix.os }}
    env:
      VERSION: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Build the wheel
        run: |
          python -m pip install "maturin==1.17.*" "uv==0.13.*"
          flags=(--release --locked --out dist --interpreter python)
          if [ "$RUNNER_OS" = Linux ]; then
            python -m pip install "ziglang==0.17.*"
            # With Zig's own unwinder, a daemon thread would crash the process at exit.
            flags+=(--zig --compatibility manylinux2014 -- -C "link-arg=$(cc -print-file-name=libgcc_s.so.1)")
          fi
          maturin build "${flags[@]}"
      - name: Try the wheel alone
        run: |
          python -m venv "$RUNNER_TEMP/env"
          bin=$RUNNER_TEMP/env/bin
          [ "$RUNNER_OS" != Windows ] || bin=$RUNNER_TEMP/env/Scripts
          "$bin/python" -m pip install dist/*.whl
          "$bin/python" -I tools/smoke_test.py
      - name: Run the tests against the wheel
        run: |
          install=(uv pip install --system --only-binary :all: dist/*.whl --group test)
          test=(python -m pytest --quiet --numprocesses auto)
          if [[ $VERSION == *t ]]; then
            install+=(--excludes .ci/cross/not-free-threaded.txt)
            test+=(--ignore tests/demos/test_pygame_example.py)
          fi
          "${install[@]}"
          "${test[@]}"
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.os }}-${{ matrix.python }}
          path: dist/*.whl

  musllinux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build the wheel
        run: |
          rustup target add x86_64-unknown-linux-musl
          python -m pip install "maturin==1.17.*" "ziglang==0.17.*"
          maturin build --release --locked --out dist --target x86_64-unknown-linux-musl \
            --zig --compatibility musllinux_1_2
      - name: Try the wheel on Alpine
        run: |
          docker run --rm --volume "$PWD:/project" --workdir /project python:3.11-alpine \
            sh -c 'pip install dist/*.whl && python -I tools/smoke_test.py'
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-musllinux
          path: dist/*.whl
