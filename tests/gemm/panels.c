/* How gemm's planner cuts a long 16-bit sum for the tensor cores. It is linked to the library's
 * objects, and needs no device. */
#include "opencl/gemm/panels.h"
#include "tests/support/tap.h"

#include <math.h>

enum { N = 96, SCRATCH = 1 << 20 };

/* The k of one launch. */
static int64_t panel_depth(anyblas_type result, int64_t k, int64_t splits)
{
    const ab_profile profile = {.units = 1, .slowest = {INFINITY, INFINITY, INFINITY}};
    ab_exec exec = {.profile = &profile};
    ab_gemm_variant v = ab_half_direct_engine.variants[0];
    char places[3];
    const ab_call call = {
        .operation = AB_GEMM,
        .a = ab_general(&(ab_operand){ANYBLAS_F16, .device = &places[0]}, 0, N, k, 1, N),
        .b = ab_general(&(ab_operand){ANYBLAS_F16, .device = &places[1]}, 0, k, N, 1, k),
        .c = ab_general(&(ab_operand){result, .device = &places[2]}, 0, N, N, 1, N)};

    v.engine = &ab_half_direct_engine;
    product p = ab_describe_product(&exec, &call, (ab_gemm_choice){&v, splits});
    ab_size_panels(&p, SCRATCH);
    return p.depth;
}

int main(void)
{
    heading("long 16-bit sums");
    ok(panel_depth(ANYBLAS_F32, 16384, 1) == 16384, "are whole up to the limit");
    ok(panel_depth(ANYBLAS_F32, 49872, 1) == 12480, "are cut into equal panels beyond it");
    ok(panel_depth(ANYBLAS_F32, 49872, 4) == 49872, "unless split-k has cut them");
    ok(panel_depth(ANYBLAS_F16, 49872, 1) == 49872, "or C is too narrow for a partial sum");
    return done();
}
