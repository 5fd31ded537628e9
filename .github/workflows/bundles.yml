name: Bundles

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle needs a C library as new as its builder's: take the oldest that Qt allows.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version

      - name: Install Qt's system libraries and a virtual screen
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes xvfb libegl1 libgl1 libfontconfig1 libdbus-1-3 libglib2.0-0 \
            libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0

      - name: Build
        run: python packaging/build.py
      - name: Launch
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} python packaging/check_install.py bundle

      # An artifact keeps neither links nor permissions, which only Windows can do without.
      - name: Pack
        if: runner.os != 'Windows'
        run: tar -C dist -czf docinspect.tar.gz docinspect
      - uses: actions/upload-artifact@v7
        with:
          name: docinspect-${{ runner.os }}-${{ runner.arch }}
          path: ${{ runner.os == 'Windows' && 'dist' || 'docinspect.tar.gz' }}
          if-no-files-found: error
