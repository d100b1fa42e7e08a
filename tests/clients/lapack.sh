#!/bin/sh
# Reference LAPACK's tests of linear equations, on the drop-in.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

testers=$(debian_directory lapack)
if [ ! -x "$testers/xlintstd" ]; then
    skip 'LAPACK' 'its testers (liblapack-test) are not installed'
    exit
fi
use_reference_lapack

# passes BACKEND TYPE INPUT LEAST: whether at least that many groups of tests pass, and none fails.
passes() {
    gives 0 'End of tests' on_drop_in "$1" "$testers/xlintst$2" <"$3" && ran_on "$1" &&
        test "$(grep -c 'passed the threshold' "$scratch/output")" -ge "$4" &&
        ! printed 'failed|FAIL|\*\*\*|not tested'
}

# A few sizes, one block size below them, and one family for each kind of storage and factorisation.
reduced() {
    head -n 1 "$1"
    printf '%s\n' 2 '2 9' 2 '2 9' 1 2 1 3 0 1 50 30.0 T T T
    grep -E '^.(GE|PO|PP|PB|SY|HE|TR|TP|TB|QR) ' "$1"
}

for type in s d c z; do
    ok "cpu: xlintst$type" passes cpu $type "$testers/${type}test.in" 40
    ok "unlogged: xlintst$type" passes unlogged $type "$testers/${type}test.in" 40
    if has_opencl; then
        reduced "$testers/${type}test.in" >"$scratch/reduced.in"
        ok "opencl: xlintst$type, reduced" passes opencl $type "$scratch/reduced.in" 9
    else
        skip "opencl: xlintst$type" 'there is no OpenCL device'
    fi
done
