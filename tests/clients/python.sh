#!/bin/sh
# The test suites of Debian's NumPy and SciPy, under `anyblas run`.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/drop_in.sh
. "$(dirname "$0")/../support/drop_in.sh"
# shellcheck source=tests/clients/log.sh
. "$(dirname "$0")/log.sh"

python=/usr/bin/python3
if ! $python -c 'import scipy, pytest, hypothesis' 2>/dev/null; then
    skip 'Python' './bootstrap --clients installs its packages'
    exit
fi
anyblas=$PWD/anyblas
device=$(has_opencl && echo yes)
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

# One test wants equal bits from NumPy's `power`, whose AVX-512 loop in 1.24 is taken or not by the
# addresses of its arrays.
repeatable='not (TestFractionalMatrixPower and experiment_1)'

ok 'scipy.linalg' suite 3500 scipy.linalg -k "$repeatable"
ok 'numpy.linalg' suite 380 numpy.linalg
ok "NumPy's dot and matmul" suite 95 numpy.core.tests.test_multiarray -k 'dot or matmul'

if [ -z "$device" ]; then
    skip 'Python, opencl' 'there is no OpenCL device'
    exit
fi
# The reference BLAS comes first, so that only LAPACK's routines go to the device. The suites' many
# calls on vectors would each wait for it, and take over ten times as long.
LD_PRELOAD=$(debian_directory blas)/libblas.so.3
export LD_PRELOAD ANYBLAS_BACKEND=opencl
ok 'opencl: scipy.linalg' suite 3500 scipy.linalg -k "$repeatable"
ok 'opencl: all ten routines ran there' \
    took opencl dgetrf dgetrs dgesv dgetri dpotrf dpotrs dposv dpotri dtrtrs dtrtri
ok 'opencl: so did the factorizations in the other types' \
    took opencl sgetrf cgetrf zgetrf spotrf cpotrf zpotrf
ok 'opencl: and QR, eigenvalues, the SVD and least squares' \
    took opencl dgeqrf dorgqr dormqr dgels dgelsd dsyev dsyevd dsyevr dgesdd dgesvd \
    sgeqrf cungqr zunmqr cheevr zheevd sgesdd zgesvd cgelsd
ok 'opencl: numpy.linalg' suite 380 numpy.linalg
ok "opencl: NumPy's solves and factorizations ran there" \
    took opencl dgesv zgesv dgetrf zgetrf dpotrf zpotrf dgeqrf zungqr dgelsd dsyevd zheevd dgesdd
