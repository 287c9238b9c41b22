# Runs the tests, builds the packages for a tag, and attaches them to a draft release.
# docs/reference/installing.md says which of them have been tested.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: '1.95'
  # In place of the flags in .cargo/config.toml, which build for this very processor.
  CARGO_ENCODED_RUSTFLAGS: -Ctarget-cpu=generic
  BUNDLE: npx --yes @tauri-apps/cli@2 bundle --ci --config

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  package:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        # A package runs on the system that it was built on, and on newer ones.
        system: [ubuntu-22.04, macos-14, windows-2022]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - name: Linux
        if: runner.os == 'Linux'
        run: scripts/package packages

      - name: macOS
        if: runner.os == 'macOS'
        env:
          # The oldest of Apple's own processors.
          CARGO_ENCODED_RUSTFLAGS: -Ctarget-cpu=apple-m1
        run: |
          cargo build --workspace --locked --release --bins
          $BUNDLE packaging/macos.json
          mkdir packages && cp target/release/bundle/dmg/*.dmg packages

      - name: Windows
        if: runner.os == 'Windows'
        run: |
          cargo build --workspace --locked --release --bins --features passlight-models/portable
          mkdir target/beside
          cp target/release/{passlight.exe,*.dll} target/beside
          cp target/release/build/llama-cpp-sys-2-*/out/backends/*.dll target/beside
          cp /c/Windows/System32/{msvcp140,vcomp140,vcruntime140,vcruntime140_1}.dll target/beside
          $BUNDLE packaging/windows.json
          mkdir packages && cp target/release/bundle/nsis/*.exe packages

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: packages
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./*
        env:
          GH_TOKEN: ${{ github.token }}
