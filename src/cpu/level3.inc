/* Products of matrices. The door keeps their sizes within OpenBLAS's int. */

/* A matrix in full storage, as a column-major one or the transpose of one. */
typedef struct {
    bool transposed;
    enum CBLAS_TRANSPOSE operation;
    blasint ld;
} stored_as;

static inline stored_as how_stored(const ab_operand *a)
{
    if (a->row_step == 1 && (a->col_step >= a->rows || a->cols == 1))
        return (stored_as){false, a->conjugated ? CblasConjNoTrans : CblasNoTrans,
                           (blasint)ab_max(a->col_step, a->rows)};
    return (stored_as){true, a->conjugated ? CblasConjTrans : CblasTrans,
                       (blasint)ab_max(a->row_step, a->cols)};
}

static void gemm(const ab_call *call)
{
    const ab_call t = how_stored(&call->c).transposed ? ab_transposed_call(call) : *call;
    const stored_as a = how_stored(&t.a), b = how_stored(&t.b);

    OPENBLAS(cblas_sgemm, cblas_dgemm, cblas_cgemm, cblas_zgemm, CblasColMajor, a.operation,
             b.operation, (blasint)t.c.rows, (blasint)t.c.cols, (blasint)t.a.cols, FACTOR(t.alpha),
             first_of(&t.a), a.ld, first_of(&t.b), b.ld, FACTOR(t.beta), first_of(&t.c),
             how_stored(&t.c).ld);
}

static void trmm(const ab_call *call)
{
    const ab_call t = how_stored(&call->c).transposed ? ab_transposed_call(call) : *call;
    const bool left = ab_is_general(&t.b);
    const ab_operand *triangle = left ? &t.a : &t.b, *other = left ? &t.b : &t.a;
    const stored_as a = how_stored(triangle);

    if (other->conjugated || !ab_same_place(other, &t.c)) {
        const ab_call copy = ab_copy_call(other, &t.c);
        geam(&copy);
    }
    OPENBLAS(cblas_strmm, cblas_dtrmm, cblas_ctrmm, cblas_ztrmm, CblasColMajor,
             left ? CblasLeft : CblasRight,
             !triangle->above != a.transposed ? CblasLower : CblasUpper, a.operation,
             triangle->unit ? CblasUnit : CblasNonUnit, (blasint)t.c.rows, (blasint)t.c.cols,
             FACTOR(t.alpha), first_of(triangle), a.ld, first_of(&t.c), how_stored(&t.c).ld);
}
