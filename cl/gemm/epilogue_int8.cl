/* The epilogue of the INT8 products, which writes a run of sums down a column of C.
 *
 * Option: OPERATION. If it is 0, C = alpha sums + beta C, modulo 2^32. Otherwise the batch is of
 * planes of residues, OPERATION for each modulus, and a byte of C gets the residue of its sum, plus
 * its old value if beta is not 0. That C is aligned, and padded to whole tiles. */
#include "common/types.cl"
#include "emulation/arguments.h"
#include "gemm/bytes.cl"
#include "gemm/swizzle.cl"
#include "gemm/tiling.cl"

#if OPERATION
constant uint moduli[] = {ALL_MODULI};

/* A sum of at most 2^16 terms is within 2^30 of zero. A multiple of p makes it positive, and one
 * multiplication then finds its quotient exactly. */
INLINE uint4 reduce_run(const int sums[RUN], uint4 old, uint p)
{
    const uint reciprocal = ((1UL << 39) - 1) / p + 1, offset = (reciprocal >> 9) * p;
    const uint words[] = {old.x, old.y, old.z, old.w};
    uint r[RUN];

#pragma unroll
    for (int e = 0; e < RUN; e++) {
        const uint sum = sums[e] + offset + (words[e / 4] >> e % 4 * 8 & 0xff);
        r[e] = sum - (mul_hi(sum, reciprocal) >> 7) * p;
    }
    return (uint4)(low_bytes(r), low_bytes(r + 4), low_bytes(r + 8), low_bytes(r + 12));
}
#endif

/* The run starts at (row, col) of the tile. */
INLINE void store_run(global c_real *c, product_argument p, c_tile t, int row, int col,
                      const int sums[RUN], uint alpha, uint beta)
{
    const long i = t.row + row, j = t.col + col;

    c += p.offset + t.member * p.c_step + i + j * p.ld;
    global uint4 *chunks = (global uint4 *)c;
#if OPERATION
    if (beta)
        *chunks = reduce_run(sums, *chunks, moduli[t.member / OPERATION]);
    else
        *chunks = reduce_run(sums, 0, moduli[t.member / OPERATION]);
#else
    const int rows = j < p.cols ? min(p.rows - i, (long)RUN) : 0;

    if (rows == RUN && (size_t)c % sizeof *chunks == 0) {
#pragma unroll
        for (int n = 0; n < RUN / 4; n++) {
            const int *s = sums + 4 * n;
            chunks[n] = alpha * (uint4)(s[0], s[1], s[2], s[3]) + (beta ? beta * chunks[n] : 0);
        }
        return;
    }
#pragma unroll
    for (int e = 0; e < RUN; e++)
        if (e < rows)
            c[e] = alpha * sums[e] + (beta ? beta * c[e] : 0);
#endif
}
