/* Loads the drop-in that is named, uses it, and unloads it; twice, and then exits. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

typedef const void *in;
typedef void gemm(in, in, in, in, in, in, in, in, in, in, in, void *, in);

int main(int argc, char **argv)
{
    enum { N = 400 }; /* enough for the copy threads */
    static float a[N * N], c[N * N];
    const float one = 1;
    const int n = N;

    for (int i = 0; i < N * N; i++)
        a[i] = 1;
    for (int round = 0; round < 2; round++) {
        void *library = dlopen(argv[argc - 1], RTLD_NOW);
        gemm *sgemm = library ? (gemm *)dlsym(library, "sgemm_") : NULL;
        if (!sgemm)
            return EXIT_FAILURE;
        sgemm("N", "N", &n, &n, &n, &one, a, &n, a, &n, &one, c, &n);
        dlclose(library);
    }
    printf("result: %g\n", c[N * N - 1]);
    return EXIT_SUCCESS;
}
