# Copy to .github/workflows/conformance.yml, and set the three values under `env`.
name: conformance

on:
  pull_request:
  schedule:
    - cron: "0 2 * * *"

permissions:
  contents: read

env:
  TOUCHMOVE_GIT: https://git.example/touchmove.git
  SPEC: chess
  TARGET: adapter=python3 adapter.py

jobs:
  install:
    runs-on: ubuntu-latest
    steps:
      - run: cargo install --locked --no-default-features --git "$TOUCHMOVE_GIT" --root . touchmove
      - uses: actions/upload-artifact@v4
        with:
          name: touchmove
          path: bin/touchmove

  shard:
    needs: install
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: touchmove
          path: bin
      - run: chmod +x bin/touchmove && echo "$PWD/bin" >> "$GITHUB_PATH"
      # Status 1 is a divergence. The report job judges those, for the whole run at once.
      - run: touchmove certify "$SPEC" --on "$TARGET" --shard "$SHARD/4" --json "shard-$SHARD.json" || [ $? = 1 ]
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.json

  report:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: bin
          merge-multiple: true
      - run: chmod +x bin/touchmove && echo "$PWD/bin" >> "$GITHUB_PATH" && mv bin/shard-*.json .
      # Add --known-failures FILE here to gate on new failures only.
      - run: touchmove merge shard-*.json --github --json report.json --html report.html
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: report.*
