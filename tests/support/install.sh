# shellcheck shell=sh disable=SC2154 # tap.sh sets scratch
# Installs other projects' software for a test, each in a directory of its own. Source tap.sh first.
# If CLIENT_STACKS names a directory, what is installed stays there for the next run.

stacks=${CLIENT_STACKS:-$scratch}
mkdir -p "$stacks"

# install_stack NAME COMMAND...: sets $prefix to the stack's directory, and has the command fill it.
install_stack() {
    prefix=$stacks/$1
    shift
    [ ! -e "$prefix/installed" ] || return 0
    "$@" >"$scratch/output" 2>&1 && touch "$prefix/installed" && return
    ok "${prefix##*/} installs" false
    return 1
}

# The commands below fill $prefix.

# from_conda PACKAGE...
from_conda() {
    micromamba create --yes --quiet --prefix "$prefix" --override-channels -c conda-forge "$@"
}

# from_pypi ARGUMENT...
from_pypi() {
    /usr/bin/python3 -m venv "$prefix" && "$prefix/bin/pip" install --no-compile "$@"
}

# from_debian PACKAGE: unpacks it alone. Installing a driver would register it for every program.
from_debian() {
    mkdir -p "$prefix" && (cd "$prefix" && apt-get download "$1" && dpkg-deb -x "$1"_*.deb .)
}
