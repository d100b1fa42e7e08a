#!/bin/sh
# The benchmark's calls of CLBlast's level 3, whose kernels take PoCL minutes to build.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/peers.sh
. "$(dirname "$0")/../support/peers.sh"

if ! has_opencl || ! ./anyblas bench --backend opencl --case saxpy --shape 9 | grep -q clblast; then
    skip 'CLBlast' 'it is not installed, or there is no OpenCL device'
    exit
fi

clblast_agrees() {
    peers_agree "$1" 40x9 openblas,clblast && printed ',clblast,'
}
for routine in trmm symm syrk trsm; do
    ok "bench: $routine" clblast_agrees d$routine
done
