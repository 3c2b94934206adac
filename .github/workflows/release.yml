# A tag such as v0.2.0 publishes the prebuilt binaries and the container image.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - {target: x86_64-unknown-linux-musl, runner: ubuntu-24.04}
          - {target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm}
          - {target: aarch64-apple-darwin, runner: macos-latest}
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - run: rustup target add "$TARGET" && ci/release "$TARGET"
      # cargo-binstall finds a release by the crate's version.
      - run: test "v$("target/$TARGET/release/touchmove" --version | cut -d ' ' -f 2)" = "$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: target/dist/*

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/*
      - name: Publish the image
        if: vars.CONTAINER_REGISTRY != ''
        env:
          REGISTRY: ${{ vars.CONTAINER_REGISTRY }}
        run: |
          mkdir -p image/amd64 image/arm64
          tar -xzf dist/touchmove-x86_64-unknown-linux-musl.tgz -C image/amd64
          tar -xzf dist/touchmove-aarch64-unknown-linux-musl.tgz -C image/arm64
          echo "$GH_TOKEN" | docker login "$REGISTRY" --username "$GITHUB_ACTOR" --password-stdin
          docker buildx create --use
          docker buildx build --push --platform linux/amd64,linux/arm64 --file ci/Dockerfile \
            --tag "$REGISTRY/${GITHUB_REPOSITORY,,}:$GITHUB_REF_NAME" image
