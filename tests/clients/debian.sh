#!/bin/sh
# Debian's Python, R, Octave and BLAS with 64-bit integers, under `anyblas run`.
# shellcheck source=tests/clients/stack.sh
. "$(dirname "$0")/stack.sh"

blas64=$(debian_directory blas64)/libblas64.so.3
if ! /usr/bin/python3 -c 'import sklearn' || [ ! -x /usr/bin/Rscript ] ||
    [ ! -x /usr/bin/octave-cli ] || [ ! -e "$blas64" ]; then
    skip "Debian's programs" './bootstrap --clients installs them'
    exit
fi

check_python "Debian's Python" /usr/bin/python3
ok "Debian's Python: its wrong argument did raise NumPy's error" \
    gives 0 'ValueError.*DGEMM' cat "$scratch/alone"
check_r "Debian's R" /usr/bin/Rscript
check_factor "Debian's Octave" /usr/bin/octave-cli --norc --no-history "$clients/factor.m"
build_caller "$blas64"
check_caller libblas64 64
ok 'libblas64, opencl: level 3 ran there' took opencl dgemm
