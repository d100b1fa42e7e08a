/* The PTX instructions that compute capability 9.0 adds, other than wgmma.
 *
 * Some need the target sm_90a, which no build option gives, so their lines are compiled as
 * comments. The host then changes the target in the PTX and removes the marks. */
#include "nvidia/ptx.cl"

#define MARK "//@"

/* Orders the work-item's accesses to local memory before the copy engine's. A gate alone does not:
 * an arrival can overtake a read. */
INLINE void fence_for_engine(void)
{
    __asm__ volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

/* A gate is an mbarrier: it opens for a phase once `arrivals` have come and the bytes announced to
 * it have landed. */
INLINE void init_gate(local ulong *gate, uint arrivals)
{
    __asm__ volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(SHARED(gate)), "r"(arrivals));
    fence_for_engine();
}

/* Waits for the end of the phase with this parity. On a new gate, parity 1 does not wait. */
INLINE void await_gate(local ulong *gate, uint parity)
{
    __asm__ volatile("{ .reg .pred p; AGAIN: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1;"
                     " @!p bra AGAIN; }" ::"r"(SHARED(gate)),
                     "r"(parity)
                     : "memory");
}

INLINE void arrive(local ulong *gate)
{
    __asm__ volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(SHARED(gate)) : "memory");
}

INLINE void arrive_announcing(local ulong *gate, uint bytes)
{
    __asm__ volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(SHARED(gate)),
                     "r"(bytes)
                     : "memory");
}

/* Starts the copy engine on a multiple of sixteen aligned bytes, which it reports to `gate`. */
INLINE void copy_bulk(local void *to, global const void *from, uint bytes, local ulong *gate)
{
    __asm__ volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
                     " [%0], [%1], %2, [%3];" ::"r"(SHARED(to)),
                     "l"(from), "r"(bytes), "r"(SHARED(gate))
                     : "memory");
}

/* The same for a box of a tensor map. What lies outside the tensor arrives as zero. */
INLINE void copy_box(local void *to, global const void *map, int4 corner, local ulong *gate)
{
    __asm__ volatile("cp.async.bulk.tensor.4d.shared::cluster.global.mbarrier::complete_tx::bytes"
                     " [%0], [%1, {%2, %3, %4, %5}], [%6];" ::"r"(SHARED(to)),
                     "l"(map), "r"(corner.x), "r"(corner.y), "r"(corner.z), "r"(corner.w),
                     "r"(SHARED(gate))
                     : "memory");
}

/* Sets a field of a tensor map that is being drafted in local memory. */
#define set_field(draft, field, operand)                                                           \
    __asm__ volatile(MARK "tensormap.replace.tile." field ::"r"(SHARED(draft)), operand            \
                     : "memor"                                                                     \
                       "y")
#define WORD(name, place) name ".shared::cta.b1024.b32 [%0], " place "%1;"
#define LONG(name, place) name ".shared::cta.b1024.b64 [%0], " place "%1;"

/* A warp makes a draft the map that the copy engine reads. */
INLINE void publish_map(global void *map, local const void *draft)
{
    __asm__ volatile("tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.gpu"
                     ".sync.aligned [%0], [%1], 128;" ::"l"(map),
                     "r"(SHARED(draft))
                     : "memory");
    __asm__ volatile("fence.proxy.tensormap::generic.acquire.gpu [%0], 128;" ::"l"(map) : "memory");
    __asm__ volatile("cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;" ::: "memory");
}

/* Returns the counter and adds one to it, or makes it 0 if it was `last`. */
INLINE uint count_round(global void *counter, uint last)
{
    uint was;
    __asm__ volatile("atom.global.inc.u32 %0, [%1], %2;" : "=r"(was) : "l"(counter), "r"(last));
    return was;
}

/* Each warp of a warpgroup gives registers back, or waits for more. The two must start the two
 * branches of the kernel itself: where the branches meet again, ptxas ignores them, and spills. */
#define shrink_registers(count) __asm__ volatile(MARK "setmaxnreg.dec.sync.aligned.u32 " #count ";")
#define grow_registers(count) __asm__ volatile(MARK "setmaxnreg.inc.sync.aligned.u32 " #count ";")
