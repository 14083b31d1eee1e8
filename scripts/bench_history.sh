#!/usr/bin/env bash
# Times the opening of History with 100 and with 1,000 reports stored.
#
# SOURCEBOUND_SITE    a site that is already built, to measure in place of building one

# shellcheck source=scripts/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"

[ -n "${SOURCEBOUND_SITE:-}" ] || "$ROOT/scripts/site.sh"
need_node_packages
need_chromium

# The harness finds the checkout two folders above itself, so the bundle lies as deep.
bundle=$ROOT/target/bench/history.mjs
"$ROOT/node_modules/.bin/esbuild" "$ROOT/e2e/bench/history.ts" --bundle --packages=external --platform=node \
  --format=esm --log-level=warning --outfile="$bundle"
exec node "$bundle"
