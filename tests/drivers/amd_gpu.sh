#!/bin/sh
# The kernels for AMD's MI200 and Radeon RX 7900, compiled by clang with conda-forge's copy of
# ROCm's device libraries.
# shellcheck source=tests/drivers/compiler.sh
. "$(dirname "$0")/compiler.sh"

if ! command -v clang-19 >/dev/null || ! command -v micromamba >/dev/null; then
    skip "AMD's GPUs" 'they need micromamba, and ./bootstrap --drivers'
    exit
fi

compile() {
    device=$1
    shift
    clang-19 -cl-std=CL1.2 -target amdgcn-amd-amdhsa -mcpu="$device" -O3 -S -o "$scratch/assembly" \
        --rocm-device-lib-path="$prefix/lib/amdgcn/bitcode" "$@" || return
    awk '$1 == ".private_segment_fixed_size:" { spilled = $2 }
        $1 == ".group_segment_fixed_size:" { shared = $2 }
        END { print spilled, shared }' "$scratch/assembly"
}

install_stack rocm from_conda rocm-device-libs=6.4 || exit 0
#            target  vendor capability FP64 group local
check_target gfx90a  0x1002 0          yes  256   65536
check_target gfx1100 0x1002 0          yes  256   65536
