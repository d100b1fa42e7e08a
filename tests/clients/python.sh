#!/bin/sh
# The test suites of Debian's NumPy and SciPy, under `anyblas run`.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/clients/log.sh
. "$(dirname "$0")/log.sh"

python=/usr/bin/python3
if ! $python -c 'import scipy, pytest, hypothesis' 2>/dev/null; then
    skip 'Python' './bootstrap --clients installs its packages'
    exit
fi
anyblas=$PWD/anyblas
device=none
! has_opencl || device=other
! has_gpu || device=gpu
use_reference_lapack
cd "$scratch" || exit

# suite LEAST ARGUMENT...: whether pytest passes at least that many tests, with calls on AnyBLAS.
suite() {
    least=$1
    shift
    gives 0 ' passed' "$anyblas" run --log summary \
        $python -m pytest -q -p no:cacheprovider -m 'not slow' --pyargs "$@" && ran_on '(cpu|opencl)' &&
        test "$(grep -Eo '[0-9]+ passed' "$scratch/output" | tail -n 1 | cut -d' ' -f1)" -ge "$least"
}

ok 'scipy.linalg' suite 3500 scipy.linalg
ok 'numpy.linalg' suite 380 numpy.linalg
ok "NumPy's dot and matmul" suite 95 numpy.core.tests.test_multiarray -k 'dot or matmul'

if [ "$device" = none ]; then
    skip 'Python, opencl' 'there is no OpenCL device'
    exit
elif [ "$device" = gpu ]; then
    chosen='' scipy_least=3500 numpy_least=380
else
    # The Riccati and least-squares solvers are left out, for their many calls on vectors.
    chosen='(solve or inv or TestLU or chol or triangular) and not (test_solvers or LeastSquares)'
    scipy_least=165 numpy_least=70
fi
export ANYBLAS_BACKEND=opencl
ok 'opencl: scipy.linalg' suite $scipy_least scipy.linalg -k "$chosen"
ok "opencl: SciPy's factorizations and solves ran there" \
    took opencl dgetrf dgetrs dgetri dpotrf dpotrs dposv dtrtrs
ok 'opencl: numpy.linalg' suite $numpy_least numpy.linalg -k "$chosen"
ok "opencl: NumPy's ran there" took opencl dgesv zgesv dpotrf zpotrf
