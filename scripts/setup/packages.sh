# shellcheck shell=bash
# The two package managers that programs come from.

# conda_install FOLDER PACKAGE...
conda_install() {
  has micromamba || return 1
  say "Installing ${*:2} into $1"
  micromamba create --yes --quiet --prefix "$1" --channel conda-forge "${@:2}" >&2
}

# apt_install PACKAGE...
apt_install() {
  has apt-get || return 1
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get --yes --quiet -o DPkg::Lock::Timeout=600)
  if [ "$(id -u)" -ne 0 ]; then
    has sudo || return 1
    apt=(sudo "${apt[@]}")
  fi
  say "Installing $* with apt-get"
  "${apt[@]}" update >&2 && "${apt[@]}" install --no-install-recommends "$@" >&2
}

# need_program PROGRAM CONDA_PACKAGE [DEBIAN_PACKAGE]
need_program() {
  has "$1" && return
  local folder=$CACHE/programs/$1
  export PATH=$PATH:$folder/bin
  has "$1" || conda_install "$folder" "$2" || { [ $# -eq 3 ] && apt_install "$3"; } ||
    fail "$1 is missing. Install it, or install micromamba so that ./run can."
}
