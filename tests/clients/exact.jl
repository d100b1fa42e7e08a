# Checks Julia's products and solves on small integers, where every BLAS is exact.
using LinearAlgebra

# Products of integers call no BLAS.
n = 24
a = [(i * j + 3i) % 19 - 9 for i in 1:n, j in 1:n]
z = a + im * a'
upper = [Int(j == i || j == i + 1) for i in 1:n, j in 1:n]
x, w, u = Matrix{Float64}(a), Matrix{ComplexF64}(z), UpperTriangular(Matrix{Float64}(upper))

@assert x * x == Matrix{Float32}(a) * Matrix{Float32}(a) == a * a
@assert w * w == Matrix{ComplexF32}(z) * Matrix{ComplexF32}(z) == z * z
@assert x' * x == a' * a && w' * w == z' * z
@assert Symmetric(x + x') * x == (a + a') * a && Hermitian(w + w') * w == (z + z') * z
@assert u * x == upper * a && BLAS.trsm('L', 'U', 'N', 'N', 1.0, parent(u), u * x) == a

# Every pivot of these is 1 or -1.
definite, reversed = upper' * upper, upper[end:-1:1, :]
@assert cholesky(Matrix{Float64}(definite)).U == upper
@assert Matrix{Float64}(reversed) \ Matrix{Float64}(reversed * a) == a
println("right")
