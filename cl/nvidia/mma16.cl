/* The mma.sync instruction on 16-bit elements, or on pairs of bytes.
 *
 * Options: those of accumulators.cl; FACTORS, which is F16 or I8 for such inputs, and any other
 * type for bfloat16. */
#include "nvidia/accumulators.cl"

#if FACTORS == I8
#define INSTRUCTION "m16n8k32.row.col.s32.s8.s8.s32 "
#elif FACTORS == F16
#define INSTRUCTION "m16n8k16.row.col.f32.f16.f16.f32 "
#else
#define INSTRUCTION "m16n8k16.row.col.f32.bf16.bf16.f32 "
#endif

/* d += x y^T for 16 rows of x and 8 of y. */
INLINE void mma_16x8x16(lane_sum *d, uint4 x, uint2 y)
{
    __asm__("mma.sync.aligned." INSTRUCTION "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
            : SUM_OPERAND(d[0]), SUM_OPERAND(d[1]), SUM_OPERAND(d[2]), SUM_OPERAND(d[3])
            : "r"(x.x), "r"(x.y), "r"(x.z), "r"(x.w), "r"(y.x), "r"(y.y));
}
