"""Checks NumPy and SciPy on small integers, where every BLAS is exact, and scikit-learn on
problems with a known answer. NumPy multiplies arrays of integers without a BLAS."""
import numpy as np
import scipy.linalg
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression

a = np.random.default_rng(0).integers(-9, 9, (70, 50))
lower = np.eye(50, k=-1, dtype=int) + np.eye(50, dtype=int)

for kind, unit in ("f", 1), ("d", 1), ("F", 1 + 2j), ("D", 1 + 2j):
    x = (unit * a).astype(kind)
    trsm = scipy.linalg.get_blas_funcs("trsm", dtype=kind)
    assert_array_equal(x @ x.T.copy(), unit * unit * (a @ a.T))
    assert_array_equal(x.T @ x, unit * unit * (a.T @ a))
    assert_array_equal(np.vdot(x, x), unit.conjugate() * unit * np.vdot(a, a))
    assert_array_equal(trsm(unit, lower, lower @ a.T, lower=True), x.T)

x, weights = a.astype(float), np.arange(50)
assert_allclose(LinearRegression().fit(x, a @ weights).coef_, weights, atol=1e-9)
pca = PCA(svd_solver="full")
assert_allclose(pca.inverse_transform(pca.fit_transform(x)), a, atol=1e-9)
x[35:] += 100
centres = KMeans(2, init=x[[0, -1]], n_init=1).fit(x).cluster_centers_
assert_allclose(centres, [x[:35].mean(0), x[35:].mean(0)], atol=1e-9)
print("right")
