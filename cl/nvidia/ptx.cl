/* The PTX instructions that the NVIDIA kernels use.
 *
 * Option: CAPABILITY, the compute capability times ten, from 80. */

#define SHARED(pointer) ((uint)(ulong)(pointer)) /* a local pointer's shared address */

/* Starts a copy of sixteen aligned bytes that bypasses the registers. */
INLINE void copy_async(local void *to, global const void *from)
{
    __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(SHARED(to)), "l"(from));
}

/* Closes the work-item's current batch of copies. */
INLINE void commit_copies(void)
{
    __asm__ volatile("cp.async.commit_group;");
}

/* Waits until at most `batches` of the work-item's batches are under way. */
#define await_copies(batches) __asm__ volatile("cp.async.wait_group %0;" ::"n"(batches) : "memory")

/* A warp's 8x8 sums += 8x4 times 4x8. */
INLINE void mma_8x8x4(double *left, double *right, double a, double b)
{
    __asm__("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
            : "+d"(*left), "+d"(*right)
            : "d"(a), "d"(b));
}

/* A warp's 16x8 sums += 16x8 times 8x8. Lane 4g + t gives rows g and g + 8 of A and column g of B,
 * at k = t (a0, b0) and k = t + 4 (a1, b1). It holds columns 2t and 2t + 1 of row g in sums[0..1],
 * and of row g + 8 in sums[2..3]. */
INLINE void mma_16x8x8(double sums[4], double2 a0, double2 a1, double b0, double b1)
{
#if CAPABILITY >= 90
    __asm__("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 "
            "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
            : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
            : "d"(a0.x), "d"(a0.y), "d"(a1.x), "d"(a1.y), "d"(b0), "d"(b1));
#else
    mma_8x8x4(&sums[0], &sums[1], a0.x, b0);
    mma_8x8x4(&sums[2], &sums[3], a0.y, b0);
    mma_8x8x4(&sums[0], &sums[1], a1.x, b1);
    mma_8x8x4(&sums[2], &sums[3], a1.y, b1);
#endif
}

#if CAPABILITY >= 90
/* A gate is an mbarrier: it opens for a phase once `arrivals` have come and the bytes announced to
 * it have landed. */
INLINE void init_gate(local ulong *gate, uint arrivals)
{
    __asm__ volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(SHARED(gate)), "r"(arrivals));
    __asm__ volatile("fence.proxy.async.shared::cta;" ::: "memory");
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

INLINE void converge_warp(void)
{
    __asm__ volatile("bar.warp.sync 0xffffffff;");
}
#endif
