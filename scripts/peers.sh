#!/usr/bin/env bash
# Runs the browser app against real Ollama, llama-server and MediaWiki. This installs them, and the tests start
# them on loopback. Nothing is skipped: a peer that cannot be had fails the run.

# shellcheck source=scripts/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$ROOT"

PEERS=$CACHE/peers
export PATH=$PEERS/ollama/bin:$PEERS/llama-server/bin:$PATH

# need_server PROGRAM CONDA_PACKAGE
# Each has a folder of its own: beside llama.cpp, Ollama loads the wrong ggml library and crashes.
need_server() {
  has "$1" && return
  local build='*'
  [ "$(uname)" != Linux ] || build='cpu*'
  conda_install "$PEERS/$1" "$2=$build" ||
    fail "$1 is missing. Install it, or install micromamba so that ./run can."
}

need_model_servers() {
  need_server ollama ollama=0.24
  need_server llama-server llama.cpp=9222
}

has_php() {
  has php && php -r 'exit((int) array_diff(["intl", "mbstring", "pdo_sqlite", "xml"], get_loaded_extensions()));'
}

# Debian's package is unpacked and not installed, since installing it would start Apache on every interface.
need_mediawiki() {
  has_php || apt_install php-cli php-intl php-mbstring php-sqlite3 php-xml ||
    fail "PHP is missing. Install it with its intl, mbstring, sqlite3 and xml extensions."
  [ -f "$SOURCEBOUND_MEDIAWIKI/api.php" ] && return
  has apt-get || fail "MediaWiki is missing. Unpack a release, and set SOURCEBOUND_MEDIAWIKI to its folder."
  say "Unpacking MediaWiki into $PEERS/mediawiki"
  local stage=$PEERS/mediawiki.partial package
  rm -rf "$stage"
  mkdir -p "$stage"
  (cd "$stage" && apt-get download --quiet mediawiki mediawiki-classes >&2) ||
    fail "MediaWiki could not be downloaded. Run apt-get update, then try again."
  for package in "$stage"/*.deb; do dpkg-deb --extract "$package" "$stage"; done
  # These two lead to the system's folders.
  rm "$stage"/usr/share/mediawiki/{LocalSettings.php,extensions}
  mv "$stage"/usr/share/mediawiki/extensions{-core,}
  mv "$stage/usr/share/mediawiki" "$PEERS/mediawiki"
  rm -r "$stage"
}

export SOURCEBOUND_MEDIAWIKI=${SOURCEBOUND_MEDIAWIKI:-$PEERS/mediawiki}
need_node_packages
need_chromium
together need_model_servers need_mediawiki
SOURCEBOUND_CHAT_MODEL=$(scripts/models.sh hub chat)
export SOURCEBOUND_CHAT_MODEL
[ -n "${SOURCEBOUND_SITE:-}" ] || scripts/site.sh
npx playwright test --config e2e/peers/playwright.config.ts "$@"
say "The peers' tests passed in $((SECONDS / 60)) min $((SECONDS % 60)) s"
