"""Times what real programs call.

    clients.py                               NumPy's product
    clients.py LIBRARY                       a LAPACK library's LU and Cholesky
    clients.py --solvers [CALL...] [N...]    NumPy's and SciPy's solvers
    clients.py --spectral [CALL...] [N...]   QR, least squares, eigenvalues and the SVD

The last two print CSV, with and without AnyBLAS. They call `anyblas run` themselves, so start them
without it.
"""
import ctypes
import re
import subprocess
import sys
import time

import numpy as np

SOLVERS = "solve", "inv", "cholesky", "lu_factor", "cho_factor", "solve_triangular"
SPECTRAL = "qr", "lstsq", "eigh", "scipy_eigh", "svd"
OF_SCIPY = "lu_factor", "cho_factor", "solve_triangular", "scipy_eigh"
SETTLING_SECONDS = 5  # the GPU gets ready meanwhile, if its kernels are in the driver's cache
LOGGED = "anyblas", "run", "--log", "summary"
# The backend, calls and seconds of a LAPACK routine in the summary.
LAPACK_ROW = (r"(?m)^anyblas: d(?:(?:ge|po|tr)tr[fsi]|gesv|posv|geqrf|orgqr|gelsd|syev[dr]|gesdd)"
              r" +(\w+) +(\d+) +(\S+)")


def seconds(call):
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def products(kind, n=8192):
    """The CPU serves until the GPU is ready, which takes longest with an empty kernel cache."""
    a, b = np.random.default_rng(0).random((2, n, n), kind)
    times, fast = [], []
    while len(fast) < 5 and sum(times) < 40:
        times.append(seconds(lambda: a @ b))
        fast = [t for t in times if t < times[0] / 3]
    print(f"a @ b, {kind.__name__}: {settled(fast or times):.3f} s; every call:",
          *(f"{t:.3f}" for t in times))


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


def time_solver(name, n, calls, duration):
    """Prints the seconds of each of at least `calls` calls, which last at least `duration`. solve
    has one right-hand side, and solve_triangular n. lstsq has one, and a matrix of 10 n by n / 5."""
    import scipy.linalg

    a = np.random.default_rng(0).random((10 * n, n // 5) if name == "lstsq" else (n, n))
    b = {"solve": [np.ones(n)], "lstsq": [np.ones(len(a))], "solve_triangular": [a]}.get(name, [])
    if name.endswith("eigh"):
        a += a.T
    if name in ("cholesky", "cho_factor", "solve_triangular"):
        a[np.diag_indices(n)] += n  # each reads one triangle
    solver = getattr(scipy.linalg if name in OF_SCIPY else np.linalg, name.removeprefix("scipy_"))
    times = []
    while len(times) < calls or sum(times[1:] if calls > 1 else times) < duration:
        times.append(seconds(lambda: solver(a, *b)))
    print(*times)


def in_child(prefix, name, *numbers):
    """The seconds of each call in a new process, and the rows of LAPACK in its summary."""
    child = subprocess.run([*prefix, sys.executable, __file__, "--child", name, *map(str, numbers)],
                           capture_output=True, text=True)
    rows = re.findall(LAPACK_ROW, child.stderr)
    if child.returncode or "anyblas: warning" in child.stderr or (prefix and not rows):
        sys.exit(f"{name} failed, or none of its calls arrived:\n{child.stderr}")
    return [float(word) for word in child.stdout.split()], rows


def settled(times):
    return np.median(times[len(times) // 2:])


def inside_lapack(times, rows):
    """The mean of the summary's calls on the GPU, less what the first took more than the others.
    With only a few calls, that difference is mostly the noise of the program's own copying."""
    on_gpu = [(int(calls), float(total)) for backend, calls, total in rows if backend == "opencl"]
    if not on_gpu:
        sys.exit("No call ran on a GPU. The order may be too small, or see `anyblas info`.")
    first, *others = times[-min(calls for calls, _ in on_gpu):]
    excess = first - np.mean(others) if len(others) >= 4 else 0
    return (sum(total for _, total in on_gpu) - excess) / (1 + len(others))


def solvers(names, sizes):
    """The time outside LAPACK is the program's own copying, which is the same without AnyBLAS."""
    chosen = [word.lower() for word in sys.argv[2:] if not word.isdecimal()]
    if set(chosen) - set(names):
        sys.exit(f"{sys.argv[1]} takes orders, and the calls {', '.join(names)}")
    print("call,n,alone,alone_in_lapack,anyblas,anyblas_in_lapack,alone_slowest,anyblas_slowest,"
          "summary")
    for n in [int(word) for word in sys.argv[2:] if word.isdecimal()] or sizes:
        for name in chosen or names:
            in_child((*LOGGED, "--backend", "opencl"), name, n, 1, 0)  # caches the kernels
            alone, _ = in_child((), name, n, 1, 2)
            times, rows = in_child(LOGGED, name, n, 3, SETTLING_SECONDS)
            inside = inside_lapack(times, rows)
            figures = (settled(alone), settled(alone) - settled(times) + inside, settled(times),
                       inside, max(alone), max(times))
            print(name, n, *(f"{figure:.3f}" for figure in figures),
                  " + ".join(f"{calls} on {backend} in {total} s"
                             for backend, calls, total in rows), sep=",", flush=True)


if sys.argv[1:2] == ["--child"]:
    time_solver(sys.argv[2], *map(int, sys.argv[3:]))
elif sys.argv[1:2] == ["--solvers"]:
    solvers(SOLVERS, [5000, 16000])
elif sys.argv[1:2] == ["--spectral"]:
    solvers(SPECTRAL, [5000])
elif len(sys.argv) > 1:
    factorisations(ctypes.CDLL(sys.argv[1]))
else:
    products(np.float64)
    products(np.float32)
