name: Test and publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The system that the packages are made for.
    container: debian:12
    timeout-minutes: 150
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates curl git xz-utils dpkg-dev zstd
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/mesoscope/ccache
            ~/.cache/mesoscope/tidy
          key: compiled-${{ github.sha }}
          restore-keys: compiled-
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/packages/

  pages:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: mkdir site && cp mesoscope.html site/index.html && cp mesoscope.html site/
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v4

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
