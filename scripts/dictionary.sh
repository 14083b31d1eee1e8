#!/usr/bin/env bash
# Makes the engine's list of English words from SCOWL's lists, which Debian's `scowl` package installs.
set -euo pipefail
target="$(cd "$(dirname "$0")/.." && pwd)/crates/engine/src/typed/dictionary.txt"
cd "${1:-/usr/share/dict/scowl}"
export LC_ALL=C
cat {english,american,british}-words.{10,20,35,40,50} english-upper.{10,35,40,50} \
  english-proper-names.{35,40,50} american-{upper,proper-names}.50 |
  grep -x '[A-Za-z]*' | sort -u | fmt -w 200 >"$target"
