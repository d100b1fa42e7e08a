# shellcheck shell=sh
# TAP for the tests that are scripts. They run in the build directory, with $scratch to write in.

tests=0
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"; echo "1..$tests"' EXIT

# verdict DESCRIPTION COMMAND...: one test, which passes if the command does.
verdict() {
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
