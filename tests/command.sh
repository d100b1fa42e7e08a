#!/bin/sh
# The anyblas command and the examples, as a user meets them.
# shellcheck source=tests/tap.sh
. "$(dirname "$0")/tap.sh"

mkdir "$scratch/empty" "$scratch/nvidia"
no_driver() {
    env -u OCL_ICD_FILENAMES OCL_ICD_VENDORS="$scratch/empty" "$@"
}

verdict 'help' gives 0 '^usage: anyblas' ./anyblas bench --help
verdict 'the version' gives 0 '^anyblas [0-9]+\.[0-9]+\.[0-9]+$' ./anyblas --version
verdict 'an unknown command' gives 2 'no command "%s"' ./anyblas %s
verdict 'an unknown option' gives 2 'verify has no option --fast' ./anyblas verify --fast
verdict 'info names OpenBLAS' gives 0 '^CPU backend: OpenBLAS [0-9]' ./anyblas info
verdict 'info with no driver' gives 0 \
    '^auto takes the CPU: (no OpenCL driver is registered|.* built without OpenCL)' \
    no_driver ./anyblas info
verdict 'info with a wrong setting' gives 1 'ANYBLAS_MATH cannot be "x"' \
    env ANYBLAS_MATH=x ./anyblas info
verdict 'opencl with no driver is an error' gives 1 '^anyblas: open: ' \
    no_driver ./anyblas verify --backend opencl
verdict 'verify with no driver' gives 0 '^axpy +d +ok, [0-9]+ calls on the CPU' \
    no_driver ./anyblas verify --routine AXPY
verdict 'verify of an unknown routine' gives 2 'no check has' ./anyblas verify --routine gem

verdict 'verify runs random cases' gives 0 '^300 random cases passed' \
    ./anyblas verify --backend cpu --cases ' 300 ' --seed 12
verdict 'verify refuses a wrong count' gives 2 'cases cannot be "1e6"' ./anyblas verify --cases 1e6

verdict 'tune with no driver' gives 1 'tune: there is no device' no_driver ./anyblas tune
verdict 'tune refuses a wrong time' gives 2 'cannot be "2m"' ./anyblas tune --seconds 2m

number='[0-9.e+-]+'
verdict 'bench prints CSV' gives 0 \
    "^dgemm/TN,33x20x9,openblas,$number,$number,$number,,$number,$number,\"" \
    ./anyblas bench --case dgemm/TN --shape 33x20x9 --peer 'Target, openblas' --csv
verdict 'with its header' printed '^case,shape,peer,us,peer_us,ratio,target,error,peer_error,device$'
verdict 'bench refuses a short shape' gives 2 'is MxNxK' ./anyblas bench --case sgemm --shape 8x8
verdict 'bench refuses an absurd shape' gives 2 'limit' \
    ./anyblas bench --case sgemm --shape 2000000000x2000000000x1
verdict 'bench refuses an unknown case' gives 2 'no case "sfoo"' ./anyblas bench --case sfoo
verdict 'bench refuses an unknown group' gives 2 'use core' ./anyblas bench --group none

verdict 'the demo with no driver' gives 0 '^Backend: cpu' no_driver examples/demo
verdict 'the summary' gives 0 '^anyblas: sgemm +cpu +1 +[0-9.]+$' \
    env ANYBLAS_LOG=summary ANYBLAS_BACKEND=cpu examples/multiply


if ! has_opencl; then
    skip 'OpenCL' 'there is no OpenCL device'
    exit
fi

# Every peer that is present must agree with the reference, or the benchmark calls it wrongly.
peers_agree() {
    gives 0 ",openblas," ./anyblas bench --backend opencl --csv --case "$1" --shape "$2" &&
        awk -F, 'NR > 1 && $9 != "" && !($9 < 1e-5) { exit 1 }' "$scratch/output"
}
verdict 'bench: axpy' peers_agree saxpy/incx2 1000
verdict 'bench: dot' peers_agree zdot 1000
verdict 'bench: nrm2' peers_agree cnrm2 1000
verdict 'bench: transpose' peers_agree dtranspose 70x33
verdict 'bench: gemm' peers_agree sgemm/NT/host 33x20x9
verdict 'bench: auto' peers_agree dgemm/auto 33x20x9
verdict 'bench: pinned' peers_agree dsyrk/pinned 40x9
verdict 'bench: trmm' peers_agree dtrmm 40x9
verdict 'bench: gemv' peers_agree sgemv/T 40x9
verdict 'bench: symv' peers_agree dsymv 40
verdict 'bench: trsv' peers_agree dtrsv 40
verdict 'bench: symm' peers_agree dsymm 40x9
verdict 'bench: syrk' peers_agree dsyrk 40x9
verdict 'bench: trsm' peers_agree dtrsm 40x9
verdict 'bench: a 16-bit batch' gives 0 '^hgemm/batch3 +9x8x7 ' \
    ./anyblas bench --backend opencl --case hgemm/batch3 --shape 9x8x7
verdict 'bench: in place' gives 0 '^dtranspose/inplace +300x200 +copy ' \
    ./anyblas bench --backend opencl --case dtranspose/inplace --shape 300x200

verdict 'tune refuses a file that it cannot write' gives 1 'cannot write /dev/null/anyblas' \
    env XDG_CONFIG_HOME=/dev/null ./anyblas tune --backend opencl
verdict 'verify reaches the device' gives 0 'dot +s +ok, [0-9]+ calls: reduce' \
    ./anyblas verify --backend opencl --routine dot --type s
verdict 'verify fails on a wrong result' gives 1 'scal +s +MISMATCH: the device: element' \
    env LD_PRELOAD="$PWD/tests/.libs/libidle.so" \
    ./anyblas verify --backend opencl --routine scal --type s
idle() {
    LD_PRELOAD="$PWD/tests/.libs/libidle.so" PATH="$PWD:$PATH" "$@"
}
verdict 'so do random cases' gives 1 '^To repeat it: ANYBLAS_TIER=[a-z]+ anyblas verify .* --seed [0-9]+$' \
    idle ./anyblas verify --backend opencl --cases 50 --seed 1000
mismatch=$(grep '^MISMATCH: ' "$scratch/output")
repeats() {
    # shellcheck disable=SC2046 # the words of a command
    gives 1 'after 0 had passed' idle env $(sed -n 's/^To repeat it: //p' "$scratch/output") &&
        grep -Fqx "$mismatch" "$scratch/output"
}
verdict 'and the command that they print repeats the failure' repeats
verdict 'so does bench' gives 1 'saxpy 100 is wrong' \
    env LD_PRELOAD="$PWD/tests/.libs/libidle.so" \
    ./anyblas bench --backend opencl --case saxpy --shape 100 --peer openblas
verdict 'verify fails if no check fits' gives 1 'nothing was checked, for lack of memory' \
    idle ./anyblas verify --backend opencl --full --routine huge-gemm

cp tests/.libs/libidle.so "$scratch/nvidia/libnvidia-opencl.so.1"
verdict 'info finds an unregistered NVIDIA driver' gives 0 '> /etc/OpenCL/vendors/nvidia.icd' \
    no_driver LD_LIBRARY_PATH="$scratch/nvidia" ./anyblas info
