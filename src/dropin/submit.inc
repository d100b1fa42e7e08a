/* The two ways of a call whose arguments have been checked: a fast path, or else a call record. */

#define FAST ab_fast_paths_of(TYPE)

/* Whether `attempt`, a call of one of FAST's functions, ran the call. It is not made after a wrong
 * argument. The sizes that follow are the call's shape in the log. */
#define RAN_FAST(e, attempt, ...)                                                                  \
    (!(e)->wrong &&                                                                                \
     (__builtin_expect(ab_fast_paths_ready, true)                                                  \
          ? (attempt)                                                                              \
          : ab_begin_fast_path() && (attempt) &&                                                   \
                ab_end_fast_path(&(ab_logged_call){(e)->symbol, AB_SHAPE(__VA_ARGS__)})))

/* Each fills in an operand that is all zero. */

static inline void set_vector(ab_operand *x, anyblas_type type, const void *data, int64_t n,
                              int64_t inc)
{
    x->type = type, x->host = (char *)data;
    ab_lay_out_vector(x, ab_max(n, 0), inc);
}

static inline void set_operand(ab_operand *a, const ab_array *array)
{
    if (array->is_vector) {
        set_vector(a, TYPE, array->data, array->layout.rows, array->layout.ld);
    } else {
        a->type = TYPE, a->host = (char *)array->data;
        ab_lay_out_matrix(a, &array->layout);
    }
    a->conjugated = COMPLEX && (array->trans == CblasConjTrans || array->trans == CblasConjNoTrans);
    if (ab_transposes(array->trans))
        *a = ab_transposed(a);
}

/* Runs a level 2 or level 3 call, or reports its wrong argument. The structures come by value, so
 * that an entry point stores them only once its fast path has declined. */
static void submit(ab_entry e, ab_operation operation, scalar alpha, ab_array a, ab_array b,
                   scalar beta, ab_array c)
{
    if (e.wrong) {
        ab_report_argument(e.symbol, e.cblas, e.wrong);
        return;
    }
    if (ab_refuses_array(e.symbol, &a) || ab_refuses_array(e.symbol, &b) ||
        ab_refuses_array(e.symbol, &c))
        return;
    ab_call call = ab_start_call(operation, alpha, beta);
    set_operand(&call.a, &a);
    set_operand(&call.b, &b);
    set_operand(&call.c, &c);
    /* Kernels may count a matrix's rows in an int. Level 3 reaches them in tiles, level 2 whole. */
    if (AB_ILP64 && b.is_vector &&
        ab_max(a.layout.rows, ab_max(b.layout.rows, c.layout.rows)) > ANYBLAS_MAX_ORDER)
        ab_run_long_level2(e.symbol, &call);
    else
        ab_run_drop_in(e.symbol, &call);
}
