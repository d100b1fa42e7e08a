/* The call record: one checked operation, on its way to a backend. */
#ifndef AB_CALL_CALL_H
#define AB_CALL_CALL_H

#include "call/operand.h"

/* c is always the result. An input whose factor is zero is absent by the time that a backend sees
 * the call, and counts as zeros; with beta = 0, c is not read. The rank updates have beta = 1, and
 * trmv and trsv have alpha = 1. */
typedef enum {
    AB_COPY,    /* c = a */
    AB_CONVERT, /* c = a, in another type */
    AB_SWAP,    /* a, c = c, a */
    AB_SCALE,   /* c = alpha a, even for alpha = 0; a may be c */
    AB_AXPBY,   /* c = alpha a + beta c */
    AB_ROTATE,  /* a, c = gamma a + delta c, alpha a + beta c */
    AB_DOT,     /* c = a . b */
    AB_ASUM,
    AB_NRM2,
    AB_IAMAX,
    AB_GEAM,      /* c = alpha a + beta b, on matrices */
    AB_TRANSPOSE, /* c = a, where the two are opposite layouts of the same memory */
    AB_DGMM,      /* c = diag(b) a */

    /* Products. In level 2, an operand that is a vector is a column or a row as the product needs.
     */
    AB_GEMV,  /* c = alpha a b + beta c, for a of any structure; with a triangle, c may be b */
    AB_TRSV,  /* c = inverse(a) b, where c may be b */
    AB_RANK1, /* c += alpha a b */
    AB_RANK2, /* c += alpha a b, and its mirror image */
    AB_GEMM,  /* c = alpha a b + beta c; a or b may be mirrored, or c a triangle */
    AB_SYRK,  /* the same, where b is a's mirror image */
    AB_SYR2K, /* c = alpha a b, and its mirror image, + beta c */
    AB_TRMM,  /* c = alpha a b, where one factor is a triangle, and c may be the other */
    AB_TRSM   /* the same with the triangle inverted */
} ab_operation;

/* The BLAS that a program under `anyblas run` would have reached with this call. */
typedef struct {
    void (*run)(void *arguments); /* makes the call, as the program wrote it */
    void *arguments;
    int threads;   /* its thread limit, or 0 if that is not known */
    bool declined; /* set for wrong arguments, which it is to judge itself */
} ab_provider;

typedef struct {
    const ab_provider *provider; /* or NULL */
    const char *name;            /* of the native function, without a type */
    const char *symbol;          /* or of the drop-in's */
    ab_operation operation;
    anyblas_scalar alpha, beta, gamma, delta;
    ab_operand a, b, c;
} ab_call;

static inline bool ab_is_reduction(const ab_call *call)
{
    return call->operation >= AB_DOT && call->operation <= AB_IAMAX;
}

static inline bool ab_is_product(const ab_call *call)
{
    return call->operation >= AB_GEMV;
}

static inline bool ab_is_level3(const ab_call *call)
{
    return call->operation >= AB_GEMM;
}

static inline bool ab_touches_device(const ab_call *call)
{
    return call->a.device || call->b.device || call->c.device;
}

static inline bool ab_writes_a(const ab_call *call)
{
    return call->operation == AB_SWAP || call->operation == AB_ROTATE;
}

static inline bool ab_reads_c(const ab_call *call)
{
    return ab_writes_a(call) ||
           ((call->operation == AB_AXPBY || ab_is_product(call)) && call->beta != 0);
}

/* Whether it only moves the bits of a to c, conjugation and structure aside. */
static inline bool ab_is_copy(const ab_call *call)
{
    return call->operation == AB_COPY ||
           (call->operation == AB_GEAM && call->alpha == 1 && !call->b.type);
}

/* A call that has no operands yet. */
static inline ab_call ab_start_call(ab_operation operation, anyblas_scalar alpha,
                                    anyblas_scalar beta)
{
    return (ab_call){.operation = operation, .alpha = alpha, .beta = beta};
}

/* A copy of the matrix or vector `from`. */
static inline ab_call ab_copy_call(const ab_operand *from, const ab_operand *to)
{
    return (ab_call){.name = "copy", .operation = AB_GEAM, .alpha = 1, .a = *from, .c = *to};
}

/* Restates a checked call without the work that zeros and ones make needless. Returns false if
 * there is nothing left to do. */
bool ab_simplify(ab_call *call);

/* The same geam or product with every matrix transposed, so that c's rows are its columns. */
ab_call ab_transposed_call(const ab_call *call);

/* The mirror image in an AB_SYR2K call, as a gemm that adds it to c. */
ab_call ab_mirror_call(const ab_call *call);

/* The call for member k of a batch. */
ab_call ab_member_call(const ab_call *call, int64_t k);

/* Restates a copy or a scaling of matrices as one of vectors, where that is possible. */
bool ab_flatten(const ab_call *call, ab_call *flat);

#endif
