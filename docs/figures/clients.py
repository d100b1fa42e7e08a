"""Times what real programs call.

    clients.py                   NumPy's product
    clients.py LIBRARY           a LAPACK library's LU and Cholesky
    clients.py --solvers [N...]  NumPy's and SciPy's solvers, with and without AnyBLAS, as CSV.
                                 It calls `anyblas run` itself, so start it without that.
"""
import ctypes
import re
import subprocess
import sys
import tempfile
import time

import numpy as np

NUMPY_SOLVERS = "solve", "inv", "cholesky"
SCIPY_SOLVERS = "lu_factor", "cho_factor", "solve_triangular"
LOGGED = "anyblas", "run", "--log", "summary"
# The backend, calls and seconds of a LAPACK routine in the summary.
LAPACK_ROW = r"(?m)^anyblas: d(?:(?:ge|po|tr)tr[fsi]|gesv|posv) +(\w+) +(\d+) +(\S+)"


def seconds(call):
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def products(kind, n=8192):
    a, b = np.random.default_rng(0).random((2, n, n), kind)
    times = [seconds(lambda: a @ b) for _ in range(3)]
    times += [seconds(lambda: a @ b) for _ in range(4 if times[-1] < 0.5 else 0)]
    print(f"a @ b, {kind.__name__}: first calls {times[0]:.3f} and {times[1]:.3f} s,",
          f"then {np.median(times[2:]):.3f} s")


def factorisations(lapack, n=16384):
    given = np.random.default_rng(0).random((n, n))
    given[np.diag_indices(n)] += n
    size, info = ctypes.byref(ctypes.c_int(n)), ctypes.c_int()
    pivots = np.zeros(n, np.int32)
    for name, call in (
        ("LU", lambda a: lapack.dgetrf_(size, size, a, size, pivots.ctypes, ctypes.byref(info))),
        ("Cholesky", lambda a: lapack.dpotrf_(b"L", size, a, size, ctypes.byref(info), 1)),
    ):
        a = given.copy()
        print(f"{name}: {seconds(lambda: call(a.ctypes)):.2f} s, info {info.value}")


def time_solver(name, n, calls):
    """Prints the seconds of each call. solve has one right-hand side, and solve_triangular n."""
    import scipy.linalg

    a = np.random.default_rng(0).uniform(-1, 1, (n, n))
    b = {"solve": [np.ones(n)], "solve_triangular": [a]}.get(name, [])
    if name in ("cholesky", "cho_factor", "solve_triangular"):
        a = a + a.T
        a[np.diag_indices(n)] += 2 * n
    solver = getattr(np.linalg if name in NUMPY_SOLVERS else scipy.linalg, name)
    print(*(seconds(lambda: solver(a, *b)) for _ in range(calls)))


def in_child(prefix, name, n, calls):
    """The seconds of each call in a new process, and the rows of LAPACK in its summary."""
    child = subprocess.run([*prefix, sys.executable, __file__, "--child", name, str(n), str(calls)],
                           capture_output=True, text=True)
    rows = re.findall(LAPACK_ROW, child.stderr)
    if child.returncode or "anyblas: warning" in child.stderr or (prefix and not rows):
        sys.exit(f"{name} failed, or none of its calls arrived:\n{child.stderr}")
    return [float(word) for word in child.stdout.split()], rows


def settled(times):
    return np.median(times[len(times) // 2:])


def inside_lapack(times, rows):
    """A settled call's time, less the mean time outside LAPACK, whose scatter it inherits. The
    summary's own mean would include the first calls, which open the device."""
    return settled(times) - (sum(times) - sum(float(row[2]) for row in rows)) / len(times)


def solvers(sizes):
    """With no OpenCL driver, `anyblas run` forwards to the program's LAPACK, and still times it."""
    print("call,n,alone,alone_in_lapack,anyblas,anyblas_in_lapack,anyblas_first,summary")
    with tempfile.TemporaryDirectory() as empty:
        forwarding = ("env", "-u", "OCL_ICD_FILENAMES", f"OCL_ICD_VENDORS={empty}", *LOGGED,
                      "--backend", "auto")
        for n in sizes:
            cpu_calls = 6 if n < 10000 else 1  # a long call needs no warming up
            for name in NUMPY_SOLVERS + SCIPY_SOLVERS:
                alone, _ = in_child((), name, n, cpu_calls)
                own_lapack = inside_lapack(*in_child(forwarding, name, n, cpu_calls))
                times, rows = in_child(LOGGED, name, n, 6)
                figures = (settled(alone), own_lapack, settled(times), inside_lapack(times, rows),
                           times[0])
                print(name, n, *(f"{figure:.3f}" for figure in figures),
                      " + ".join(f"{calls} on {backend} in {total} s"
                                 for backend, calls, total in rows), sep=",", flush=True)


if sys.argv[1:2] == ["--child"]:
    time_solver(sys.argv[2], *map(int, sys.argv[3:]))
elif sys.argv[1:2] == ["--solvers"]:
    solvers([int(n) for n in sys.argv[2:]] or [5000, 16000])
elif len(sys.argv) > 1:
    factorisations(ctypes.CDLL(sys.argv[1]))
else:
    products(np.float64)
    products(np.float32)
