#!/usr/bin/env bash
# Builds the release site and serves it on loopback.

# shellcheck source=scripts/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$ROOT"

scripts/site.sh
need_python
exec python3 scripts/serve.py dist/site
