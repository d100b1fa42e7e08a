// The header from C++, with std::complex.
#include <anyblas.h>

#include <array>
#include <cstring>

namespace
{
int tests, failures;

void ok(bool passed, const char *what)
{
    failures += !passed;
    std::printf("%sok %d - %s\n", passed ? "" : "not ", ++tests, what);
}

template <typename T>
void complex_calls(anyblas_context *ctx)
{
    using number = std::complex<T>;
    const std::array<number, 2> x = {{{1, 2}, {3, 4}}};
    std::array<number, 2> y = {};
    number dot;
    const anyblas_vector in = anyblas_whole(anyblas_host(x.data(), 2));
    const anyblas_vector out = anyblas_whole(anyblas_host(y.data(), 2));

    ok(!anyblas_copy(ctx, anyblas_conjugated(in), out) && y[1] == number(3, -4), "copy");
    ok(!anyblas_axpby(ctx, number(0, 1), in, 2, out) && y[0] == number(0, -3), "factors");
    ok(!anyblas_dot(ctx, anyblas_conjugated(in), in, anyblas_host(&dot, 1)) && dot == number(30),
       "dot");
    const anyblas_matrix row = anyblas_row_major(in.storage, 1, 2);
    const anyblas_matrix one = anyblas_row_major(anyblas_host(&dot, 1), 1, 1);
    ok(!anyblas_gemm(ctx, 0.5, row, anyblas_transposed(anyblas_conjugated(row)), number(0, 1),
                     one) &&
           dot == number(15, 30),
       "gemm");
    std::array<anyblas_product, 1> group = {};
    group[0] = {2, row, anyblas_transposed(row), 1, one};
    ok(!anyblas_fill(ctx, number(1, 1), one) && !anyblas_gemm_grouped(ctx, group.data(), 1) &&
           dot == number(-19, 57),
       "fill, and a group");
    ok(anyblas_scal(ctx, 2, in) == ANYBLAS_ERROR_ARGUMENT &&
           std::strstr(anyblas_last_error(), "read-only"),
       "const data is read-only");
}
} // namespace

int main()
{
    anyblas_context *ctx = nullptr;

    ok(!anyblas_open(&ctx, "cpu"), "open");
    complex_calls<float>(ctx);
    complex_calls<double>(ctx);
    anyblas_close(ctx);
    std::printf("1..%d\n", tests);
    return failures != 0;
}
