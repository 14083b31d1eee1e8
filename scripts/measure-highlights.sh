#!/usr/bin/env bash
# Runs "Check this page" in the built extension on saved pages, and prints how well it highlights.
# Usage: scripts/measure-highlights.sh FOLDER
# FOLDER holds index.jsonl ({name, lang}), and for each name the page (.html) and its article's text (.txt).

# shellcheck source=scripts/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"

[ -f "${1:-}/index.jsonl" ] || fail "Give a folder that holds index.jsonl and the pages that it names."
SOURCEBOUND_PAGES=$(cd "$1" && pwd)
export SOURCEBOUND_PAGES
cd "$ROOT"
need_node_packages
need_chromium
npx playwright test --config e2e/extension/measure.config.ts
