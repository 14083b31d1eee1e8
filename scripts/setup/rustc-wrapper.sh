#!/bin/sh
# Only this file's path matters: see share_builds in rust.sh.
exec "$@"
