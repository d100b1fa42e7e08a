# shellcheck shell=sh
# The checks that every stack of Python, R and a BLAS must pass under `anyblas run`.
clients=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/support/tap.sh
. "$clients/../support/tap.sh"
# shellcheck source=tests/support/drop_in.sh
. "$clients/../support/drop_in.sh"
# shellcheck source=tests/support/install.sh
. "$clients/../support/install.sh"
# shellcheck source=tests/clients/log.sh
. "$clients/log.sh"

# ./anyblas is libtool's wrapper, which changes the environment, so call the program behind it.
anyblas=$PWD/.libs/anyblas
export LD_LIBRARY_PATH="$PWD/.libs${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"

# PoCL is the only driver, so that every machine is one with OpenCL but no GPU.
unset OCL_ICD_FILENAMES
export OCL_ICD_VENDORS="$scratch/vendors"
mkdir "$OCL_ICD_VENDORS"
if ! cp /etc/OpenCL/vendors/pocl.icd "$OCL_ICD_VENDORS" || ! has_opencl; then
    skip 'real programs' 'they need PoCL, and AnyBLAS built with OpenCL'
    exit
fi

# Without this, MKL's rounding depends on where malloc puts the operands.
export MKL_CBWR=AUTO

# Stacks install without bytecode. Python compiles the few modules that are used, and keeps them.
unset PYTHONDONTWRITEBYTECODE

# has_mkl: whether Intel builds it for this machine. If not, that is a skip.
has_mkl() {
    [ "$(uname -m)" = x86_64 ] && return
    skip 'MKL' 'it needs x86-64'
    return 1
}

# right_on BACKEND COMMAND...: whether the program finds its results right, with no warning.
right_on() {
    backend=$1
    shift
    gives 0 '^right$' "$anyblas" run --backend "$backend" --log summary "$@" &&
        ! printed '^anyblas: warning'
}

# right_in_turn BACKEND COMMAND...: the same, and whether each routine that it expects ran there.
right_in_turn() {
    backend=$1
    shift
    gives 0 '^right$' "$anyblas" run --backend "$backend" --log calls "$@" &&
        ! printed '^anyblas: warning' && took_in_turn "$backend"
}

# keep_output NAME: copies the last output to $scratch/NAME. MKL reads its 32-bit number of a wrong
# argument as 64 bits, so chance picks one of two wordings; only the number and the routine stay.
keep_output() {
    sed -E 's/^Intel oneMKL [^0-9]*ERROR: [^0-9]*([0-9]+) .* (DGEMM)/MKL: \1 \2/' \
        "$scratch/output" >"$scratch/$1"
}

# unnoticed LOG COMMAND...: whether under `auto` it prints $scratch/alone, and else only the log.
unnoticed() {
    log=$1
    shift
    gives 0 '^end$' "$anyblas" run ${log:+--log "$log"} "$@" || return
    [ -z "$log" ] || printed '^anyblas: dgemm .* cpu ' || return
    [ -z "$log" ] || sed -i '/^anyblas: /d' "$scratch/output"
    keep_output joined
    diff "$scratch/alone" "$scratch/joined" >"$scratch/output"
}

# check_unnoticed NAME COMMAND...: the command prints the same with and without AnyBLAS.
check_unnoticed() {
    name=$1
    shift
    ok "$name: runs alone" gives 0 '^end$' "$@"
    keep_output alone
    for log in '' summary calls,check; do
        ok "$name: cannot tell auto${log:+ with --log $log} from running alone" \
            unnoticed "$log" "$@"
    done
}

# check_exact NAME ROUTINES COMMAND...: a forced backend computes the routines, and rightly.
check_exact() {
    name=$1 routines=$2
    shift 2
    for backend in cpu opencl; do
        ok "$name, $backend: results are right" right_on "$backend" "$@"
        # shellcheck disable=SC2086 # a list of words
        ok "$name, $backend: level 3 ran there" took "$backend" $routines
    done
}

# check_factor NAME COMMAND...: a forced backend computes its factorizations and solves, and rightly.
check_factor() {
    name=$1
    shift
    for backend in cpu opencl; do
        ok "$name, $backend: factorizations run there, are right, and raise its errors" \
            right_in_turn "$backend" "$@"
    done
}

# check_python NAME PYTHON
check_python() {
    check_unnoticed "$1" "$2" "$clients/observe.py"
    check_exact "$1" 'sgemm dgemm cgemm zgemm dsyrk ctrsm' "$2" "$clients/exact.py"
    check_factor "$1" "$2" "$clients/factor.py"
    for backend in auto cpu opencl; do
        ok "$1, $backend: overflow raises" \
            right_on $backend "$2" "$clients/process.py" overflow
    done
    for backend in auto cpu; do
        ok "$1, $backend: a thread limit holds for the first product" \
            right_on $backend "$2" "$clients/process.py" first_limit
        ok "$1, $backend: so does that of a controller made earlier" \
            right_on $backend "$2" "$clients/process.py" earlier_controller
    done
    ok "$1, opencl: a signal handler stays" right_on opencl "$2" "$clients/process.py" handler
    ok "$1, opencl: nohup holds" gives 0 '^right$' \
        nohup "$anyblas" run --backend opencl "$2" "$clients/process.py" hangup
}

# check_r NAME RSCRIPT
check_r() {
    ${CC:-cc} -shared -fPIC -o "$scratch/mistake.so" "$clients/mistake.c"
    check_unnoticed "$1" "$2" --vanilla "$clients/observe.R" "$scratch/mistake.so"
    check_exact "$1" 'dgemm zgemm dsyrk dtrsm' "$2" --vanilla "$clients/exact.R"
    check_factor "$1" "$2" --vanilla "$clients/factor.R"
}

# build_caller LIBRARY FLAG...: links $scratch/caller to the library with that path.
build_caller() {
    ${CC:-cc} -D_GNU_SOURCE -o "$scratch/caller" "$clients/caller.c" "$@" -Wl,-rpath,"${1%/*}"
}

# check_caller NAME ARGUMENT...: that program is right alone, and under every backend.
check_caller() {
    name=$1
    shift
    ok "$name: runs alone" gives 0 '^right$' "$scratch/caller" "$@"
    for backend in auto cpu opencl; do
        ok "$name, $backend: results are right" right_on $backend "$scratch/caller" "$@"
    done
}
