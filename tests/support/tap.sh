# shellcheck shell=sh
# TAP for the tests that are scripts. They run in the build directory, with $scratch to write in.

tests=0
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"; echo "1..$tests"' EXIT

# ok DESCRIPTION COMMAND...: one test, which passes if the command does.
ok() {
    description=$1
    shift
    tests=$((tests + 1))
    if "$@"; then
        echo "ok $tests - $description"
    else
        echo "not ok $tests - $description"
        sed 's/^/# /' "$scratch/output"
    fi
}

skip() {
    tests=$((tests + 1))
    echo "ok $tests - $1 # SKIP $2"
}

# gives STATUS PATTERN COMMAND...: whether the command exits so, with the pattern in its output.
gives() {
    status=$1
    pattern=$2
    shift 2
    "$@" >"$scratch/output" 2>&1
    test $? -eq "$status" && printed "$pattern"
}

# printed PATTERN: whether the last command of `gives` printed it.
printed() {
    grep -Eq -- "$1" "$scratch/output"
}

has_opencl() {
    ./anyblas info | grep -q '^  0: '
}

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
