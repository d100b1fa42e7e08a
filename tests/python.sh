#!/bin/sh
# NumPy and SciPy under `anyblas run`: the suites of Debian's packages, and the wheels from PyPI,
# which this installs in a directory of its own.
# shellcheck source=tests/tap.sh
. "$(dirname "$0")/tap.sh"

python=/usr/bin/python3
if ! $python -c 'import scipy, pytest, hypothesis, ensurepip' 2>/dev/null; then
    skip 'Python' './bootstrap --clients installs its packages'
    exit
fi
anyblas=$PWD/anyblas
has_opencl && backend=opencl || backend=cpu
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

verdict 'scipy.linalg' suite 3500 scipy.linalg
verdict 'numpy.linalg' suite 380 numpy.linalg
verdict "NumPy's dot and matmul" suite 95 numpy.core.tests.test_multiarray -k 'dot or matmul'

cat >wheels.py <<'END'
import numpy as np
import scipy.linalg

random = np.random.default_rng(0)
for kind in np.float32, np.float64, np.complex64, np.complex128:
    a = random.integers(-9, 9, (70, 50))
    x = a.astype(kind)
    assert (x @ x.T.copy() == a @ a.T).all()
    assert (x.T @ x == a.T @ a).all()
    lower = np.eye(50, k=-1, dtype=int) + np.eye(50, dtype=int)
    trsm = scipy.linalg.get_blas_funcs("trsm", dtype=kind)
    assert (trsm(1, lower, lower @ a.T, lower=True) == a.T).all()
print("right")
END
verdict 'the wheels install' gives 0 '^Successfully installed' \
    sh -c "$python -m venv wheels && wheels/bin/pip install numpy scipy"
verdict 'their results are right' gives 0 '^right$' \
    "$anyblas" run --backend "$backend" --log calls wheels/bin/python wheels.py
for routine in sgemm dsyrk ctrsm zgemm; do
    verdict "their $routine reaches AnyBLAS" printed "^anyblas: $routine [0-9x]+ -> $backend "
done
