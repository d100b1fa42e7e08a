// The largest eigenvalue of a Hermitian matrix, from C++: std::vector and std::complex go straight
// in, and the context closes itself.
#include <anyblas.h>

#include <cmath>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <vector>

using number = std::complex<double>;

static void must(anyblas_status status)
{
    if (status != ANYBLAS_OK)
        throw std::runtime_error(anyblas_last_error());
}

static anyblas_storage storage_of(std::vector<number> &v)
{
    return anyblas_host(v.data(), static_cast<int64_t>(v.size()));
}

static double largest_eigenvalue(anyblas_matrix a)
{
    anyblas_context *ctx = nullptr;
    must(anyblas_open(&ctx, nullptr));
    const std::unique_ptr<anyblas_context, decltype(&anyblas_close)> owner(ctx, anyblas_close);

    std::vector<number> now(static_cast<size_t>(a.rows), 1), next(now.size());
    double norm = 1;
    for (int step = 0; step < 60; step++) {
        const anyblas_vector x = anyblas_whole(storage_of(now)),
                             y = anyblas_whole(storage_of(next));
        must(anyblas_hemv(ctx, 1 / norm, a, x, 0, y));
        must(anyblas_nrm2(ctx, y, anyblas_host(&norm, 1)));
        now.swap(next);
    }
    return norm;
}

int main()
{
    try {
        std::vector<number> a = {2, {0, 1}, {0, -1}, 2};
        const double value = largest_eigenvalue(
            anyblas_hermitian(anyblas_upper(anyblas_row_major(storage_of(a), 2, 2))));
        std::cout << "the largest eigenvalue is " << value << '\n';
        return std::abs(value - 3) < 1e-12 ? 0 : 1;
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
