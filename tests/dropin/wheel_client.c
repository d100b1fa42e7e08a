/* A program that knows nothing of AnyBLAS, for `anyblas run`. It looks up BLAS functions under the
 * names that Python's wheels use, and has an error handler and an exit status of its own. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>

enum { ROW_MAJOR = 101, PLAIN = 111, TRANSPOSED = 112, UPPER = 121 };

typedef const void *in;
typedef void fortran_gemm(in, in, in, in, in, in, in, in, in, in, in, void *, in);
typedef void wide_gemm(int, int, int, int64_t, int64_t, int64_t, float, in, int64_t, in, int64_t,
                       float, void *, int64_t);
typedef void wide_syrk(int, int, int, int64_t, int64_t, float, in, int64_t, float, void *, int64_t);

__attribute__((visibility("default"))) void xerbla_(const char *name, const int *number,
                                                    size_t length);

void xerbla_(const char *name, const int *number, size_t length)
{
    printf("own handler: %.*s %d\n", (int)length, name, *number);
}

int main(int argc, char **argv)
{
    fortran_gemm *scipy = (fortran_gemm *)dlsym(RTLD_DEFAULT, "scipy_sgemm_");
    wide_gemm *gemm = (wide_gemm *)dlsym(RTLD_DEFAULT, "scipy_cblas_sgemm64_");
    wide_syrk *syrk = (wide_syrk *)dlsym(RTLD_DEFAULT, "scipy_cblas_ssyrk64_");
    const int64_t ld = (INT64_C(1) << 31) + 5; /* of which only two pages are touched */
    float *a = mmap(NULL, (size_t)(ld + 2) * sizeof *a, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    float c[4] = {0};
    const float one = 1;
    const int n = 1, wrong = -1;

    if (!scipy || !gemm || !syrk || a == MAP_FAILED)
        return 1;
    printf("argument: %s\n", argv[argc - 1]);
    a[0] = 1, a[1] = 2, a[ld] = 3, a[ld + 1] = 4;
    scipy("N", "N", &n, &n, &n, &one, a + 1, &n, a + 1, &n, &one, c, &n);
    scipy("N", "N", &n, &wrong, &n, &one, a, &n, a, &n, &one, c, &n);
    printf("scipy: %g\n", c[0]);
    gemm(ROW_MAJOR, PLAIN, PLAIN, 2, 2, 2, 1, a, ld, a, ld, 0, c, 2);
    printf("gemm: %g %g %g %g\n", c[0], c[1], c[2], c[3]);
    syrk(ROW_MAJOR, UPPER, TRANSPOSED, 2, 2, 1, a, ld, 0, c, 2);
    printf("syrk: %g %g %g %g\n", c[0], c[1], c[2], c[3]);
    return 42;
}
