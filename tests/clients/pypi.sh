#!/bin/sh
# PyPI's NumPy, SciPy, scikit-learn and MKL, under `anyblas run`.
# shellcheck source=tests/clients/stack.sh
. "$(dirname "$0")/stack.sh"

if ! /usr/bin/python3 -c 'import ensurepip'; then
    skip "PyPI's wheels" './bootstrap --clients installs python3-venv'
    exit
fi

if install_stack pypi from_pypi numpy scipy scikit-learn threadpoolctl; then
    check_python "PyPI's Python" "$prefix/bin/python"
fi

if has_mkl && install_stack pypi-mkl from_pypi mkl; then
    build_caller "$prefix"/lib/libmkl_rt.so.? -DMKL
    check_caller 'MKL, LP64' 32
    ok 'MKL, LP64, opencl: level 3 ran there' took opencl dgemm
    check_caller 'MKL, ILP64 by a call' 64 set-layer
    export MKL_INTERFACE_LAYER=ILP64
    check_caller 'MKL, ILP64 by a variable' 64
    ok 'MKL, ILP64, opencl: level 3 ran there' took opencl dgemm
fi
