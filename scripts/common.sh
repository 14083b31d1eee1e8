# shellcheck shell=bash
# Sourced by every script: the folders, the messages and the need_* functions that install tools.
# Everything here prints to standard error, which leaves standard output to the command's own rows.
set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
CACHE=${SOURCEBOUND_CACHE:-$HOME/.cache/sourcebound}
mkdir -p "$CACHE"
CACHE=$(cd "$CACHE" && pwd)
export SOURCEBOUND_CACHE=$CACHE
export CARGO_TARGET_DIR=$ROOT/target
export PATH=$CACHE/toolchain/bin:$CACHE/bin:$PATH

say() { echo "==> $*" >&2; }

fail() {
  echo "Error: $*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

# Runs the named functions at the same time, and fails once all have ended if any failed.
# One Cargo build often leaves a core idle, and builds of different profiles do not block each other.
together() {
  local task jobs=() failed=()
  for task in "$@"; do
    # A background job would ignore Ctrl-C, and go on building.
    (
      trap - INT
      "$task"
    ) &
    jobs+=("$!:$task")
  done
  for task in "${jobs[@]}"; do
    wait "${task%%:*}" || failed+=("${task#*:}")
  done
  [ ${#failed[@]} -eq 0 ] || fail "These steps failed: ${failed[*]}."
}

# shellcheck source=scripts/setup/packages.sh
. "$ROOT/scripts/setup/packages.sh"
# shellcheck source=scripts/setup/rust.sh
. "$ROOT/scripts/setup/rust.sh"
# shellcheck source=scripts/setup/tools.sh
. "$ROOT/scripts/setup/tools.sh"
