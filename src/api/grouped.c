/* The native API's grouped gemm: the checks between its products, and their sorting by buffer. */
#include "api/level3.h"

#include <stdlib.h>

enum { A, B, C, OPERANDS };

/* Each operand is tested against this many of those that start before it and may reach it, so that
 * the test takes a constant time for each. */
enum { NEIGHBOURS = 8 };

/* The bytes from the first element of an operand to its last. */
typedef struct {
    uintptr_t device, start, end;
    int64_t product;
    int operand;
} extent;

static int compare(uintptr_t x, uintptr_t y)
{
    return (x > y) - (x < y);
}

static int by_address(const void *first, const void *second)
{
    const extent *x = first, *y = second;
    return x->device != y->device ? compare(x->device, y->device) : compare(x->start, y->start);
}

/* Products with a host operand count as having the same buffers. */
static int by_buffers(const void *first, const void *second)
{
    const ab_call *x = first, *y = second;

    if (!ab_is_resident(x) || !ab_is_resident(y))
        return ab_is_resident(x) - ab_is_resident(y);
    for (int i = A; i <= C; i++)
        if (x->operands[i].device != y->operands[i].device)
            return compare((uintptr_t)x->operands[i].device, (uintptr_t)y->operands[i].device);
    return 0;
}

/* Arrays are usually in order already. */
static void sort(void *array, int64_t count, size_t size, int (*order)(const void *, const void *))
{
    for (size_t i = 1; i < (size_t)count; i++)
        if (order((char *)array + (i - 1) * size, (char *)array + i * size) > 0) {
            qsort(array, (size_t)count, size, order);
            return;
        }
}

/* Lists the results, and those inputs that lie in the same buffer as one, or on the host. */
static int64_t list_extents(const ab_call *calls, int64_t count, extent *extents)
{
    bool one_buffer = true;
    int64_t listed = 0;

    for (int64_t k = 1; k < count; k++)
        one_buffer &= calls[k].c.device == calls->c.device;
    for (int i = A; i <= C; i++)
        for (int64_t k = 0; k < count; k++) {
            const ab_operand *a = &calls[k].operands[i];
            if (ab_is_empty(a) || (one_buffer && a->device != calls->c.device))
                continue;
            const ab_range range = ab_extent(a);
            const int64_t size = ab_types[a->type].size;
            extents[listed++] =
                (extent){(uintptr_t)a->device, (uintptr_t)a->host + (uintptr_t)(range.first * size),
                         (uintptr_t)a->host + (uintptr_t)(range.end * size), k, i};
        }
    return listed;
}

static void require_apart(ab_checks *checks, const ab_call *calls, const extent *x, const extent *y)
{
    const extent *output = x->operand == C ? x : y, *other = x->operand == C ? y : x;

    ab_require(
        checks,
        !ab_overlap(&calls[output->product].c, &calls[other->product].operands[other->operand]),
        ANYBLAS_ERROR_OVERLAP,
        "c of product %" PRId64 " shares elements with %c of product %" PRId64, output->product,
        'a' + other->operand, other->product);
}

/* Goes up through memory, and remembers the latest inputs and the latest results. */
static void require_independent(ab_checks *checks, const ab_call *calls, int64_t count,
                                extent *extents)
{
    const int64_t listed = list_extents(calls, count, extents);
    const extent *latest[2][NEIGHBOURS] = {{0}};
    int64_t seen[2] = {0};

    sort(extents, listed, sizeof *extents, by_address);
    for (const extent *x = extents; x < extents + listed && !checks->status; x++) {
        const bool is_result = x->operand == C;
        for (int results = !is_result; results < 2; results++)
            for (int i = 0; i < ab_min(seen[results], NEIGHBOURS); i++) {
                const extent *y = latest[results][i];
                if (y->device == x->device && y->end > x->start)
                    require_apart(checks, calls, y, x);
            }
        latest[is_result][seen[is_result]++ % NEIGHBOURS] = x;
    }
}

static void take_products(ab_checks *checks, const anyblas_product *products, int64_t count,
                          ab_call *calls)
{
    for (int64_t k = 0; k < count && !checks->status; k++) {
        ab_take_gemm(checks, &products[k], &calls[k]);
        for (int i = A; i <= C; i++)
            ab_require(checks, calls[k].operands[i].type == calls->operands[i].type,
                       ANYBLAS_ERROR_TYPE, "%c is %s, but in product 0 it is %s", 'a' + i,
                       ab_types[calls[k].operands[i].type].name,
                       ab_types[calls->operands[i].type].name);
        if (checks->status)
            ab_say("product %" PRId64 ": %s", k, anyblas_last_error());
    }
}

/* One call for each set of products that have the same buffers. */
static anyblas_status submit_by_buffers(const ab_checks *checks, ab_call *calls, int64_t count)
{
    int64_t first = 0;

    sort(calls, count, sizeof *calls, by_buffers);
    for (int64_t end = 1; end <= count; end++) {
        if (end < count && !by_buffers(&calls[first], &calls[end]))
            continue;
        ab_call group = calls[first];
        group.operation = AB_GROUPED, group.products = &calls[first];
        group.product_count = end - first;
        AB_TRY(ab_submit(checks, &group));
        first = end;
    }
    return ANYBLAS_OK;
}

anyblas_status anyblas_gemm_grouped(anyblas_context *ctx, const anyblas_product *products,
                                    int64_t count)
{
    ab_checks checks = ab_begin_batched_checks(ctx, "gemm_grouped");
    const int64_t bytes =
        ab_saturate(ab_max(count, 0), sizeof(ab_call) + OPERANDS * sizeof(extent), 1);

    ab_require(&checks, count >= 0, ANYBLAS_ERROR_ARGUMENT, "count is %" PRId64, count);
    ab_require(&checks, products || !count, ANYBLAS_ERROR_ARGUMENT, "products is NULL");
    if (checks.status || !count)
        return ab_submit(&checks, &(ab_call){.operation = AB_GROUPED});

    ab_call *calls = ab_fits_host(bytes) ? malloc((size_t)bytes) : NULL;
    if (!calls)
        return ab_from(checks.function,
                       ab_fail(ANYBLAS_ERROR_MEMORY,
                               "the host has no memory to list %" PRId64 " products", count));
    take_products(&checks, products, count, calls);
    if (!checks.status)
        require_independent(&checks, calls, count, (extent *)(calls + count));
    const anyblas_status status = checks.status ? ab_from(checks.function, checks.status)
                                                : submit_by_buffers(&checks, calls, count);
    free(calls);
    return status;
}
