# Runs the tests and the linters. The release workflow calls this before it builds packages.
name: CI

on:
  pull_request:
  push:
    branches: [main]
  workflow_call:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  RUSTUP_TOOLCHAIN: '1.95'
  # .cargo/config.toml builds for the native processor. Runners differ, and code cached by one could
  # crash another with an illegal instruction. This level has AVX2, without which llama.cpp is slow.
  CARGO_ENCODED_RUSTFLAGS: -Ctarget-cpu=x86-64-v3
  # .ci/run would otherwise build outside the folder that is cached.
  CARGO_TARGET_DIR: ${{ github.workspace }}/target

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
        with:
          cache-on-failure: true
      - run: .ci/run
