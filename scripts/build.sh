#!/usr/bin/env bash
# Builds the site, then the extensions from it.

# shellcheck source=scripts/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$ROOT"

scripts/site.sh
need_node_packages
need_program zip zip zip
scripts/extension.sh dist/site dist
