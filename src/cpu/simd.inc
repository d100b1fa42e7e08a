/* Packets: several elements in one SIMD register, by the vector extensions of GCC and Clang.
 * Nothing here fuses a product with a sum, so on x86-64 each result has the bits that `scale`
 * gives. */

/* A function that is marked SIMD may be called only if HAS_SIMD; likewise WIDE_SIMD. */
#ifdef __x86_64__
#include <immintrin.h>
#define SIMD __attribute__((target("avx2")))
#define HAS_SIMD __builtin_cpu_supports("avx2")
#define HAS_FMA __builtin_cpu_supports("fma")
#define WIDE_SIMD __attribute__((target("avx512f")))
#define HAS_WIDE_SIMD __builtin_cpu_supports("avx512f")
#else
#define SIMD
#define HAS_SIMD true
#define HAS_FMA true
#define WIDE_SIMD
#define HAS_WIDE_SIMD false
#endif

/* For a function whose constant arguments must remove branches from its loops. */
#define INLINE static inline __attribute__((always_inline))

typedef real packet __attribute__((vector_size(32)));
typedef PICK(uint32_t, uint64_t, uint32_t, uint64_t) packet_bits __attribute__((vector_size(32)));
enum { LANES = sizeof(packet) / sizeof(scalar) }; /* elements in a packet */

/* The elements of a packet are `step` apart in memory. A C32 moves as one double. */
SIMD INLINE packet load_packet(const scalar *x, int64_t step)
{
    packet p;

    if (step == 1) {
        memcpy(&p, x, sizeof p);
        return p;
    }
#if PICK(1, 0, 0, 0)
    return (packet){x[0],        x[step],     x[2 * step], x[3 * step],
                    x[4 * step], x[5 * step], x[6 * step], x[7 * step]};
#elif PICK(0, 0, 0, 1)
    return (packet){re(x[0]), im(x[0]), re(x[step]), im(x[step])};
#else
    typedef double doubles __attribute__((vector_size(32)));
    double e[4];
    memcpy(&e[0], x, sizeof *e), memcpy(&e[1], x + step, sizeof *e);
    memcpy(&e[2], x + 2 * step, sizeof *e), memcpy(&e[3], x + 3 * step, sizeof *e);
    return (packet)(doubles){e[0], e[1], e[2], e[3]};
#endif
}

SIMD INLINE void store_packet(scalar *x, int64_t step, packet p)
{
    if (step == 1)
        memcpy(x, &p, sizeof p);
    else
#pragma GCC unroll 8
        for (int k = 0; k < LANES; k++)
            memcpy(x + k * step, (const char *)&p + (size_t)k * sizeof *x, sizeof *x);
}

#if PICK(1, 0, 1, 0)
#define ALTERNATE(even, odd) ((packet){even, odd, even, odd, even, odd, even, odd})
#define SWAP_PARTS(p) ((packet){(p)[1], (p)[0], (p)[3], (p)[2], (p)[5], (p)[4], (p)[7], (p)[6]})
#else
#define ALTERNATE(even, odd) ((packet){even, odd, even, odd})
#define SWAP_PARTS(p) ((packet){(p)[1], (p)[0], (p)[3], (p)[2]})
#endif

enum { HALF = LANES / 2 }; /* elements in half a packet, within which shuffles are cheap */

/* Each half of the result takes elements from that half of p and of q in turn, from lane i on. */
#if PICK(1, 0, 0, 0)
#define INTERLEAVE(p, q, i)                                                                        \
    ((packet){(p)[i], (q)[i], (p)[(i) + 1], (q)[(i) + 1], (p)[(i) + 4], (q)[(i) + 4],              \
              (p)[(i) + 5], (q)[(i) + 5]})
#elif PICK(0, 0, 1, 0)
#define INTERLEAVE(p, q, i)                                                                        \
    ((packet){(p)[i], (p)[(i) + 1], (q)[i], (q)[(i) + 1], (p)[(i) + 4], (p)[(i) + 5],              \
              (q)[(i) + 4], (q)[(i) + 5]})
#else
#define INTERLEAVE(p, q, i) ((packet){(p)[i], (q)[i], (p)[(i) + 2], (q)[(i) + 2]})
#endif

SIMD INLINE packet load_halves(const scalar *low, const scalar *high)
{
#ifdef __x86_64__
    return (packet)_mm256_loadu2_m128((const float *)high, (const float *)low);
#else
    packet p;
    memcpy(&p, low, sizeof p / 2), memcpy((char *)&p + sizeof p / 2, high, sizeof p / 2);
    return p;
#endif
}

/* Sets p[k] to element k of each of LANES lines, which are `ld` apart. */
SIMD INLINE void load_transposed(const scalar *x, int64_t ld, packet p[HALF])
{
#pragma GCC unroll 4
    for (int k = 0; k < HALF; k++)
        p[k] = load_halves(x + k * ld, x + (k + HALF) * ld);
#pragma GCC unroll 2
    for (int round = 1; round < HALF; round *= 2) {
        packet q[HALF];
#pragma GCC unroll 4
        for (int k = 0; k < HALF; k++)
            q[k] = p[k];
#pragma GCC unroll 4
        for (int k = 0; k < HALF; k++)
            p[k] = k % 2 ? INTERLEAVE(q[k / 2], q[(k + HALF) / 2], 8 / sizeof(real))
                         : INTERLEAVE(q[k / 2], q[(k + HALF) / 2], 0);
    }
}

SIMD INLINE packet conjugate_packet_if(bool wanted, packet p)
{
    if (!COMPLEX || !wanted)
        return p;
    return (packet)((packet_bits)p ^ (packet_bits)ALTERNATE(0, (real)(-0.0)));
}

/* A factor, ready to multiply packets: `straight` multiplies each part, and `crossed` the other
 * part of the same element. Their signs also conjugate the packet, if that is wanted. */
typedef struct {
    packet straight, crossed;
    bool is_real;
} packet_factor;

SIMD INLINE packet_factor broadcast(scalar factor, bool conjugates)
{
    const real a = re(factor), b = im(factor);

    if (COMPLEX && conjugates)
        return (packet_factor){ALTERNATE(a, -a), ALTERNATE(b, b), b == 0};
    return (packet_factor){ALTERNATE(a, a), ALTERNATE(-b, b), b == 0};
}

SIMD INLINE packet scale_packet(const packet_factor *factor, packet p)
{
    if (!COMPLEX || factor->is_real)
        return factor->straight * p;
    return factor->straight * p + factor->crossed * SWAP_PARTS(p);
}
