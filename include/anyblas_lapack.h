/* AnyBLAS's factorizations: LU, Cholesky, QR, eigenvalues and the SVD, and the solves that use
 * them.
 *
 * All that anyblas.h says holds here. Matrices are F32, F64, C32 or C64, in full storage and either
 * layout, on the host or in buffers. Except in the last section, each function works in place, as
 * LAPACK's of that name does, and leaves its factors in LAPACK's storage.
 *
 *   pivots  is a vector of I64, counted from 0: step k exchanged rows k and pivots[k].
 *   info    is I64 storage that is written like a reduction's result: anyblas_host(&number, 1), or
 *           a buffer. It gets 0, or the place on the diagonal, counted from 1 as in LAPACK,
 *           at which the matrix proved singular or not positive definite. That is a result, and the
 *           call still returns ANYBLAS_OK.
 *
 * When info is not 0 there is no solution or inverse. The matrix that would have held it is then
 * unchanged if it and info are on the host and it is not a batch, and otherwise undefined.
 *
 * Except in the last section, any matrix may be a batch, which takes the launches of one member.
 * Its pivots or tau are then a batch too, and info has an element for each member. Factors that are
 * only read, and are not a batch, serve every member of b. */
#ifndef ANYBLAS_LAPACK_H
#define ANYBLAS_LAPACK_H

#include <anyblas.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* General matrices ============================================================================= */

/* Factors an m x n matrix as p l u, with min(m, n) pivots. u takes the upper triangle, and l, whose
 * diagonal is ones, the rest. The pivot is the first element of its column with the largest
 * |re| + |im|, or a NaN. A zero pivot sets info, and the factorization goes on. */
anyblas_status anyblas_getrf(anyblas_context *ctx, anyblas_matrix a, anyblas_vector pivots,
                             anyblas_storage info);

/* b = inverse(a) b, where `lu` and `pivots` are anyblas_getrf's for a square a. A pivot that is not
 * a row of a is refused. To see that, the call waits for pivots in a buffer, unless anyblas_getrf
 * or anyblas_gesv was the last to write that buffer, through the same view. */
anyblas_status anyblas_getrs(anyblas_context *ctx, anyblas_matrix lu, anyblas_vector pivots,
                             anyblas_matrix b);

/* The same for the transpose of a. Pass anyblas_conjugated(lu) for the conjugate transpose. Do not
 * pass anyblas_transposed(lu) to either function: it holds the factors of another matrix. */
anyblas_status anyblas_getrs_transposed(anyblas_context *ctx, anyblas_matrix lu,
                                        anyblas_vector pivots, anyblas_matrix b);

/* anyblas_getrf on a square a, and then anyblas_getrs. */
anyblas_status anyblas_gesv(anyblas_context *ctx, anyblas_matrix a, anyblas_vector pivots,
                            anyblas_matrix b, anyblas_storage info);

/* Replaces the factors by the inverse of a. The pivots are checked as in anyblas_getrs. */
anyblas_status anyblas_getri(anyblas_context *ctx, anyblas_matrix lu, anyblas_vector pivots,
                             anyblas_storage info);

/* Positive definite matrices =================================================================== */

/* Factors a, which is anyblas_hermitian or a real anyblas_symmetric, as l l^H if its lower triangle
 * is stored and as u^H u if its upper one is. The factor takes that triangle. If info is k, the
 * leading block of order k is not positive definite or holds a NaN; the triangle then has the
 * factor of the block of order k - 1, and is otherwise undefined. */
anyblas_status anyblas_potrf(anyblas_context *ctx, anyblas_matrix a, anyblas_storage info);

/* b = inverse(a) b, where `factor` is the triangle that anyblas_potrf wrote: anyblas_lower or
 * anyblas_upper, and no longer Hermitian. */
anyblas_status anyblas_potrs(anyblas_context *ctx, anyblas_matrix factor, anyblas_matrix b);

/* anyblas_potrf, and then anyblas_potrs. */
anyblas_status anyblas_posv(anyblas_context *ctx, anyblas_matrix a, anyblas_matrix b,
                            anyblas_storage info);

/* Replaces such a factor by the same triangle of the inverse of a. */
anyblas_status anyblas_potri(anyblas_context *ctx, anyblas_matrix factor, anyblas_storage info);

/* Triangles ==================================================================================== */

/* b = inverse(a) b for a square triangle a, as anyblas_trsm, but with a zero on the diagonal
 * reported in info. */
anyblas_status anyblas_trtrs(anyblas_context *ctx, anyblas_matrix a, anyblas_matrix b,
                             anyblas_storage info);

/* Replaces a square triangle by its inverse. */
anyblas_status anyblas_trtri(anyblas_context *ctx, anyblas_matrix a, anyblas_storage info);

/* QR and least squares ========================================================================= */

/* The functions from here on take workspace, which on a device counts towards the memory cap. A
 * call that does not fit under the cap runs on the CPU, and its route says so. */

/* Factors an m x n matrix as q r. r takes the upper triangle, and has a real diagonal. q is the
 * product of min(m, n) reflectors 1 - tau[j] v v^H, from the first to the last: element j of v is
 * 1, those above it are 0, and those below take the rest of column j. tau has a's type. */
anyblas_status anyblas_geqrf(anyblas_context *ctx, anyblas_matrix a, anyblas_vector tau);

/* Replaces an m x n matrix, with n <= m, by the first n columns of q. Its first columns have the
 * reflectors, one for each element of tau; the others are not read. For a complex type this is
 * LAPACK's ungqr. */
anyblas_status anyblas_orgqr(anyblas_context *ctx, anyblas_matrix qr, anyblas_vector tau);

/* c = q c, with a reflector for each element of tau. For a complex type this is LAPACK's unmqr. */
anyblas_status anyblas_ormqr(anyblas_context *ctx, anyblas_matrix qr, anyblas_vector tau,
                             anyblas_matrix c);

/* c = q^H c. With anyblas_transposed(c), and both qr and tau anyblas_conjugated, this gives c q,
 * and anyblas_ormqr gives c q^H. */
anyblas_status anyblas_ormqr_adjoint(anyblas_context *ctx, anyblas_matrix qr, anyblas_vector tau,
                                     anyblas_matrix c);

/* Solves a x = b for an m x n matrix of full rank: by least squares if m >= n, and otherwise for
 * the x of least norm. b has max(m, n) rows: the right-hand sides are in the first m, and x
 * replaces the first n. In each column, the elements below x have the same norm as the residual.
 *
 * a gets anyblas_geqrf's factors: its own, or if it is wide its transpose's. info reports only an
 * exact zero on r's diagonal. An empty a makes all of b zero, and with an empty b, a is not
 * factored. Unlike LAPACK, this does not scale a or b first, so x is undefined if the norm of
 * a column overflows, or if r has a subnormal on its diagonal. */
anyblas_status anyblas_gels(anyblas_context *ctx, anyblas_matrix a, anyblas_matrix b,
                            anyblas_storage info);

/* Eigenvalues and singular values ============================================================== */

/* These three take no batch, and only read a. `values` has the type of its real parts, and an
 * element for each place on its diagonal. A value's error is at most a small multiple of the
 * roundoff of the largest. Vectors that are NULL are not computed. One matrix of vectors may take
 * a's own elements, in the same shape and layout.
 *
 * info gets 1 if a holds an Inf or a NaN, or is so near overflow that a step makes one, and
 * otherwise 0. After a 1, results on the host are unchanged if info is there too, and all others
 * are undefined. */

/* a = vectors diag(values) vectors^H, with the values in rising order. a is anyblas_hermitian or a
 * real anyblas_symmetric, and `vectors` is a general matrix. */
anyblas_status anyblas_syev(anyblas_context *ctx, anyblas_matrix a, anyblas_vector values,
                            const anyblas_matrix *vectors, anyblas_storage info);

/* a = u diag(values) vh for an m x n matrix, with the k = min(m, n) values in falling order. u is
 * m x k or m x m, and vh is k x n or n x n. */
anyblas_status anyblas_gesvd(anyblas_context *ctx, anyblas_matrix a, anyblas_vector values,
                             const anyblas_matrix *u, const anyblas_matrix *vh,
                             anyblas_storage info);

/* Least squares for a matrix of any rank: of the x that make |a x - b| least, the one of least
 * norm. b and x are laid out as in anyblas_gels, and `values` gets the singular values. Those of at
 * most rcond times the largest count as 0, and rcond may not be negative. The elements below x have
 * the residual's norm only if no value counts as 0. x is found with the reciprocals of the others,
 * so it is undefined if one is subnormal, or if the norm of a column of b overflows. */
anyblas_status anyblas_gelsd(anyblas_context *ctx, anyblas_matrix a, anyblas_matrix b, double rcond,
                             anyblas_vector values, anyblas_storage info);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif
#endif
