/* A warp's ITEM_ROWS x ITEM_COLS part of a tile on the FP64 tensor cores, from a stage laid out as
 * in tma.cl.
 *
 * Rows g and g + 8 of the mma instruction are mapped to rows 2g and 2g + 1 of the real matrix. For
 * a complex type those are the two parts of one number, as are the instruction's columns 2t and 2t
 * + 1, so a lane ends with the four real sums of one complex element. k is permuted among the lanes
 * so that their reads have no bank conflicts in either form.
 *
 * Options: those of tma.cl; ITEM_ROWS, a multiple of 16; ITEM_COLS, a multiple of 16 reals;
 * CAPABILITY, the compute capability times ten. */
#include "nvidia/ptx.cl"
#include "nvidia/tma.cl"
#include "nvidia/warps.cl"

#define MMA_ROWS (ITEM_ROWS / 16) /* instructions down a warp's part, and across it */
#define MMA_COLS (ITEM_COLS * PARTS / 8)
#define STAGE_CHUNKS (8 * LINES_OF(A_ROWS + TILE_COLS))

#define CHUNKS (MMA_ROWS * ITEM_COLS / 4)
#define ROW_OF(n) ((n) % MMA_ROWS * 16)
#define COL_OF(n) (COMPLEX ? (n) / MMA_ROWS * 4 : (n) / MMA_ROWS / 2 * 8 + (n) / MMA_ROWS % 2)
#include "gemm/epilogue.cl"

typedef struct {
    double sums[MMA_ROWS][MMA_COLS][4];
} accumulator;

INLINE void mma_8x8x4(double *left, double *right, double a, double b)
{
    __asm__("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
            : "+d"(*left), "+d"(*right)
            : "d"(a), "d"(b));
}

/* A warp's 16x8 sums += 16x8 times 8x8. Lane 4g + t gives rows g and g + 8 of A and column g of B,
 * at k = t (a.xy, b.x) and k = t + 4 (a.zw, b.y). It holds columns 2t and 2t + 1 of row g in
 * sums[0..1], and of row g + 8 in sums[2..3]. */
INLINE void mma_16x8x8(double *sums, double4 a, double2 b)
{
#if CAPABILITY >= 90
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

/* A lane reads at this k and at k ^ 1. Lanes t = 0 to 3 start in chunks 0, 3, 5 and 6 of a K-major
 * line. Where a real A is read one double at a time, odd lanes start with the second k of the
 * pair. */
INLINE int lane_k(void)
{
    const int t = get_local_id(0) % 4, place = 0x6530 >> 4 * t & 7;
    return COMPLEX ? place : 2 * place + (A_FORM == ACROSS ? t % 2 : 0);
}

/* The address of element (row0 ^ row, k0 ^ k), given `origin`, that of the lane's first element
 * (row0, k0). The swizzle is linear over XOR, so one address register serves all of a lane's reads
 * of a factor. */
INLINE local const void *xor_address(uint origin, int form, int rows, int row, int k)
{
    const uint offset = byte_of(form, rows, row, k);
    return (local const void *)(size_t)((origin ^ offset % 1024) + offset / 1024 * 1024);
}

#define A_AT(type, row, k) (*(local const type *)xor_address(origin, A_FORM, A_ROWS, row, k))
#define B_AT(type, col, k) (*(local const type *)xor_address(origin, B_FORM, TILE_COLS, col, k))

/* Each load goes straight to the registers that mma takes, since a register move would cost the
 * tensor core a cycle. */
INLINE double4 read_a_fragment(uint origin, int row, int k)
{
#if COMPLEX || A_FORM == DOWN
    return (double4)(A_AT(chunk, row, k), A_AT(chunk, row, k ^ 1));
#else
    return (double4)(A_AT(double, row, k), A_AT(double, row + 1, k), A_AT(double, row, k ^ 1),
                     A_AT(double, row + 1, k ^ 1));
#endif
}

INLINE double2 read_b_fragment(uint origin, int col, int k)
{
#if !COMPLEX && A_FORM == DOWN && B_FORM == ACROSS
    return B_AT(chunk, col, k);
#else
    return (double2)(B_AT(double, col, k), B_AT(double, col, k ^ 1));
#endif
}

/* The stage must be aligned to 1024 bytes. */
INLINE void multiply_step(accumulator *own, local const uint4 *stage)
{
    const int g = get_local_id(0) % 32 / 4;
    const uint a = SHARED(stage) + byte_of(A_FORM, A_ROWS, (warp_row() + 2 * g) / PARTS, lane_k());
    const uint b = SHARED(stage + 8 * LINES_OF(A_ROWS)) +
                   byte_of(B_FORM, TILE_COLS, warp_col() + g / PARTS, lane_k()) + g % PARTS * 8;

#pragma unroll
    for (int kk = 0; kk < STEP_K / 8; kk++) {
        const int k = COMPLEX ? 8 * kk : kk / 2 * 16 + kk % 2 * 2;
        double2 b_fragments[MMA_COLS];
#pragma unroll
        for (int j = 0; j < MMA_COLS; j++)
            b_fragments[j] = read_b_fragment(b, 8 / PARTS * j, k);
#pragma unroll
        for (int i = 0; i < MMA_ROWS; i++) {
            const double4 a_fragment = read_a_fragment(a, 16 / PARTS * i, k);
#pragma unroll
            for (int j = 0; j < MMA_COLS; j++)
                mma_16x8x8(own->sums[i][j], a_fragment, b_fragments[j]);
        }
    }
}

/* A lane's first chunk is at this row (x) and column (y) of its warp's part. */
INLINE int2 first_chunk(void)
{
    const int lane = get_local_id(0) % 32;
    return (int2)(lane / 4 * 2, lane % 4 * (2 / PARTS));
}

INLINE void join_sums(chunk sums[CHUNKS], const accumulator *own, matrix_argument am,
                      matrix_argument bm)
{
    const double a_sign = am.conjugated ? -1 : 1, b_sign = bm.conjugated ? -1 : 1;

#pragma unroll
    for (int n = 0; n < CHUNKS; n++) {
        const double *s = own->sums[n % MMA_ROWS][n / MMA_ROWS * PARTS / 2];
        sums[n] = COMPLEX ? (chunk)(s[0] - a_sign * b_sign * s[3], b_sign * s[1] + a_sign * s[2])
                          : (chunk)(s[n / MMA_ROWS % 2], s[2 + n / MMA_ROWS % 2]);
    }
}

INLINE void store_sums(const accumulator *own, matrix_argument am, matrix_argument bm,
                       global c_real *c, product_argument p, c_tile t, scalar alpha, scalar beta)
{
    chunk sums[CHUNKS];

    join_sums(sums, own, am, bm);
    epilogue(c, p, t, warp_row() + first_chunk().x, warp_col() + first_chunk().y, sums, alpha,
             beta);
}
