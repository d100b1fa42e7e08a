#!/bin/sh
# ScaLAPACK's level 3 and LU testers on two local ranks, with the drop-in forced onto OpenCL.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/drop_in.sh
. "$(dirname "$0")/../support/drop_in.sh"

testers=$(debian_directory scalapack/openmpi-tests)
if [ ! -x "$testers/xdlu" ] || ! has_opencl; then
    skip 'ScaLAPACK' 'it needs scalapack-mpi-test and an OpenCL device'
    exit
fi
use_reference_lapack

# The stock inputs ask for grids that two ranks would skip, and a skip still exits 0.
for input in "$testers/LU.dat" "$testers"/PBLAS/P?BLAS3TST.dat; do
    sed -e 's/.*number of process grids.*/2/' -e 's/.*values of P$/1 2/' -e 's/.*values of Q$/2 1/' \
        "$input" >"$scratch/$(basename "$input")"
done

on_two_ranks() {
    on_drop_in opencl mpirun.openmpi --allow-run-as-root --oversubscribe -np 2 --wdir "$scratch" \
        --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo "$1" </dev/null
}

# The summary has a line for each routine: its tests, and those that passed, failed and were skipped.
level3_passes() {
    gives 0 'End of Tests' on_two_ranks "$testers/PBLAS/${1}pb3tst" && ran_on opencl &&
        ! printed 'FAILED \*|\*\*\* ERROR' &&
        awk '$1 == "|" && $2 ~ /^P[SDCZ]/ { routines++; wrong += $3 == 0 || $3 != $4 }
             END { exit routines < 8 || wrong }' "$scratch/output"
}

lu_passes() {
    gives 0 '^ +[1-9][0-9]* tests completed and passed' on_two_ranks "$testers/x${1}lu" &&
        printed '^ +0 tests completed and failed' && printed '^ +0 tests skipped' && ran_on opencl
}

for type in s d c z; do
    ok "${type}pb3tst" level3_passes $type
    ok "x${type}lu" lu_passes $type
done
