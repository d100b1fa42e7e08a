"""Times NumPy's product, or a LAPACK library's LU and Cholesky: clients.py [LIBRARY]"""
import ctypes
import sys
import time

import numpy as np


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


if len(sys.argv) > 1:
    factorisations(ctypes.CDLL(sys.argv[1]))
else:
    products(np.float64)
    products(np.float32)
