# shellcheck shell=sh disable=SC2154 # tap.sh sets scratch
# Running programs on the built drop-in, and beside Debian's libraries. Source tap.sh first.

# The directory of the built libblas.so.3 and libblas64.so.3.
drop_in=$PWD/src/dropin/.libs

# on_drop_in BACKEND COMMAND...: runs the command with them, and has a summary of the calls printed.
# The backend `unlogged` is the CPU without that, where small calls take the fast paths.
on_drop_in() {
    backend=$1 log=summary
    [ "$1" != unlogged ] || backend=cpu log=
    shift
    env LD_LIBRARY_PATH="$drop_in${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" \
        ANYBLAS_BACKEND="$backend" ANYBLAS_LOG="$log" "$@"
}

# ran_on BACKEND: whether the last output has no warning, and if it has a summary, calls there.
ran_on() {
    { [ "$1" = unlogged ] || printed "^anyblas: [a-z0-9]+ +$1 +[1-9]"; } &&
        ! printed '^anyblas: warning'
}

# debian_directory NAME: /usr/lib/ARCHITECTURE/NAME, or nothing.
debian_directory() {
    for directory in /usr/lib/*/"$1"; do
        test ! -d "$directory" || echo "$directory"
    done | head -n 1
}

# use_reference_lapack: puts it first on the library path. OpenBLAS's own never calls the BLAS.
use_reference_lapack() {
    mkdir "$scratch/lapack"
    ln -s "$(debian_directory lapack)/liblapack.so.3" "$scratch/lapack"
    export LD_LIBRARY_PATH="$scratch/lapack${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
}

# The file that configure chose.
configured_openblas() {
    sed -n 's/^#define AB_OPENBLAS_PATH "\(.*\)"$/\1/p' config.h
}
