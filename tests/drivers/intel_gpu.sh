#!/bin/sh
# The kernels for Intel's Iris Xe and Arc A770, compiled by ocloc from Debian's package.
# shellcheck source=tests/drivers/compiler.sh
. "$(dirname "$0")/compiler.sh"

if [ ! -e /usr/lib/x86_64-linux-gnu/libigc.so.1 ]; then
    skip "Intel's GPUs" 'they need Debian on x86-64, and ./bootstrap --drivers'
    exit
fi

# The section .ze_info describes the kernel, in YAML.
compile() {
    device=$1 file=$2
    shift 2
    LD_LIBRARY_PATH=$prefix/usr/lib/x86_64-linux-gnu "$prefix/usr/bin/ocloc" compile \
        -device "$device" -file "$file" -options "-w $*" --format zebin \
        -out_dir "$scratch" -output binary -output_no_suffix || return
    strings "$scratch/binary" | awk '
        $1 == "simd_size:" { found = 1 }
        $1 == "slm_size:" { shared = $2 }
        $1 == "usage:" && $2 ~ /_space$/ { getline; spilled += $2 }
        END { if (found) print spilled + 0, shared + 0 }'
}

install_stack ocloc from_debian intel-opencl-icd || exit 0
#            target  vendor capability FP64 group local
check_target tgllp   0x8086 0          no   512   65536
check_target acm-g10 0x8086 0          no   1024  65536
