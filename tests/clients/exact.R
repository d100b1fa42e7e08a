# Checks R's products and solves on small integers, where every BLAS is exact.

# A product that calls no BLAS.
times <- function(a, b) apply(b, 2, function(column) colSums(t(a) * column))

set.seed(1)
a <- matrix(as.double(sample(-9:9, 70 * 70, replace = TRUE)), 70)
z <- a + 1i * t(a)
upper <- diag(70) + (col(a) == row(a) + 1)
stopifnot(a %*% a == times(a, a), z %*% z == times(z, z), crossprod(a) == times(t(a), a),
          backsolve(upper, times(upper, a)) == a, chol(crossprod(upper)) == upper,
          solve(upper, times(upper, a)) == a)
writeLines("right")
