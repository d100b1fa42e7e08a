/* A plugin for R that passes a wrong argument to the BLAS, which R's own functions never do. */

void dgemm_(const char *transa, const char *transb, const int *m, const int *n, const int *k,
            const double *alpha, const double *a, const int *lda, const double *b, const int *ldb,
            const double *beta, double *c, const int *ldc);

void make_mistake(void)
{
    const int two = 2, short_lda = 1;
    const double one = 1, a[4] = {0};
    double c[4] = {0};

    dgemm_("N", "N", &two, &two, &two, &one, a, &short_lda, a, &two, &one, c, &two);
}
