#!/bin/sh
# Reference LAPACK's tests of linear equations, on the drop-in and under `anyblas run`.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/clients/log.sh
. "$(dirname "$0")/log.sh"

testers=$(debian_directory lapack)
if [ ! -x "$testers/xlintstd" ]; then
    skip 'LAPACK' 'its testers (liblapack-test) are not installed'
    exit
fi
use_reference_lapack

# all_passed LEAST: whether at least that many groups of tests passed, and none failed.
all_passed() {
    test "$(grep -c 'passed the threshold' "$scratch/output")" -ge "$1" &&
        ! printed 'failed|FAIL|\*\*\*|not tested'
}

# passes BACKEND TYPE INPUT LEAST: the same, for a tester on the drop-in.
passes() {
    gives 0 'End of tests' on_drop_in "$1" "$testers/xlintst$2" <"$3" && ran_on "$1" &&
        all_passed "$4"
}

# factors_pass BACKEND TYPE INPUT: the same under `anyblas run`, with all ten of its LAPACK routines
# on the backend. The reference BLAS comes first, so that AnyBLAS does not judge its own results,
# and the tester's many calls on vectors do not each wait for a device.
factors_pass() {
    gives 0 'End of tests' env LD_PRELOAD="$(debian_directory blas)/libblas.so.3" \
        ./anyblas run --backend "$1" --log summary "$testers/xlintst$2" <"$3" &&
        ran_on "$1" && all_passed 5 &&
        test "$(grep -c 'passed the tests of the error exits' "$scratch/output")" -eq 5 &&
        took "$1" "$2getrf" "$2getrs" "$2gesv" "$2getri" "$2potrf" "$2potrs" "$2posv" "$2potri" \
            "$2trtrs" "$2trtri"
}

# A few sizes, one block size below them, and one family for each kind of storage and factorisation.
reduced() {
    head -n 1 "$1"
    printf '%s\n' 2 '2 9' 2 '2 9' 1 2 1 3 0 1 50 30.0 T T T
    grep -E '^.(GE|PO|PP|PB|SY|HE|TR|TP|TB|QR) ' "$1"
}

# factors INPUT [SIZES]: its families that call those routines. The sizes replace its own, with one
# block size, which only the reference reads.
factors() {
    if [ $# -eq 1 ]; then
        head -n 16 "$1"
    else
        head -n 1 "$1"
        count=$(echo "$2" | wc -w)
        printf '%s\n' "$count" "$2" "$count" "$2" 1 2 1 3 0 1 50 30.0 T T T
    fi
    grep -E '^.(GE|PO|TR) ' "$1"
}

has_gpu() {
    ./anyblas info | grep -q '^ *GPU, '
}

for type in s d c z; do
    ok "cpu: xlintst$type" passes cpu $type "$testers/${type}test.in" 40
    ok "unlogged: xlintst$type" passes unlogged $type "$testers/${type}test.in" 40
    factors "$testers/${type}test.in" >"$scratch/factors.in"
    ok "run, cpu: xlintst$type's GE, PO and TR" factors_pass cpu $type "$scratch/factors.in"
    if has_opencl; then
        reduced "$testers/${type}test.in" >"$scratch/reduced.in"
        ok "opencl: xlintst$type, reduced" passes opencl $type "$scratch/reduced.in" 9
        # The recursions end in blocks of 16 or 32. At 70 the tester has too little workspace.
        has_gpu || factors "$testers/${type}test.in" '0 1 17 33 50' >"$scratch/factors.in"
        ok "run, opencl: xlintst$type's GE, PO and TR" \
            factors_pass opencl $type "$scratch/factors.in"
    else
        skip "opencl: xlintst$type" 'there is no OpenCL device'
    fi
done
