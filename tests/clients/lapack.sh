#!/bin/sh
# Reference LAPACK's tests, on the drop-in and under `anyblas run`.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/drop_in.sh
. "$(dirname "$0")/../support/drop_in.sh"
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

# passes_under_run BACKEND TESTER LEAST EXITS ROUTINE...: the same under `anyblas run`, on the
# standard input, with so many groups of error exits, and each routine on the backend. The reference
# BLAS comes first, so that AnyBLAS does not judge its own results, and the tester's many calls on
# vectors do not each wait for a device.
passes_under_run() {
    gives 0 'End of tests' env LD_PRELOAD="$(debian_directory blas)/libblas.so.3" \
        ./anyblas run --backend "$1" --log summary "$testers/$2" &&
        ran_on "$1" && all_passed "$3" &&
        test "$(grep -c 'passed the tests of the error exits' "$scratch/output")" -eq "$4" &&
        backend=$1 && shift 4 && took "$backend" "$@"
}

# factors_pass BACKEND TYPE INPUT
factors_pass() {
    passes_under_run "$1" "xlintst$2" 5 5 "$2getrf" "$2getrs" "$2gesv" "$2getri" "$2potrf" \
        "$2potrs" "$2posv" "$2potri" "$2trtrs" "$2trtri" <"$3"
}

# A few sizes, one block size below them, and one family for each kind of storage and factorisation.
reduced() {
    head -n 1 "$1"
    printf '%s\n' 2 '2 9' 2 '2 9' 1 2 1 3 0 1 50 30.0 T T T
    grep -E '^.(GE|PO|PP|PB|SY|HE|TR|TP|TB|QR) ' "$1"
}

# families PATTERN INPUT [SIZES]: some of xlintst's input. The sizes replace its own, with one block
# size, which only the reference reads.
families() {
    if [ -z "${3-}" ]; then
        head -n 16 "$2"
    else
        head -n 1 "$2"
        count=$(echo "$3" | wc -w)
        printf '%s\n' "$count" "$3" "$count" "$3" 1 2 1 3 0 1 50 30.0 T T T
    fi
    grep -E "^.($1) " "$2"
}

# spectra NAME [SIZES [COLUMNS]]: xeigtst's input of that name. The sizes replace its own, again
# with one block size. The tests of LAPACK's inner routines, which AnyBLAS does not take, then go.
spectra() {
    grep . "$testers/$1.in" >"$scratch/stock" # a blank line would count as a family not tested
    if [ -z "${2-}" ]; then
        cat "$scratch/stock"
        return
    fi
    head -n 1 "$scratch/stock"
    echo "$2" | wc -w
    printf '%s\n' "$2" ${3:+"$3"} 1 3 2 0 ${3:+2} 50.0 F T T 1
    sed -n '/^S[A-Z0-9]* [0-9]/,$p' "$scratch/stock"
}

# check_reflectors BACKEND TYPE [QR_SIZES EIGEN_SIZES SVD_ROWS SVD_COLUMNS]: with no sizes, on the
# stock inputs.
check_reflectors() {
    case $2 in
    s | d) q=$2or eigen=$2sy ;;
    *) q=$2un eigen=$2he ;;
    esac
    groups=1 svd_exits=5
    [ $# -gt 2 ] || groups=10 svd_exits=6
    families 'QR|LS' "$testers/$2test.in" "${3-}" >"$scratch/input"
    ok "run, $1: xlintst$2's QR and LS" passes_under_run "$1" "xlintst$2" 2 2 \
        "$2geqrf" "${q}gqr" "${q}mqr" "$2gels" "$2gelsd" <"$scratch/input"
    for name in sep se2; do
        spectra $name "${4-}" >"$scratch/input"
        ok "run, $1: xeigtst$2's $name" passes_under_run "$1" "xeigtst$2" "$groups" 1 \
            "${eigen}ev" "${eigen}evd" "${eigen}evr" <"$scratch/input"
    done
    spectra svd "${5-}" "${6-}" >"$scratch/input"
    ok "run, $1: xeigtst$2's svd" passes_under_run "$1" "xeigtst$2" "$groups" $svd_exits \
        "$2gesvd" "$2gesdd" <"$scratch/input"
}

has_gpu() {
    ./anyblas info | grep -q '^ *GPU, '
}

for type in s d c z; do
    ok "cpu: xlintst$type" passes cpu $type "$testers/${type}test.in" 40
    ok "unlogged: xlintst$type" passes unlogged $type "$testers/${type}test.in" 40
    families 'GE|PO|TR' "$testers/${type}test.in" >"$scratch/factors.in"
    ok "run, cpu: xlintst$type's GE, PO and TR" factors_pass cpu $type "$scratch/factors.in"
    check_reflectors cpu $type '0 1 17 50' '0 1 2 5 20' '0 1 3 10 16 40' '1 2 3 16 10 33'
    if has_opencl; then
        reduced "$testers/${type}test.in" >"$scratch/reduced.in"
        ok "opencl: xlintst$type, reduced" passes opencl $type "$scratch/reduced.in" 9
        # The recursions end in blocks of 16 or 32. At 70 the tester has too little workspace.
        has_gpu || families 'GE|PO|TR' "$testers/${type}test.in" '0 1 17 33 50' >"$scratch/factors.in"
        ok "run, opencl: xlintst$type's GE, PO and TR" \
            factors_pass opencl $type "$scratch/factors.in"
        if has_gpu; then
            check_reflectors opencl $type
        else
            check_reflectors opencl $type '1 9 35' '0 1 5 20' '1 5 9' '2 4 5'
        fi
    else
        skip "opencl: xlintst$type" 'there is no OpenCL device'
    fi
done
