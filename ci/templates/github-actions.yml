# Copy to .github/workflows/conformance.yml, and set the four values under `env`.
name: conformance

on:
  pull_request:
  schedule:
    - cron: "0 2 * * *"

permissions:
  contents: read

env:
  TOUCHMOVE_GIT: https://git.example/touchmove.git
  TOUCHMOVE_TAG: v0.1.0
  SPEC: chess
  TARGET: adapter=python3 adapter.py

jobs:
  install:
    runs-on: ubuntu-latest
    steps:
      - id: cache
        uses: actions/cache@v5
        with:
          path: bin/touchmove
          key: touchmove-${{ runner.os }}-${{ runner.arch }}-${{ env.TOUCHMOVE_TAG }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --no-default-features --git "$TOUCHMOVE_GIT" --tag "$TOUCHMOVE_TAG" --root . touchmove
      - uses: actions/upload-artifact@v7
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
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: touchmove
          path: bin
      - run: chmod +x bin/touchmove && echo "$PWD/bin" >> "$GITHUB_PATH"
      # Status 1 is a divergence. The report job judges those, for the whole run at once.
      - run: touchmove certify "$SPEC" --on "$TARGET" --shard "$SHARD/4" --json "shard-$SHARD.json" || [ $? = 1 ]
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.json

  report:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: bin
          merge-multiple: true
      - run: chmod +x bin/touchmove && echo "$PWD/bin" >> "$GITHUB_PATH" && mv bin/shard-*.json .
      # Add --known-failures FILE here to gate on new failures only.
      - run: touchmove merge shard-*.json --github --json report.json --html report.html
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: report
          path: report.*
