#!/bin/sh
# The kernels for NVIDIA's Turing, Ampere, Ada and Blackwell cards, compiled by clang, and then by
# ptxas from NVIDIA's wheel. The driver has another front end, whose code differs somewhat.
# shellcheck source=tests/drivers/compiler.sh
. "$(dirname "$0")/compiler.sh"

builtins=/usr/lib/clc/nvptx64--nvidiacl.bc
if ! command -v clang-19 >/dev/null || [ ! -e $builtins ]; then
    skip "NVIDIA's GPUs" 'they need ./bootstrap --drivers'
    exit
fi

# to_ptx SOURCE OPTION...: sets $ptx to a file of PTX for sm_75, which is valid for later cards too,
# and so is made once for them all. libclc has no global offset, so a special register stands in.
to_ptx() {
    ptx=$scratch/$(clang-19 -E -P "$@" | cksum | tr ' ' -).ptx
    [ -e "$ptx" ] || clang-19 -cl-std=CL1.2 -target nvptx64--nvidiacl -march=sm_75 -O3 -w -S \
        -o "$ptx" -Xclang -mlink-builtin-bitcode -Xclang $builtins \
        '-Dget_global_offset(d)=__nvvm_read_ptx_sreg_ctaid_y()' "$@"
}

# ptxas takes the limit on registers. It refuses more than 48 KiB of local memory, but gives its
# report all the same.
compile() {
    device=$1 registers=255
    shift
    for option; do
        shift
        case $option in
        -cl-nv-maxrregcount=*) registers=${option#*=} ;;
        *) set -- "$@" "$option" ;;
        esac
    done
    to_ptx "$@" || return
    sed -i "s/^\.version .*/.version 8.7/; s/^\.target sm_[0-9]*/.target $device/" "$ptx"
    "$ptxas" -v -arch="$device" -maxrregcount="$registers" -o /dev/null "$ptx" 2>&1 | awk '{ print }
        /error|fatal/ && !/too much shared data/ { failed = 1 }
        /bytes stack frame/ { spilled += $1; found = 1 }
        match($0, /[0-9]+ bytes smem/) { shared = substr($0, RSTART) + 0 }
        END { if (found && !failed) print spilled, shared + 0 }'
}

install_stack ptxas from_pypi --no-deps 'nvidia-cuda-nvcc-cu12==12.9.*' || exit 0
ptxas=$(find "$prefix/lib" -name ptxas)
#            target vendor capability FP64 group local
check_target sm_75  0x10de 75         yes  1024  49152
check_target sm_86  0x10de 86         yes  1024  49152
check_target sm_89  0x10de 89         yes  1024  49152
check_target sm_120 0x10de 120        yes  1024  49152
