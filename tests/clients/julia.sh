#!/bin/sh
# conda-forge's Julia under `anyblas run`.
# shellcheck source=tests/clients/stack.sh
. "$(dirname "$0")/stack.sh"

if ! command -v micromamba >/dev/null || [ "$(uname -m)" != x86_64 ]; then
    skip "conda-forge's Julia" 'it needs micromamba and x86-64'
    exit
fi

install_stack julia from_conda julia || exit 0
export JULIA_DEPOT_PATH="$scratch/depot:"

# Compiling the scripts takes most of their time.
set -- "$prefix/bin/julia" --startup-file=no --optimize=0
check_unnoticed Julia "$@" "$clients/observe.jl"
check_exact Julia 'sgemm dgemm cgemm zgemm dsyrk zherk dsymm zhemm dtrmm dtrsm dgetrf dgetrs dpotrf' "$@" "$clients/exact.jl"
