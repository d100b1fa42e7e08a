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

# find_backends: sets $backends to those that there are, and reports a skip if OpenCL is not one.
# shellcheck disable=SC2034 # the tests read it
find_backends() {
    backends='cpu opencl'
    has_opencl && return
    backends=cpu
    skip 'OpenCL' 'there is no OpenCL device'
}

# idle COMMAND...: runs it on a driver whose kernels do nothing.
idle() {
    LD_PRELOAD="$PWD/tests/.libs/libidle.so" PATH="$PWD:$PATH" "$@"
}

# no_driver COMMAND...: runs it where OpenCL finds none.
no_driver() {
    mkdir -p "$scratch/empty"
    env -u OCL_ICD_FILENAMES OCL_ICD_VENDORS="$scratch/empty" "$@"
}
