#!/usr/bin/env bash
# Wraps the built site as the extension: OUT/chrome, OUT/firefox and a zip of each.
# Usage: scripts/extension.sh SITE OUT [--no-zip]

# shellcheck source=scripts/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"

site=$1
out=$(mkdir -p "$2" && cd "$2" && pwd)
source=$ROOT/extension
version=$(sed -n 's/^version = "\(.*\)"$/\1/p' "$ROOT/Cargo.toml")

for browser in chrome firefox; do
  package=$out/$browser
  rm -rf "$package" "$out/sourcebound-$browser.zip"
  cp -RL "$site" "$package"
  # A package is offline and installed already.
  rm -f "$package/service-worker.js" "$package/site.webmanifest"
  sed -e 's|<link rel="manifest"[^>]*>||' -e 's|</head>|<script src="panel.js"></script></head>|' \
    "$site/index.html" >"$package/index.html"

  mkdir -p "$package/icons"
  cp "$source"/icons/*.png "$package/icons/"
  cp "$source/highlights.css" "$package/"
  node "$source/manifest/merge.mjs" "$browser" "$version" >"$package/manifest.json"
  # Not minified, so that stores and users can read what runs in their pages.
  (cd "$source" && "$ROOT/node_modules/.bin/esbuild" --bundle --format=iife --log-level=warning \
    --outdir="$package" background=src/background.ts page=src/page/index.ts panel=src/panel/index.ts)

  if [[ ${3:-} != --no-zip ]]; then
    # The models are most of the size, and harder compression gains little on them.
    (cd "$package" && zip -qrX1 "$out/sourcebound-$browser.zip" .)
  fi
done
say "Built the extensions in $2"
