# Copy to .github/workflows/rig.yml. The runner has touchmove installed, a probe attached, and the
# label `rp2040`. It runs whatever is pushed, so it must not serve pull requests from forks.
name: rig

on:
  push:
    branches: [main]

permissions:
  contents: read

# A run that is cancelled while flashing leaves the board half written, so runs queue.
concurrency:
  group: rig
  cancel-in-progress: false

env:
  TARGET: rig=rig.yaml

jobs:
  certify:
    runs-on: [self-hosted, linux, rp2040]
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      # Status 3 means that the rig is at fault, not the firmware.
      - run: touchmove certify openchess --on "$TARGET" --github --json report.json --html report.html
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: rig-report
          path: report.*
