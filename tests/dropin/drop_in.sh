#!/bin/sh
# The drop-in library and `anyblas run`.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/drop_in.sh
. "$(dirname "$0")/../support/drop_in.sh"

find_backends

ok 'unlogged: literal results and errors' gives 0 '^1\.\.[1-9]' on_drop_in unlogged tests/dropin/drop_in
ok "the CPU's own loops" gives 0 '^1\.\.[1-9]' on_drop_in unlogged tests/dropin/drop_in loops
for backend in $backends; do
    ok "$backend: literal results and errors" gives 0 '^1\.\.[1-9]' \
        on_drop_in "$backend" tests/dropin/drop_in
    ok "$backend: they ran there" ran_on "$backend"

    # shellcheck disable=SC2016 # it must reach the program as it is
    ok "$backend: run keeps arguments and the exit status" gives 42 '^argument: \$HOME; \*$' \
        ./anyblas run --backend "$backend" --log calls tests/dropin/wheel_client --log '$HOME; *'
    ok "$backend: the program keeps its handler" printed '^own handler: SGEMM  4$'
    ok "$backend: SciPy's names" printed '^scipy: 4$'
    ok "$backend: NumPy's, past 2^31" printed '^gemm: 7 10 15 22$'
    ok "$backend: its syrk" printed '^syrk: 10 14 15 20$'
    ok "$backend: they are logged" printed "^anyblas: ssyrk 2x2x2 -> $backend "
done

# warns_once PATTERN VARIABLE=VALUE...: whether the results are still right, after one such warning.
warns_once() {
    cause=$1
    shift
    gives 0 "^anyblas: warning: .*$cause.*; computing on the CPU$" env "$@" tests/dropin/drop_in &&
        test "$(grep -c warning "$scratch/output")" -eq 1
}
ok 'a wrong backend' warns_once 'ANYBLAS_BACKEND cannot be' ANYBLAS_BACKEND=cuda
ok 'a wrong cap' warns_once 'ANYBLAS_MEMORY cannot be' ANYBLAS_MEMORY=lots
ok 'a missing device' warns_once 'OpenCL' ANYBLAS_BACKEND=opencl:99
if has_opencl; then
    ok 'a device that fails' warns_once 'ANYBLAS_MEMORY allows' \
        ANYBLAS_BACKEND=opencl ANYBLAS_MEMORY=0.1K
fi

ok 'run without a program' gives 2 'needs a program' ./anyblas run --log calls
ok 'run with a wrong setting' gives 2 'ANYBLAS_LOG cannot be "all"' ./anyblas run --log all true
ok 'run of a missing program' gives 127 '^anyblas: no such %s: ' ./anyblas run 'no such %s'

exported() {
    nm -D --defined-only "$1" | awk '{ print $3 }' | sort
}
exports_all() {
    exported "$drop_in/${1##*/}" >"$scratch/ours"
    exported "$1" | comm -23 - "$scratch/ours" >"$scratch/output"
    test ! -s "$scratch/output" && ! grep anyblas "$scratch/ours"
}
for reference in "${NETLIB_TESTERS:-$(debian_directory blas)}/libblas.so.3" \
    "${NETLIB_TESTERS64:-$(debian_directory blas64)}/libblas64.so.3"; do
    if [ -e "$reference" ]; then
        ok "every symbol of the reference ${reference##*/} is exported" exports_all "$reference"
    else
        skip 'exported symbols' "the reference ${reference##*/} is not installed"
    fi
done
