#!/bin/sh
# netlib's testers, error exits included. They exit 0 even when they fail, so their reports are
# read. NETLIB_TESTERS names their directory if it is not Debian's, and NETLIB_TESTERS64 that of the
# build with 64-bit integers. They run one at a time: processes that share a GPU wait for their
# turns, and these make very many small calls.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/drop_in.sh
. "$(dirname "$0")/../support/drop_in.sh"

# PoCL's usual device would spend most of the time waking its threads.
export POCL_DEVICES=basic

# passes BACKEND TESTER INPUT LINES: whether it reports that many passes and nothing else, and all
# of its calls ran on the backend.
passes() {
    rm -f "$scratch"/*.out
    (cd "$scratch" && on_drop_in "$1" "$testers/$2" <"$3" >output 2>&1) || return
    cat "$scratch"/*.out >>"$scratch/output" 2>/dev/null
    test "$(grep -c PASS "$scratch/output")" -eq "$4" && ran_on "$1" &&
        ! printed 'FAIL|FATAL|SUSPECT|ABANDON|NOT DETECTED|XERBLA WAS' &&
        { [ "$1" = cpu ] || ! printed '^anyblas: [a-z0-9]+ +cpu '; }
}

# tests_of BACKEND TYPE: the six testers of a type, and the passes that each must report.
tests_of() {
    case $2 in
    s | d) set -- "$1" "$2" 13 33 13 10 49 19 ;;
    *) set -- "$1" "$2" 10 35 19 10 52 28 ;;
    esac
    ok "$library, $1: xblat1$2" passes "$1" "xblat1$2" /dev/null "$3"
    ok "$library, $1: xblat2$2" passes "$1" "xblat2$2" "$testers/${2}blat2.in" "$4"
    ok "$library, $1: xblat3$2" passes "$1" "xblat3$2" "$testers/${2}blat3.in" "$5"
    ok "$library, $1: x${2}cblat1" passes "$1" "x${2}cblat1" /dev/null "$6"
    ok "$library, $1: x${2}cblat2" passes "$1" "x${2}cblat2" "$testers/${2}in2" "$7"
    ok "$library, $1: x${2}cblat3" passes "$1" "x${2}cblat3" "$testers/${2}in3" "$8"
}

# test_library NAME DIRECTORY BACKEND...: on those backends, and on OpenCL.
test_library() {
    library=$1 testers=$2
    shift 2
    if [ ! -x "$testers/xblat1d" ]; then
        skip "$library" "netlib's testers ($library-test) are not installed"
        return
    fi
    if has_opencl; then
        set -- "$@" opencl
    else
        skip "$library, opencl" 'there is no OpenCL device'
    fi
    for way; do
        for type in s d c z; do
            tests_of "$way" "$type"
        done
    done
}

test_library libblas "${NETLIB_TESTERS:-$(debian_directory blas)}" cpu unlogged
test_library libblas64 "${NETLIB_TESTERS64:-$(debian_directory blas64)}" cpu
