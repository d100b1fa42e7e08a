/* A warp's ITEM_ROWS x ITEM_COLS sums on the FP64 tensor cores, from a step laid out as in
 * boxes.cl.
 *
 * The instruction's rows g and g + 8 are taken to be rows 2g and 2g + 1, which for complex types
 * are the parts of a number. So are its columns 2t and 2t + 1 then, and a lane ends with the four
 * real sums of one complex element. The lanes take their k in an order that keeps their reads off
 * each other's banks in either form.
 *
 * Options: those of boxes.cl; ITEM_ROWS, a multiple of 16; ITEM_COLS, of 16 reals; CAPABILITY. */
#include "nvidia/boxes.cl"
#include "nvidia/ptx.cl"
#include "nvidia/warps.cl"

#define BLOCKS (ITEM_ROWS / 16) /* instructions down a warp's part, and across it */
#define STRIPS (ITEM_COLS * PARTS / 8)
#define STAGE (8 * LINES_OF(A_ROWS + TILE_COLS))

#define CHUNKS (BLOCKS * ITEM_COLS / 4)
#define ROW_OF(n) ((n) % BLOCKS * 16)
#define COL_OF(n) (COMPLEX ? (n) / BLOCKS * 4 : (n) / BLOCKS / 2 * 8 + (n) / BLOCKS % 2)
#include "finish.cl"

typedef struct {
    double sums[BLOCKS][STRIPS][4];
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

/* A lane's two k are k ^ 0 and k ^ 1, in a chunk or two of a line: the first is 0, 3, 5 or 6. Where
 * a real A is read by single doubles, odd lanes start with the other. */
INLINE int my_k(void)
{
    const int t = get_local_id(0) % 4, place = 0x6530 >> 4 * t & 7;
    return COMPLEX ? place : 2 * place + (A_FORM == ACROSS ? t % 2 : 0);
}

/* The address of element (row0 ^ row, k0 ^ k), from that of the lane's first, (row0, k0). The
 * swizzle is linear, so a lane needs one register for all its reads of a factor. */
INLINE local const void *beside(uint origin, int form, int rows, int row, int k)
{
    const uint offset = byte_of(form, rows, row, k);
    return (local const void *)(size_t)((origin ^ offset % 1024) + offset / 1024 * 1024);
}

#define A_AT(type, row, k) (*(local const type *)beside(origin, A_FORM, A_ROWS, row, k))
#define B_AT(type, col, k) (*(local const type *)beside(origin, B_FORM, TILE_COLS, col, k))

/* Each read lands where the instruction wants it: a move would take a cycle from it. */
INLINE double4 read_block(uint origin, int row, int k)
{
#if COMPLEX || A_FORM == DOWN
    return (double4)(A_AT(chunk, row, k), A_AT(chunk, row, k ^ 1));
#else
    return (double4)(A_AT(double, row, k), A_AT(double, row + 1, k), A_AT(double, row, k ^ 1),
                     A_AT(double, row + 1, k ^ 1));
#endif
}

INLINE double2 read_strip(uint origin, int col, int k)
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
    const uint a = SHARED(stage) + byte_of(A_FORM, A_ROWS, (warp_row() + 2 * g) / PARTS, my_k());
    const uint b = SHARED(stage + 8 * LINES_OF(A_ROWS)) +
                   byte_of(B_FORM, TILE_COLS, warp_col() + g / PARTS, my_k()) + g % PARTS * 8;

#pragma unroll
    for (int slice = 0; slice < STEP_K / 8; slice++) {
        const int k = COMPLEX ? 8 * slice : slice / 2 * 16 + slice % 2 * 2;
        double2 strips[STRIPS];
#pragma unroll
        for (int j = 0; j < STRIPS; j++)
            strips[j] = read_strip(b, 8 / PARTS * j, k);
#pragma unroll
        for (int i = 0; i < BLOCKS; i++) {
            const double4 block = read_block(a, 16 / PARTS * i, k);
#pragma unroll
            for (int j = 0; j < STRIPS; j++)
                mma_16x8x8(own->sums[i][j], block, strips[j]);
        }
    }
}

INLINE void finish_sums(const accumulator *own, matrix_argument am, matrix_argument bm,
                        global c_real *c, product_argument p, task t, scalar alpha, scalar beta)
{
    const double a_sign = am.conjugated ? -1 : 1, b_sign = bm.conjugated ? -1 : 1;
    const int lane = get_local_id(0) % 32;
    chunk sums[CHUNKS];

#pragma unroll
    for (int n = 0; n < CHUNKS; n++) {
        const double *s = own->sums[n % BLOCKS][n / BLOCKS * PARTS / 2];
        sums[n] = COMPLEX ? (chunk)(s[0] - a_sign * b_sign * s[3], b_sign * s[1] + a_sign * s[2])
                          : (chunk)(s[n / BLOCKS % 2], s[2 + n / BLOCKS % 2]);
    }
    finish(c, p, t, warp_row() + lane / 4 * 2, warp_col() + lane % 4 * (2 / PARTS), sums, alpha,
           beta);
}
