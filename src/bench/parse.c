/* The names of cases, and their shapes. */
#include "bench/problem.h"
#include "tool/tool.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Peers count in int. */
#define MOST_ELEMENTS INT32_MAX

static const struct {
    const char *name, *shape;
} routines[] = {[AXPY] = {"axpy", "N"},   [DOT] = {"dot", "N"},
                [NRM2] = {"nrm2", "N"},   [TRANSPOSE] = {"transpose", "MxN"},
                [GEMV] = {"gemv", "MxN"}, [SYMV] = {"symv", "N"},
                [TRSV] = {"trsv", "N"},   [GEMM] = {"gemm", "MxNxK"},
                [SYMM] = {"symm", "MxN"}, [SYRK] = {"syrk", "NxK"},
                [TRMM] = {"trmm", "MxN"}, [TRSM] = {"trsm", "MxN"}};

static bool is_word(const char *text, size_t length, const char *word)
{
    return length == strlen(word) && !strncasecmp(text, word, length);
}

static bool read_modifier(problem *p, const char *text, size_t length)
{
    if (is_word(text, length, "strict")) {
        p->strict = true;
    } else if (is_word(text, length, "portable")) {
        p->portable = true;
    } else if (is_word(text, length, "host")) {
        p->on_host = true;
    } else if (is_word(text, length, "pinned")) {
        p->on_host = p->pinned = true;
    } else if (is_word(text, length, "auto")) {
        p->on_host = p->automatic = true;
    } else if (p->operation == TRANSPOSE && is_word(text, length, "inplace")) {
        p->in_place = true;
    } else if (p->operation <= NRM2 && is_word(text, length, "incx2")) {
        p->incx = 2;
    } else if (length == strspn(text, "NTnt") && length == (p->operation == GEMM ? 2 : 1) &&
               (p->operation == GEMM || p->operation == GEMV)) {
        for (size_t i = 0; i < length; i++)
            p->transposed[i] = strchr("Tt", text[i]);
    } else if (p->operation == GEMM && !strncasecmp(text, "batch", 5)) {
        char *end;
        p->batch = strtoll(text + 5, &end, 10);
        return end == text + length && p->batch >= 1 && p->batch <= MOST_ELEMENTS;
    } else {
        return false;
    }
    return true;
}

static void read_name(problem *p, const char *name)
{
    const char *rest = name;

    p->type = type_before(name, &rest);
    size_t length = strcspn(rest, "/");
    for (int i = 0; p->type && i < COUNT(routines); i++)
        if (is_word(rest, length, routines[i].name) && p->type <= (i == GEMM   ? ANYBLAS_BF16
                                                                   : i == SYMV ? ANYBLAS_F64
                                                                               : ANYBLAS_C64))
            p->operation = (operation)i, p->routine = routines[i].name;
    if (!p->routine)
        die(EXIT_USAGE,
            "there is no case \"%s\": use s, d, c or z, then axpy, dot, nrm2, transpose, gemv, "
            "trsv, gemm, symm, syrk, trmm or trsm; or ssymv, dsymv, hgemm or bf16gemm",
            name);
    for (rest += length; *rest++; rest += length) {
        length = strcspn(rest, "/");
        if (!read_modifier(p, rest, length))
            die(EXIT_USAGE,
                "%s has no variant \"%.*s\": there are strict, portable, host, pinned, auto, incx2 "
                "(vectors), inplace (transpose), N and T (gemv), and NN, NT, TN, TT and "
                "batchCOUNT (gemm)",
                p->routine, (int)length, rest);
    }
}

static void read_shape(problem *p, const char *shape)
{
    const char *pattern = routines[p->operation].shape, *at = shape;
    const int count = (int)strlen(pattern) / 2 + 1;
    int64_t *const sizes[] = {&p->m, &p->n, &p->k};

    for (int i = 0; i < count && i < COUNT(sizes); i++) {
        char *end;
        *sizes[i] = strtoll(at, &end, 10);
        at = end + strspn(end, " ");
        const bool ends_well = i + 1 < count ? *at == 'x' || *at == 'X' : !*at;
        if (*sizes[i] < 1 || !ends_well)
            die(EXIT_USAGE, "the shape of %s is %s, with sizes from 1, not \"%s\"", p->routine,
                pattern, shape);
        if (*sizes[i] > MOST_ELEMENTS)
            die(EXIT_USAGE, "the shape %s has a size beyond the benchmark's limit of 2^31 - 1",
                shape);
        at++;
    }
}

/* From here on, every product is m x k by k x n. */
static void restate_sizes(problem *p)
{
    const int64_t first = p->m, second = p->n;

    if (p->operation == GEMV)
        p->m = p->transposed[A] ? second : first, p->k = first + second - p->m, p->n = 1;
    else if (p->operation == SYRK)
        p->n = first, p->k = second;
    else if (p->operation > GEMV && p->operation != GEMM)
        p->k = first;
}

problem parse_problem(const char *name, const char *shape)
{
    problem p = {.m = 1, .n = 1, .k = 1, .incx = 1, .batch = 1};

    read_name(&p, name);
    read_shape(&p, shape);
    restate_sizes(&p);
    if (p.automatic && (p.pinned || p.strict || p.portable || p.in_place))
        die(EXIT_USAGE, "auto does not go with pinned, strict, portable or inplace");
    p.lengths[A] = p.operation >= GEMV ? p.m * p.k : p.in_place ? 0 : p.m * p.n * p.incx;
    p.lengths[C] = is_reduction(&p) ? 1 : p.m * p.n;
    if (p.operation == DOT)
        p.lengths[B] = p.m;
    if (p.operation >= GEMV && p.operation <= SYMM && !is_solve(&p))
        p.lengths[B] = p.k * p.n;
    for (int i = A; i <= C; i++) {
        if (p.lengths[i] > MOST_ELEMENTS / p.batch)
            die(EXIT_USAGE,
                "the shape %s has an operand beyond the benchmark's limit of 2^31 - 1 elements",
                shape);
        p.lengths[i] *= p.batch;
    }
    return p;
}
