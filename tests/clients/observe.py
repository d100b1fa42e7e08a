"""Prints all that a Python program could notice of AnyBLAS: the bits of inexact results, what
becomes of wrong arguments, and the state of the process. Two runs print the same."""
import ctypes
import hashlib
import itertools
import os
import re
import signal
import sys

import numpy as np
import scipy.linalg
import scipy.linalg.cython_blas
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from threadpoolctl import threadpool_info

random = np.random.default_rng(0)


def show(label, **results):
    for name, value in results.items():
        print(label, name, hashlib.sha1(np.asarray(value).tobytes()).hexdigest())


def linear_algebra(kind, n):
    a, b = random.random((2, n, 2 * n)).view(complex)
    a, b = (x.astype(kind) if kind in "FD" else x.real.astype(kind) for x in (a, b))
    positive = a @ a.conj().T + np.eye(n, dtype=kind)
    nrm2, gemm = scipy.linalg.get_blas_funcs(("nrm2", "gemm"), (a,))
    show(f"{a.dtype} {n}", gemm=a @ b, syrk=a.T @ a, gemv=a @ b[0], dot=a[0] @ b[0],
         vdot=np.vdot(a, b), norm=np.linalg.norm(a), nrm2=nrm2(a[0]), scipy_gemm=gemm(0.3, a, b),
         solve=np.linalg.solve(a, b), cholesky=np.linalg.cholesky(positive),
         triangular=scipy.linalg.solve_triangular(positive, b), eigh=np.linalg.eigh(positive)[1],
         scipy_eigh=scipy.linalg.eigh(positive)[1])


def learning(kind):
    # Beyond 256 samples, KMeans adds up its threads' sums in whatever order they finish.
    x = random.random((250, 40)).astype(kind)
    show(x.dtype, pca=PCA(5, svd_solver="full").fit_transform(x),
         regression=LinearRegression().fit(x[:, 1:], x[:, 0]).predict(x[:, 1:]),
         kmeans=KMeans(4, n_init=1, random_state=0).fit(x).cluster_centers_)


def large_products():
    """Enough work for `auto` to look for a GPU."""
    a = random.random((2000, 2000))
    for _ in range(8):
        product = a @ a
    show("float64 2000", gemm=product)


def unchecked_dgemm(k, lda, ldb):
    """What a 2x2 product gives through SciPy's Cython interface, which checks no argument."""
    api = ctypes.pythonapi
    capsule = ctypes.py_object(scipy.linalg.cython_blas.__pyx_capi__["dgemm"])
    api.PyCapsule_GetName.restype = api.PyCapsule_GetPointer.restype = ctypes.c_void_p
    address = api.PyCapsule_GetPointer(capsule, ctypes.c_void_p(api.PyCapsule_GetName(capsule)))
    dgemm = ctypes.PYFUNCTYPE(None, *[ctypes.c_void_p] * 13)(address)
    two, k, lda, ldb = (ctypes.byref(ctypes.c_int(i)) for i in (2, k, lda, ldb))
    one, zero = (ctypes.byref(ctypes.c_double(x)) for x in (1, 0))
    a, c = np.ones(4), np.ones(4)
    try:
        dgemm(b"N", b"N", two, two, k, one, a.ctypes, lda, a.ctypes, ldb, zero, c.ctypes, two)
    except ValueError as error:  # from NumPy's xerbla, where the BLAS reaches it
        return repr(error)
    return c


def environment():
    """C's, since os.environ is a copy from the start. Hashes keep the values out of test logs."""
    environ = ctypes.POINTER(ctypes.c_char_p).in_dll(ctypes.CDLL(None), "environ")
    # The shell sets _ to the command, and LLVM's OpenMP names a variable after the process.
    varying = re.compile(rb"LD_PRELOAD=|ANYBLAS_|_=|__KMP_REGISTERED_LIB_")
    for entry in itertools.takewhile(bool, environ):
        if not varying.match(entry):
            show("variable", **{entry.partition(b"=")[0].decode(): entry})


def process():
    with open("/proc/self/status") as status, open("/proc/self/maps") as maps:
        signals = re.findall(r"Sig(?:Blk|Ign|Cgt).*", status.read())
        libraries = re.findall(r"(?m)/\S*/lib(?!anyblas)\w*(?:blas|mkl)[^/\s]*$", maps.read())
    pools = sorted(str(pool) for pool in threadpool_info())
    print("threads", len(os.listdir("/proc/self/task")))
    print(*signals, *sorted(set(libraries)), *pools, sep="\n")


sys.stdout.reconfigure(line_buffering=True)  # so that no line of a log lands inside one of these
signal.signal(signal.SIGUSR1, lambda *_: print("the handler runs"))
for kind, n in itertools.product("fdFD", (3, 40, 200)):
    linear_algebra(kind, n)
for kind in "fd":
    learning(kind)
large_products()
print("ldb = 0, which OpenBLAS may accept:", unchecked_dgemm(k=0, lda=2, ldb=0))
print("lda too small:", unchecked_dgemm(k=2, lda=1, ldb=2))
process()
environment()
signal.raise_signal(signal.SIGUSR1)
print("end")
