#!/usr/bin/env bash
# Only this file's path matters: see share_builds in rust.sh.
# It is Bash because dash drops variables with a hyphen in their names, such as Cargo's CARGO_BIN_EXE_*.
exec "$@"
