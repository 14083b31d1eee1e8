#!/usr/bin/env bash
# Builds the model files from the pinned hub downloads, unless they are up to date, and prints their folder.
#   scripts/models.sh            the three shipped models
#   scripts/models.sh judge      also the evaluation's judge, in the folder "judge" beside them
#   scripts/models.sh hub MODEL  only downloads MODEL, as pins.txt names it, and prints the download's folder
set -euo pipefail
shopt -s inherit_errexit 2>/dev/null || true
cd "$(dirname "$0")/.."

cache=${SOURCEBOUND_CACHE:-$HOME/.cache/sourcebound}
pins=crates/model-files/pins.txt
adapter=weights/auditor-adapter.safetensors
[[ -f $adapter ]] || adapter=-

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d' ' -f1
}

fail() {
  echo "error: $*" >&2
  exit 1
}

# Prints the folder that holds the hub files of the model $1. A file gets its name only once its hash is right.
download() {
  local model repository revision file hash folder=''
  while read -r model repository revision file hash; do
    [[ $model == "$1" ]] || continue
    folder=$cache/hub/${repository#*/}-$revision
    [[ -f $folder/$file ]] && continue
    mkdir -p "$folder"
    echo "Downloading $repository/$file" >&2
    curl --fail --location --silent --show-error --retry 3 --output "$folder/$file.$$" \
      "${HF_ENDPOINT:-https://huggingface.co}/$repository/resolve/$revision/$file" ||
      fail "could not download $repository/$file. Check the connection, or set HF_ENDPOINT to a mirror."
    if [[ $(sha256 <"$folder/$file.$$") != "$hash" ]]; then
      rm "$folder/$file.$$"
      fail "$repository/$file does not have the hash in $pins. Try again, or try another HF_ENDPOINT."
    fi
    mv "$folder/$file.$$" "$folder/$file"
  done <"$pins"
  [[ -n $folder ]] || fail "$pins has no model '$1'."
  echo "$folder"
}

# Changes whenever the builder or one of the given files does.
key() {
  cat "$pins" crates/model-files/src/{,onnx/}*.rs crates/kernels/src/panels.rs \
    crates/model-protocol/src/manifest.rs "$@" | sha256 | cut -c1-16
}

# Runs the builder with the other arguments. The folder $1 appears only when it is complete.
build() {
  local folder=$1
  shift
  echo "Building the model files in $folder" >&2
  mkdir -p "$folder.$$"
  cargo run --quiet --release --locked -p sourcebound-model-files -- "$folder.$$" "$@" >&2
  if [[ -d $folder ]]; then rm -r "$folder.$$"; else mv "$folder.$$" "$folder"; fi
}

case ${1:-} in
  hub)
    download "${2:-}"
    exit
    ;;
  judge)
    judge=judge-$(key)
    if [[ ! -d $cache/models/$judge ]]; then
      weights=$(download judge)
      build "$cache/models/$judge" nli "$weights" -
    fi
    ln -sfn "$judge" "$cache/models/judge"
    ;;
  '') ;;
  *) fail "usage: scripts/models.sh [judge | hub MODEL]" ;;
esac

if [[ $adapter == - ]]; then folder=$cache/models/$(key); else folder=$cache/models/$(key "$adapter"); fi
if [[ ! -d $folder ]]; then
  nli=$(download nli)
  embedder=$(download embedder)
  reranker=$(download reranker)
  build "$folder" nli "$nli" "$adapter" embedder "$embedder" - reranker "$reranker" -
fi
echo "$folder"
