/* Wrappers for the PTX instructions that every NVIDIA card from compute capability 8.0 has. */
#include "common/types.cl"

#define SHARED(pointer) ((uint)(ulong)(pointer)) /* a local pointer's shared address */

/* The swizzle is a function of the address, so stages are aligned to 1024 bytes. A buffer needs
 * this many spare chunks for that. */
#define ALIGNMENT 64

INLINE local uint4 *align(local uint4 *buffer)
{
    return buffer + -(SHARED(buffer) / 16) % ALIGNMENT;
}

/* Starts a copy of sixteen aligned bytes that bypasses the registers. */
INLINE void copy_async(local void *to, global const void *from)
{
    __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(SHARED(to)), "l"(from));
}

/* The same for one element, which is zero, and is not read, unless it is `present`. */
INLINE void copy_element_async(local scalar *to, global const scalar *from, bool present)
{
    __asm__ volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;" ::"r"(SHARED(to)), "l"(from),
                     "n"(sizeof(scalar)), "r"(present ? (int)sizeof(scalar) : 0));
}

/* Commits the work-item's outstanding copies as one cp.async group. */
INLINE void commit_copies(void)
{
    __asm__ volatile("cp.async.commit_group;");
}

/* Waits until at most `groups` of the work-item's cp.async groups are pending. */
#define await_copies(groups) __asm__ volatile("cp.async.wait_group %0;" ::"n"(groups) : "memory")

/* Loads eight aligned bytes that the kernel does not write, if they are `present`. */
INLINE void load_if(bool present, uint2 *to, global const uint2 *from)
{
    uint x = to->x, y = to->y;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %3, 0; @p ld.global.nc.v2.u32 {%0,%1}, [%2]; }"
                     : "+r"(x), "+r"(y)
                     : "l"(from), "r"((uint)present));
    *to = (uint2)(x, y);
}

/* The low word of the pair, shifted right. */
INLINE uint funnel_shift(uint low, uint high, uint bits)
{
    __asm__("shf.r.wrap.b32 %0, %0, %1, %2;" : "+r"(low) : "r"(high), "r"(bits));
    return low;
}

/* Each reads four 8x8 matrices of 16-bit numbers. Lane 8m + r names row r of matrix m, and lane 4g
 * + t gets columns 2t and 2t + 1 of row g of each, or of its transpose. */
#define DEFINE_LDMATRIX(name, qualifier)                                                           \
    INLINE uint4 name(local const uint4 *row)                                                      \
    {                                                                                              \
        uint x, y, z, w;                                                                           \
        __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4" qualifier                                 \
                         ".shared.b16 {%0,%1,%2,%3}, [%4];"                                        \
                         : "=r"(x), "=r"(y), "=r"(z), "=r"(w)                                      \
                         : "r"(SHARED(row))                                                        \
                         : "memory");                                                              \
        return (uint4)(x, y, z, w);                                                                \
    }

DEFINE_LDMATRIX(ldmatrix_x4, "")
DEFINE_LDMATRIX(ldmatrix_x4_transposed, ".trans")

INLINE uint shuffle_from(uint x, int lane)
{
    __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, 31, 0xffffffff;" : "+r"(x) : "r"(lane));
    return x;
}

INLINE bool in_any_lane(bool condition)
{
    uint any = condition;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %0, 0; vote.sync.any.pred p, p, 0xffffffff;"
                     " selp.u32 %0, 1, 0, p; }"
                     : "+r"(any));
    return any;
}

/* A bit for each lane in which it holds. */
INLINE uint lanes_where(bool condition)
{
    uint lanes = condition;
    __asm__ volatile(
        "{ .reg .pred p; setp.ne.u32 p, %0, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }"
        : "+r"(lanes));
    return lanes;
}

INLINE uint warp_max(uint x)
{
    __asm__ volatile("redux.sync.max.u32 %0, %0, 0xffffffff;" : "+r"(x));
    return x;
}

INLINE void sync_warp(void)
{
    __asm__ volatile("bar.warp.sync 0xffffffff;" ::: "memory");
}

/* A barrier for the first 256 work-items alone. */
INLINE void barrier_of_256(void)
{
    __asm__ volatile("bar.sync 1, 256;" ::: "memory");
}

/* Another, for one warpgroup. */
INLINE void barrier_of_128(void)
{
    __asm__ volatile("bar.sync 2, 128;" ::: "memory");
}

INLINE void sleep_for(uint nanoseconds)
{
    __asm__ volatile("nanosleep.u32 %0;" ::"r"(nanoseconds));
}

/* Relaxed loads and stores at GPU scope: they do not tear, and other groups of the launch see
 * them. */
#if DOUBLE
#define REAL_TYPE "f64"
#define REAL_REGISTER "d"
#else
#define REAL_TYPE "f32"
#define REAL_REGISTER "f"
#endif

INLINE void store_relaxed(global real *place, real x)
{
    __asm__ volatile("st.relaxed.gpu.global." REAL_TYPE " [%0], %1;" ::"l"(place), REAL_REGISTER(x)
                     : "memory");
}

INLINE real load_relaxed(global const real *place)
{
    real x;
    __asm__ volatile("ld.relaxed.gpu.global." REAL_TYPE " %0, [%1];"
                     : "=" REAL_REGISTER(x)
                     : "l"(place)
                     : "memory");
    return x;
}

/* A warp sets a counter once its writes to `guarded` are visible, and await_count waits for that
 * value. `guarded` is an operand of the asm so that the compiler keeps accesses to it in order,
 * even if it is `restrict`. */
INLINE void publish_count(global long *count, long value, global void *guarded)
{
    __asm__ volatile("fence.acq_rel.gpu; bar.warp.sync 0xffffffff;" ::"l"(guarded) : "memory");
    if (get_local_id(0) % 32 == 0)
        __asm__ volatile("st.relaxed.gpu.global.s64 [%0], %1;" ::"l"(count), "l"(value) : "memory");
}

INLINE void await_count(global const long *count, long value, global void *guarded)
{
    long seen;
    do
        __asm__ volatile("ld.acquire.gpu.global.s64 %0, [%1];"
                         : "=l"(seen)
                         : "l"(count), "l"(guarded)
                         : "memory");
    while (seen != value);
}
