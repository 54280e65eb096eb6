name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The window and command-line tests need Linux to keep away from the real home and display.
        include:
          - { os: ubuntu-22.04, bundle: deb, test: bash .ci/run }
          - { os: macos-latest, bundle: dmg, test: cargo test --locked -p core-tests }
          - { os: windows-latest, bundle: nsis, test: cargo test --locked -p core-tests }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - name: Test
        run: ${{ matrix.test }}
      - name: Bundle
        run: npm ci --prefix ui && npx --prefix ui tauri build --bundles ${{ matrix.bundle }}
      - uses: actions/upload-artifact@v4
        with:
          name: fermi-settings-${{ matrix.bundle }}
          path: |
            target/release/bundle/deb/*.deb
            target/release/bundle/dmg/*.dmg
            target/release/bundle/nsis/*.exe
          if-no-files-found: error
