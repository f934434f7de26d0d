# A tag such as v1.2.0 publishes the wheels and the image, once each wheel has run on its platform.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  UV_PYTHON: "3.12"

jobs:
  build:
    runs-on: ubuntu-24.04
    outputs:
      digest: ${{ steps.play.outputs.digest }}
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - name: Check that the tag is the version
        run: test "v$(uv version --short)" = "$GITHUB_REF_NAME"
      - run: uv run --no-project toolchain/wheels.py
      - name: Note how the computer plays
        id: play
        run: |
          digest=$(uv run --no-project --with dist/*manylinux*x86_64.whl toolchain/try_wheel.py)
          echo "digest=$digest" >> "$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v4
        with:
          name: wheels
          path: dist/*.whl

  try:
    needs: build
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04-arm, wheel: aarch64 }
          - { runner: macos-15, wheel: arm64 }
          - { runner: windows-2025, wheel: win_amd64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - uses: actions/download-artifact@v5
        with:
          name: wheels
          path: dist
      - name: Win a game, and play as on x86-64
        shell: bash
        env:
          DIGEST: ${{ needs.build.outputs.digest }}
          WHEEL: ${{ matrix.wheel }}
        run: |
          digest=$(uv run --no-project --with dist/*"$WHEEL".whl toolchain/try_wheel.py)
          test "${digest%$'\r'}" = "$DIGEST"

  image:
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v5
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - uses: docker/login-action@v3
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - uses: docker/metadata-action@v5
        id: names
        with:
          images: ghcr.io/${{ github.repository }}
          tags: type=semver,pattern={{version}}
      - uses: docker/build-push-action@v6
        with:
          context: .
          platforms: linux/amd64,linux/arm64
          push: true
          tags: ${{ steps.names.outputs.tags }}
          labels: ${{ steps.names.outputs.labels }}

  publish:
    needs: image
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: wheels
          path: dist
      - env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/*.whl --notes "CHANGELOG.md lists the changes."
