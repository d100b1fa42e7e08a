/* The call record: one checked operation, on its way to a backend. */
#ifndef AB_CALL_CALL_H
#define AB_CALL_CALL_H

#include "call/operand.h"
#include "call/operation.h"

/* The BLAS that a program under `anyblas run` would have reached with this call. */
typedef struct {
    void (*run)(void *arguments); /* makes the call, as the program wrote it */
    void *arguments;
    int threads;   /* its thread limit, or 0 if that is not known */
    bool declined; /* set for wrong arguments, which the provider is to report */
    bool has_run;  /* the call went to the provider, which has written all its results */
} ab_provider;

enum { AB_OPERANDS = 5 };

struct ab_call;

/* Runs the steps of an algorithm or the terms of a tile, in order, on one backend or another. */
typedef struct {
    anyblas_status (*run)(void *self, const struct ab_call *step);
    void *self;
} ab_runner;

typedef struct ab_call {
    ab_provider *provider; /* or NULL */
    const char *name;      /* of the native function, without a type */
    const char *symbol;    /* or of the drop-in's */
    ab_operation operation;
    anyblas_scalar alpha, beta, gamma, delta;
    union {
        struct {
            ab_operand a, b, c;
            union {
                ab_operand pivots; /* of I64 */
                ab_operand d;      /* of an operation that has four operands, and no pivots */
            };
            ab_operand info; /* a result of I64, one for each member */
        };
        ab_operand operands[AB_OPERANDS];
    };
    const struct ab_product *products; /* of AB_GROUPED; a, b and c are those of the first */
    int64_t product_count;

    /* Of AB_LAPACK: runs the call as steps that are smaller or simpler, some of them AB_LAPACK
     * again. A backend uses it for whatever it has no kernel for. */
    anyblas_status (*algorithm)(const struct ab_call *call, ab_runner runner);
    /* Of AB_NEEDS_WORKSPACE: the bytes that its algorithm needs beside the operands, and the memory
     * of that size which the backend lends it. That is like c's `host`, or its `device`. */
    int64_t (*workspace_bytes)(const struct ab_call *call);
    void *workspace;
    /* Where a step's block starts on the diagonal of the whole matrix. The pivots and `info` count
     * the whole matrix's rows, so they are the block's own plus this. The step at 0 initializes
     * `info`. */
    int64_t origin;
} ab_call;

/* Whether its operation has any of these traits, a sum of ab_trait flags. */
static inline bool ab_has(const ab_call *call, unsigned traits)
{
    return ab_operations[call->operation].traits & traits;
}

static inline bool ab_touches_device(const ab_call *call)
{
    return call->a.device || call->b.device || call->c.device || call->pivots.device ||
           call->info.device;
}

/* The type that it computes in. */
static inline anyblas_type ab_type_of(const ab_call *call)
{
    return call->a.type ? call->a.type : call->c.type;
}

/* For AB_LAPACK: the length of its matrix's diagonal. */
static inline int64_t ab_order_of(const ab_call *call)
{
    return call->a.type ? ab_min(call->a.rows, call->a.cols) : ab_min(call->c.rows, call->c.cols);
}

/* Whether a leaf kernel of this many columns can take the call. A wide getrf cannot be a leaf, nor
 * can a trtri that has yet to look for a zero on its diagonal. */
static inline bool ab_is_leaf(const ab_call *call, int64_t columns)
{
    return ab_has(call, AB_RECURSIVE) && call->c.cols <= ab_min(columns, call->c.rows) &&
           !(call->info.type && ab_has(call, AB_KEEPS_C_IF_SINGULAR));
}

/* For a product. */
static inline bool ab_is_resident(const ab_call *call)
{
    return call->a.device && call->b.device && call->c.device;
}

static inline bool ab_reads_c(const ab_call *call)
{
    return ab_has(call, AB_WRITES_A | AB_UPDATES_C) ||
           (ab_has(call, AB_SCALES_C) && call->beta != 0);
}

/* Whether it reads this one of its own operands. Only a step after the first reads `info`. */
static inline bool ab_reads(const ab_call *call, const ab_operand *a)
{
    if (a == &call->c)
        return ab_reads_c(call);
    if (a == &call->b)
        return !ab_has(call, AB_WRITES_B);
    if (a == &call->info)
        return call->origin > 0;
    return a != &call->pivots || !ab_has(call, AB_WRITES_PIVOTS);
}

/* Whether it writes this one of its own operands. */
static inline bool ab_writes(const ab_call *call, const ab_operand *a)
{
    return a == &call->c || a == &call->info || (a == &call->a && ab_has(call, AB_WRITES_A)) ||
           (a == &call->b && ab_has(call, AB_WRITES_B)) ||
           (a == &call->pivots && ab_has(call, AB_WRITES_PIVOTS));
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
AB_SHARED bool ab_simplify(ab_call *call);

/* The same geam or product with every matrix transposed, so that c's rows are its columns. */
ab_call ab_transposed_call(const ab_call *call);

/* The second product of an AB_SYR2K call, the (conjugate) transpose of the first, as a call that
 * adds it to c. */
ab_call ab_mirror_call(const ab_call *call);

/* The call for member k of a batch. */
ab_call ab_member_call(const ab_call *call, int64_t k);

/* The call for some members of a batch. */
ab_call ab_members_call(const ab_call *call, ab_range members);

/* The real floating-point operations of a call of AB_LEVEL3 or AB_LAPACK. */
double ab_work_of(const ab_call *call);

/* Restates a fill, a copy or a scaling of matrices as one of vectors, where that is possible. */
bool ab_flatten(const ab_call *call, ab_call *flat);

#endif
