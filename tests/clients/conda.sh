#!/bin/sh
# conda-forge's Python and R on its OpenBLAS, and its Python on MKL, under `anyblas run`.
# shellcheck source=tests/clients/stack.sh
. "$(dirname "$0")/stack.sh"

if ! command -v micromamba >/dev/null; then
    skip "conda-forge's programs" 'micromamba is not installed'
    exit
fi

# python_with PACKAGE...
python_with() {
    from_conda --no-pyc numpy scipy scikit-learn threadpoolctl "$@"
}

if install_stack conda python_with 'libblas=*=*openblas' r-base; then
    check_python "conda-forge's Python" "$prefix/bin/python"
    check_r "conda-forge's R" "$prefix/bin/Rscript"
fi

if has_mkl && install_stack conda-mkl python_with 'libblas=*=*mkl'; then
    check_python "conda-forge's Python on MKL" "$prefix/bin/python"
fi
