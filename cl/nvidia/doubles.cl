/* A warp's ITEM_ROWS x ITEM_COLS sums on the FP64 tensor cores, from a step laid out as in
 * boxes.cl.
 *
 * The instruction's rows g and g + 8 are taken to be rows 2g and 2g + 1, and a pair of instructions
 * takes the even and the odd columns. For complex types those two rows are the parts of a number,
 * and its two k are the parts of the other factor, so [re -im; im re] exists only in registers.
 * The lanes take the k of a slab in an order that makes every read a chunk, and keeps the reads off
 * each other's banks in either form.
 *
 * Options: those of boxes.cl; ITEM_ROWS and ITEM_COLS, multiples of 16; CAPABILITY. */
#include "nvidia/boxes.cl"
#include "nvidia/ptx.cl"

#define WARPS_DOWN (TILE_ROWS / ITEM_ROWS)
#define WARPS (WARPS_DOWN * (TILE_COLS / ITEM_COLS))
#define BLOCKS (ITEM_ROWS / 16)

#define CHUNKS (BLOCKS * ITEM_COLS / 4)
#define ROW_OF(n) ((n) % BLOCKS * 16)
#define COL_OF(n) ((n) / BLOCKS / 4 * 16 + (n) / BLOCKS % 4)
#include "finish.cl"

#ifndef MMA_K
#define MMA_K 8
#endif

typedef struct {
    double sums[BLOCKS][ITEM_COLS / 8][4];
    ulong a_sign, b_sign; /* the sign bit, for a factor that is conjugated */
} accumulator;

INLINE accumulator start_sums(matrix_argument am, matrix_argument bm)
{
    return (accumulator){{{{0}}}, (ulong)am.conjugated << 63, (ulong)bm.conjugated << 63};
}

INLINE void mma_8x8x4(double *left, double *right, double a, double b)
{
    __asm__("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
            : "+d"(*left), "+d"(*right)
            : "d"(a), "d"(b));
}

/* A warp's 16x8 sums += 16x8 times 8x8. Lane 4g + t gives rows g and g + 8 of A and column g of B,
 * at k = t (a.xy, b.x) and k = t + 4 (a.zw, b.y). It holds columns 2t and 2t + 1 of row g in
 * sums[0..1], and of row g + 8 in sums[2..3]. */
INLINE void mma_16x8x8(double sums[4], double4 a, double2 b)
{
#if CAPABILITY >= 90 && MMA_K == 4
    __asm__("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
            "{%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
            : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
            : "d"(a.x), "d"(a.y), "d"(b.x));
    __asm__("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
            "{%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
            : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
            : "d"(a.z), "d"(a.w), "d"(b.y));
#elif CAPABILITY >= 90
    __asm__("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 "
            "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
            : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
            : "d"(a.x), "d"(a.y), "d"(a.z), "d"(a.w), "d"(b.x), "d"(b.y));
#else
    mma_8x8x4(&sums[0], &sums[1], a.x, b.x);
    mma_8x8x4(&sums[2], &sums[3], a.y, b.x);
    mma_8x8x4(&sums[0], &sums[1], a.z, b.y);
    mma_8x8x4(&sums[2], &sums[3], a.w, b.y);
#endif
}

#if MMA_K == 16
INLINE void mma_16x8x16(double sums[4], double4 a, double4 c, double2 b, double2 d)
{
    __asm__("mma.sync.aligned.m16n8k16.row.col.f64.f64.f64.f64 "
            "{%0,%1,%2,%3}, {%4,%5,%6,%7,%8,%9,%10,%11}, {%12,%13,%14,%15}, {%0,%1,%2,%3};"
            : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
            : "d"(a.x), "d"(a.y), "d"(a.z), "d"(a.w), "d"(c.x), "d"(c.y), "d"(c.z), "d"(c.w),
              "d"(b.x), "d"(b.y), "d"(d.x), "d"(d.y));
}
#endif

/* The lane's chunk of k in one half of a slab: 0, 3, 5 or 6, or the one beside that. */
INLINE int my_k(int second)
{
    return (0x6530 >> get_local_id(0) % 4 * 4 & 7 ^ second) * (2 / PARTS);
}

/* Of 16 lines, rows 2g (xy) and 2g + 1 (zw) at the lane's two real k. */
INLINE double4 read_rows(local const chunk *lines, int form, int second)
{
    const int row = get_local_id(0) % 32 / 4 * 2, k = my_k(second);
    const chunk first = lines[chunk_of(form, row, k)];

    if (COMPLEX || form == ACROSS)
        return (double4)(first, lines[chunk_of(form, row + 1, k)]);
    return ((double4)(first, lines[chunk_of(form, row, k + 1)])).xzyw;
}

INLINE double with_sign(double x, ulong sign)
{
    return as_double(as_ulong(x) ^ sign);
}

/* The left operand of the instruction, from 16 real rows. */
INLINE double4 read_block(const accumulator *own, local const chunk *lines, int second)
{
#if COMPLEX
    const chunk x = lines[chunk_of(A_FORM, get_local_id(0) % 32 / 4, my_k(second))];
    return (double4)(x.x, with_sign(x.y, own->a_sign),
                     with_sign(x.y, own->a_sign ^ own->b_sign ^ 1UL << 63),
                     with_sign(x.x, own->b_sign));
#else
    return read_rows(lines, A_FORM, second).xzyw;
#endif
}

INLINE int warp_row(void)
{
    return get_local_id(0) / 32 % WARPS_DOWN * ITEM_ROWS;
}

INLINE int warp_col(void)
{
    return get_local_id(0) / 32 / WARPS_DOWN * ITEM_COLS;
}

INLINE void multiply_step(accumulator *own, local const uint4 *stage)
{
#if MMA_K == 16
#pragma unroll
    for (int slab = 0; slab < SLABS; slab++) {
        local const chunk *lines = (local const chunk *)stage + slab * (STAGE / SLABS);
        double4 b[ITEM_COLS / 16][2];
#pragma unroll
        for (int j = 0; j < ITEM_COLS / 8; j++)
            b[j / 2][j % 2] =
                read_rows(lines + 8 * (A_ROWS + warp_col() + 16 * (j / 2)), B_FORM, j % 2);
#pragma unroll
        for (int i = 0; i < BLOCKS; i++) {
            const double4 a = read_block(own, lines + 8 / PARTS * (warp_row() + 16 * i), 0);
            const double4 c = read_block(own, lines + 8 / PARTS * (warp_row() + 16 * i), 1);
#pragma unroll
            for (int j = 0; j < ITEM_COLS / 8; j++)
                mma_16x8x16(own->sums[i][j], a, c, j % 2 ? b[j / 2][0].zw : b[j / 2][0].xy,
                            j % 2 ? b[j / 2][1].zw : b[j / 2][1].xy);
        }
    }
#else
#pragma unroll
    for (int slice = 0; slice < 2 * SLABS; slice++) {
        local const chunk *lines = (local const chunk *)stage + slice / 2 * (STAGE / SLABS);
        double4 b[ITEM_COLS / 16];
#pragma unroll
        for (int j = 0; j < ITEM_COLS / 16; j++)
            b[j] = read_rows(lines + 8 * (A_ROWS + warp_col() + 16 * j), B_FORM, slice % 2);
#pragma unroll
        for (int i = 0; i < BLOCKS; i++) {
            const double4 a = read_block(own, lines + 8 / PARTS * (warp_row() + 16 * i), slice % 2);
#pragma unroll
            for (int j = 0; j < ITEM_COLS / 8; j++)
                mma_16x8x8(own->sums[i][j], a, j % 2 ? b[j / 2].zw : b[j / 2].xy);
        }
    }
#endif
}

INLINE void finish_sums(const accumulator *own, global c_real *c, product_argument p, task t,
                        scalar alpha, scalar beta)
{
    const int lane = get_local_id(0) % 32;
    chunk sums[CHUNKS];

#pragma unroll
    for (int n = 0; n < CHUNKS; n++) {
        const int col = n / BLOCKS, j = col / 4 * 2 + col % 2, h = col / 2 % 2;
        sums[n] = (chunk)(own->sums[n % BLOCKS][j][h], own->sums[n % BLOCKS][j][2 + h]);
    }
    finish(c, p, t, warp_row() + lane / 4 * 2, warp_col() + lane % 4 * 4, sums, alpha, beta);
}
