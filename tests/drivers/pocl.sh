#!/bin/sh
# PoCL 7, from conda-forge. `make check` has Debian's older one, so this is for the full run alone.
# shellcheck source=tests/drivers/driver.sh
. "$(dirname "$0")/driver.sh"

if ! command -v micromamba >/dev/null; then
    skip 'PoCL 7' 'micromamba is not installed'
    exit
fi

install_stack pocl from_conda pocl-cpu=7 || exit 0
check_driver 'PoCL 7' "$prefix/lib/libpocl.so.2" 'Portable Computing Language, driver 7\.' z
