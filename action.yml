name: Set up touchmove
description: Downloads a prebuilt touchmove, checks its checksum, and puts it on PATH

inputs:
  version:
    description: The release's tag, such as v0.1.0. By default, the tag that the workflow names this action by
    required: false

runs:
  using: composite
  steps:
    - shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        REPOSITORY: ${{ github.action_repository }}
        VERSION: ${{ inputs.version || github.action_ref }}
      run: |
        case "$RUNNER_OS-$RUNNER_ARCH" in
          Linux-X64) target=x86_64-unknown-linux-musl ;;
          Linux-ARM64) target=aarch64-unknown-linux-musl ;;
          macOS-ARM64) target=aarch64-apple-darwin ;;
          *) echo "touchmove has no prebuilt binary for $RUNNER_OS on $RUNNER_ARCH" >&2; exit 1 ;;
        esac
        [[ $VERSION == v* ]] || { echo "set \`version\` to the tag of a release, such as v0.1.0" >&2; exit 1; }
        cd "$(mktemp -d "$RUNNER_TEMP/touchmove-XXXXXX")"
        gh release download "$VERSION" --repo "$REPOSITORY" --pattern "touchmove-$target.tgz*"
        shasum -a 256 --check "touchmove-$target.tgz.sha256"
        tar -xzf "touchmove-$target.tgz"
        echo "$PWD" >> "$GITHUB_PATH"
