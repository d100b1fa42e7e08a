"""Checks NumPy's, SciPy's and scikit-learn's solves and factorizations, and their errors. Before
each call it prints the routines that must arrive, for right_in_turn of stack.sh."""
import sys
import warnings

import numpy as np
import scipy.linalg
from numpy.linalg import LinAlgError
from numpy.testing import assert_allclose, assert_raises, assert_raises_regex
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression

N, BAD = 70, 40  # the order, and the row that is made singular or indefinite
random = np.random.default_rng(0)


def expect(kind, *routines):
    print("expect", *(dict(f="s", d="d", F="c", D="z")[kind] + r for r in routines),
          file=sys.stderr, flush=True)


def draw(kind, cols):
    x = random.uniform(-1, 1, (N, 2 * cols)).view(complex)
    return (x if kind in "FD" else x.real).astype(kind)


def check_product(a, b, product):
    """To within N roundings, normwise. einsum calls no BLAS."""
    error = abs(np.einsum("ik,kj", a.astype("D"), b.astype("D")) - product).max()
    bound = N * np.finfo(a.dtype).eps * np.einsum("ik,kj", abs(a), abs(b)).max()
    assert error <= bound < np.inf, (error, bound)


def problem(kind):
    """A general matrix and a singular one, a definite one and an indefinite one, and a b."""
    a = draw(kind, N)
    positive = a + a.conj().T + 6 * N**0.5 * np.eye(N, dtype=kind)
    singular, indefinite = a.copy(), positive.copy()
    singular[:, BAD], indefinite[BAD, BAD] = 0, -1
    return a, singular, positive, indefinite, draw(kind, 3)


def check_numpy(kind):
    a, singular, positive, indefinite, b = problem(kind)
    expect(kind, "gesv")
    check_product(a, np.linalg.solve(a, b), b)
    expect(kind, "gesv")
    check_product(a, np.linalg.inv(a), np.eye(N))
    expect(kind, "potrf")
    lower = np.linalg.cholesky(positive)
    check_product(lower, lower.conj().T, positive)

    expect(kind, "gesv")
    assert_raises(LinAlgError, np.linalg.solve, singular, b)
    expect(kind, "gesv")
    assert_raises(LinAlgError, np.linalg.inv, singular)
    expect(kind, "potrf")
    assert_raises(LinAlgError, np.linalg.cholesky, indefinite)


def check_scipy(kind):
    a, singular, positive, indefinite, b = problem(kind)
    expect(kind, "getrf", "getrs")
    check_product(a, scipy.linalg.lu_solve(scipy.linalg.lu_factor(a), b), b)
    expect(kind, "getrf", "getri")
    check_product(scipy.linalg.inv(a), a, np.eye(N))
    expect(kind, "potrf", "potrs")
    check_product(positive, scipy.linalg.cho_solve(scipy.linalg.cho_factor(positive), b), b)
    expect(kind, "trtrs")
    check_product(np.triu(positive), scipy.linalg.solve_triangular(positive, b), b)

    expect(kind, "getrf")
    assert_raises_regex(scipy.linalg.LinAlgWarning, f"number {BAD + 1} ",
                        scipy.linalg.lu_factor, singular)
    expect(kind, "potrf")
    assert_raises_regex(LinAlgError, rf"\b{BAD + 1}\b", scipy.linalg.cho_factor, indefinite)
    expect(kind, "trtrs")
    assert_raises_regex(LinAlgError, rf"\b{BAD}\b", scipy.linalg.solve_triangular, singular, b)


def check_orthonormal(q):
    check_product(q.conj().T, q, np.eye(q.shape[1]))


def check_reflectors(kind, library, eigensolver):
    """`library` is NumPy's linalg or SciPy's. b is in the range of a, whose rank is short by one."""
    a, b = draw(kind, BAD), draw(kind, 3)
    expect(kind, "geqrf", "ungqr" if kind in "FD" else "orgqr")
    q, r = library.qr(a)
    check_orthonormal(q), check_product(q, np.triu(r), a)

    expect(kind, "gesdd")
    u, values, vh = library.svd(a, full_matrices=False)
    check_orthonormal(u), check_orthonormal(vh), check_product(u * values, vh, a)

    a[:, 1], x = a[:, 0], b[:BAD]
    x[1] = x[0]  # which gives it the least norm
    expect(kind, "gelsd")
    solution, _, rank, _ = library.lstsq(a, np.einsum("ik,kj", a, x), 1e-4)
    assert rank == BAD - 1 and abs(solution - x).max() <= N * np.finfo(kind).eps * values[0]

    hermitian = problem(kind)[3]
    expect(kind, ("he" if kind in "FD" else "sy") + eigensolver)
    values, vectors = library.eigh(hermitian)
    check_orthonormal(vectors)
    check_product(vectors * values, vectors.conj().T, hermitian)


def check_extremes():
    """AnyBLAS reports a NaN itself, and leaves a matrix whose steps overflow to the provider."""
    a = np.ones((N, N))
    a[BAD, 1] = np.nan
    expect("d", "gesdd")
    assert scipy.linalg.lapack.dgesdd(a)[-1] != 0
    assert_raises(LinAlgError, np.linalg.svd, a)  # which newer releases raise without a call
    expect("d", "syevd")
    with np.errstate(all="ignore"):
        values = np.linalg.eigvalsh(np.array([[1, 1], [1, -1]]) * 1e308)
    assert_allclose(values / 1e308, [-2**0.5, 2**0.5], 1e-14)


def check_scales(kind):
    """Least squares near either end of the range is left to the provider, which scales it. The
    elements have so few digits that subnormal numbers hold them."""
    limits, x = np.finfo(kind), np.array([[0.5], [0.25]], kind)
    a = np.resize(np.array([[1, 1], [1, -1]], kind), (N, 2))
    b = np.einsum("ik,kj", a, x)
    vast, tiny = 2.0 ** (limits.maxexp - 1), 2.0 ** (limits.minexp - 8)
    gels, = scipy.linalg.get_lapack_funcs(["gels"], [a])
    for of_a, of_b in (vast, vast), (1, vast), (tiny, tiny), (1, tiny):
        with np.errstate(all="ignore"):
            scaled = (a * of_a).astype(kind), (b * of_b).astype(kind)
            for solution in gels(*scaled)[1][:2], scipy.linalg.lstsq(*scaled)[0]:
                assert_allclose(solution, x.astype("D") * (of_b / of_a), N * limits.eps)


def check_scikit_learn():
    """The columns of x are centred and orthogonal, so their variances are the components'."""
    spreads = np.array([2.0, 5, 1, 3])
    x = np.cos(np.outer(np.arange(N) + 0.5, np.arange(1, 5)) * np.pi / N) * spreads
    expect("d", "gesdd")
    pca = PCA(svd_solver="full").fit(x + 7)
    assert_allclose(pca.explained_variance_, np.array([25, 9, 4, 1]) * N / 2 / (N - 1), 1e-13)
    assert_allclose(abs(pca.components_), np.eye(4)[[1, 3, 0, 2]], atol=1e-13)

    x = draw("d", 4)
    expect("d", "gelsd")
    fit = LinearRegression().fit(x, (x * spreads).sum(1) + 7)
    assert_allclose([*fit.coef_, fit.intercept_], [*spreads, 7], 1e-13)


warnings.simplefilter("error")
for kind in "dD":  # NumPy computes in double precision whatever it is given
    check_numpy(kind)
    check_reflectors(kind, np.linalg, "evd")
for kind in "fdFD":
    check_scipy(kind)
    check_reflectors(kind, scipy.linalg, "evr")
    check_scales(kind)
check_extremes()
check_scikit_learn()
print("right")
