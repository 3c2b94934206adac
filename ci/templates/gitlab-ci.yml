# Copy to .gitlab-ci.yml, and set the four values under `variables`.
stages: [install, certify, report]

default:
  image: rust:1.95

variables:
  TOUCHMOVE_GIT: https://git.example/touchmove.git
  TOUCHMOVE_TAG: v0.1.0
  SPEC: chess
  TARGET: adapter=python3 adapter.py

install:
  stage: install
  cache:
    key: touchmove-$TOUCHMOVE_TAG
    paths: [bin/touchmove]
  script:
    - test -x bin/touchmove || cargo install --locked --no-default-features --git "$TOUCHMOVE_GIT" --tag "$TOUCHMOVE_TAG" --root . touchmove
  artifacts:
    paths: [bin/touchmove]

shard:
  stage: certify
  parallel: 4
  before_script:
    - export PATH="$PWD/bin:$PATH"
  script:
    # Status 1 is a divergence. The report job judges those, for the whole run at once.
    - touchmove certify "$SPEC" --on "$TARGET" --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --json "shard-$CI_NODE_INDEX.json" || [ $? = 1 ]
  artifacts:
    paths: [shard-*.json]

report:
  stage: report
  before_script:
    - export PATH="$PWD/bin:$PATH"
  script:
    # Add --known-failures FILE here to gate on new failures only.
    - touchmove merge shard-*.json --json report.json --junit report.xml --html report.html
  artifacts:
    when: always
    paths: [report.json, report.html]
    reports:
      junit: report.xml
