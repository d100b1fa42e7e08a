#!/bin/sh
# Mesa's rusticl on llvmpipe, from Debian's package. It has no FP64.
# shellcheck source=tests/drivers/driver.sh
. "$(dirname "$0")/driver.sh"

if ! command -v apt-get >/dev/null || [ ! -d /usr/lib/clc ]; then
    skip rusticl 'it needs Debian, and ./bootstrap --drivers'
    exit
fi

install_stack rusticl from_debian mesa-opencl-icd || exit 0
export LP_CL=1 RUSTICL_ENABLE=llvmpipe
check_driver rusticl "$prefix"/usr/lib/*/libRusticlOpenCL.so.1 'rusticl, ' c
