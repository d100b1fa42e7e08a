"""Checks NumPy's and SciPy's solves, inverses and factorizations, and their errors. Before each
call it prints the routines that must arrive, for right_in_turn of stack.sh."""
import sys
import warnings

import numpy as np
import scipy.linalg
from numpy.linalg import LinAlgError
from numpy.testing import assert_raises, assert_raises_regex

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


warnings.simplefilter("error")
for kind in "dD":  # NumPy computes in double precision whatever it is given
    check_numpy(kind)
for kind in "fdFD":
    check_scipy(kind)
print("right")
