# Tests every change, deploys main to GitHub Pages, and attaches the extension zips to each release.
name: Site

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    # Ubuntu has Chromium and Firefox only as snaps, and the peer tests use Debian's MediaWiki.
    container: node:22-bookworm
    timeout-minutes: 90
    env:
      SOURCEBOUND_CACHE: /tmp/sourcebound
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: /tmp/sourcebound
          key: tools-${{ hashFiles('scripts/setup/**') }}-${{ hashFiles('Cargo.lock', 'crates/model-converter/**') }}
          restore-keys: tools-${{ hashFiles('scripts/setup/**') }}-
      - name: Test and build
        run: .ci/run
        env:
          # Firefox refuses to run as root in a home folder that belongs to another user.
          HOME: /root
          SOURCEBOUND_CONTACT: ${{ vars.SOURCEBOUND_CONTACT }}
      - name: Point the site at the model host
        if: vars.SOURCEBOUND_MODEL_HOST != ''
        run: scripts/site.sh
        env:
          HOME: /root
          SOURCEBOUND_CONTACT: ${{ vars.SOURCEBOUND_CONTACT }}
          SOURCEBOUND_MODEL_HOST: ${{ vars.SOURCEBOUND_MODEL_HOST }}
      - if: github.ref == 'refs/heads/main'
        uses: actions/upload-pages-artifact@v3
        with:
          path: dist/site
      - if: github.event_name == 'release'
        uses: actions/upload-artifact@v4
        with:
          name: extensions
          path: dist/*.zip
          compression-level: 0
          if-no-files-found: error

  deploy:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4

  attach:
    if: github.event_name == 'release'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: extensions
      - run: gh release upload "$TAG" ./*.zip --clobber
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
