name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        # The window tests need Linux for a display of their own. The command-line tests were not written for macOS.
        include:
          - { os: ubuntu-24.04, test: bash .ci/run }
          - { os: macos-26, test: cargo test --locked -p core-tests }
          - { os: windows-2025, test: cargo test --locked --test core --test cli }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      # The core tests run hooks with tsx, and on macOS nothing builds the interface, which would install it.
      - run: npm ci --prefix ui
      - run: ${{ matrix.test }}

  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs the C library that it was built on, so the runner's own would shut out Debian 12.
          - os: ubuntu-24.04
            container: rust:1.95-bookworm
            target: x86_64-unknown-linux-gnu
            bundle: deb
            file: linux-x64.deb
          # One file for Intel and Apple chips, so that nobody has to know which theirs is.
          - os: macos-26
            target: universal-apple-darwin
            bundle: dmg
            file: macos.dmg
          - os: windows-2025
            target: x86_64-pc-windows-msvc
            bundle: nsis
            file: windows-x64.exe
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: runner.os == 'macOS'
        run: rustup target add aarch64-apple-darwin x86_64-apple-darwin
      - run: scripts/install-packages
      - run: npm ci --prefix ui
      - run: npx --prefix ui tauri build --target ${{ matrix.target }} --bundles ${{ matrix.bundle }} -- --locked
      # GitHub replaces the space in Tauri's file names, after which the checksums would name no file.
      - name: Name the installer
        env:
          FILE: fermi-settings-${{ matrix.file }}
        run: mv target/${{ matrix.target }}/release/bundle/${{ matrix.bundle }}/*."${FILE##*.}" "$FILE"
      - uses: actions/upload-artifact@v7
        with:
          name: installer-${{ matrix.bundle }}
          path: fermi-settings-${{ matrix.file }}
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: [test, bundle]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - name: Check the tag, and take the notes from the changelog
        run: |
          version=${GITHUB_REF_NAME#v}
          grep -qxF "version = \"$version\"" Cargo.toml || { echo "Cargo.toml is not at $version"; exit 1; }
          awk -v version="$version" '/^## / { inside = $2 == version; next } inside' CHANGELOG.md > notes.md
          grep -q . notes.md || { echo "CHANGELOG.md has nothing on $version"; exit 1; }
      - uses: actions/download-artifact@v8
        with:
          pattern: installer-*
          merge-multiple: true
          path: installers
      - name: Publish
        working-directory: installers
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum fermi-settings-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" ./* --verify-tag --notes-file ../notes.md
