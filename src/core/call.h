/* The call record: one checked operation, on its way to a backend. */
#ifndef AB_CALL_H
#define AB_CALL_H

#include "core/operand.h"

/* c is always the result. An input whose factor is zero is absent by the time that a backend sees
 * the call, and counts as zeros; with beta = 0, c is not read. */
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
    AB_GEMM,      /* c = alpha a b + beta c */
    AB_TRMM       /* c = alpha a b, where one factor is a triangle, and c may be the other */
} ab_operation;

typedef struct {
    const char *name; /* the routine that the caller named, without its type */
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
    return call->operation == AB_GEMM || call->operation == AB_TRMM;
}

static inline bool ab_writes_a(const ab_call *call)
{
    return call->operation == AB_SWAP || call->operation == AB_ROTATE;
}

static inline bool ab_reads_c(const ab_call *call)
{
    return ab_writes_a(call) ||
           ((call->operation == AB_AXPBY || call->operation == AB_GEMM) && call->beta != 0);
}

/* Whether it only moves the bits of a to c, conjugation and structure aside. */
static inline bool ab_is_copy(const ab_call *call)
{
    return call->operation == AB_COPY ||
           (call->operation == AB_GEAM && call->alpha == 1 && !call->b.type);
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

/* The call for member k of a batch. */
ab_call ab_member_call(const ab_call *call, int64_t k);

/* Restates a copy or a scaling of matrices as one of vectors, where that is possible. */
bool ab_flatten(const ab_call *call, ab_call *flat);

#endif
