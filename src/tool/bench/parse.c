/* The names of cases, and their shapes. */
#include "tool/bench/problem.h"
#include "tool/tool.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Peers count in int. */
#define MOST_ELEMENTS INT32_MAX

static const struct {
    const char *name, *shape;
} routines[] = {[AXPY] = {"axpy", "N"},     [DOT] = {"dot", "N"},
                [NRM2] = {"nrm2", "N"},     [TRANSPOSE] = {"transpose", "MxN"},
                [GEMM] = {"gemm", "MxNxK"}, [TRMM] = {"trmm", "MxN"}};

static bool is_word(const char *text, size_t length, const char *word)
{
    return length == strlen(word) && !strncasecmp(text, word, length);
}

static bool read_modifier(problem *p, const char *text, size_t length)
{
    if (is_word(text, length, "strict")) {
        p->strict = true;
    } else if (is_word(text, length, "host")) {
        p->on_host = true;
    } else if (p->operation == TRANSPOSE && is_word(text, length, "inplace")) {
        p->in_place = true;
    } else if (p->operation <= NRM2 && is_word(text, length, "incx2")) {
        p->incx = 2;
    } else if (p->operation == GEMM && length == 2 && strspn(text, "NTnt") == 2) {
        p->transposed[A] = strchr("Tt", text[0]), p->transposed[B] = strchr("Tt", text[1]);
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
    for (int i = 0; p->type && p->type <= ANYBLAS_C64 && i < COUNT(routines); i++)
        if (is_word(rest, length, routines[i].name))
            p->operation = (operation)i, p->routine = routines[i].name;
    if (!p->routine)
        die(EXIT_USAGE,
            "there is no case \"%s\": use s, d, c or z, then axpy, dot, nrm2, transpose, gemm or "
            "trmm",
            name);
    for (rest += length; *rest++; rest += length) {
        length = strcspn(rest, "/");
        if (!read_modifier(p, rest, length))
            die(EXIT_USAGE,
                "%s has no variant \"%.*s\": there are strict, host, incx2 (vectors), inplace "
                "(transpose), and NN, NT, TN and TT (gemm)",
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

static void set_lengths(problem *p)
{
    int64_t *lengths = p->lengths;

    lengths[C] = is_reduction(p) ? 1 : p->m * p->n;
    if (p->operation == TRMM)
        p->k = p->m;
    if (is_level3(p))
        lengths[A] = p->m * p->k;
    else if (!p->in_place)
        lengths[A] = p->m * p->n * p->incx;
    if (p->operation == GEMM || p->operation == DOT)
        lengths[B] = p->operation == GEMM ? p->k * p->n : p->m;
}

problem parse_problem(const char *name, const char *shape)
{
    problem p = {.m = 1, .n = 1, .k = 1, .incx = 1};

    read_name(&p, name);
    read_shape(&p, shape);
    set_lengths(&p);
    for (int i = A; i <= C; i++)
        if (p.lengths[i] > MOST_ELEMENTS)
            die(EXIT_USAGE,
                "the shape %s has an operand beyond the benchmark's limit of 2^31 - 1 elements",
                shape);
    return p;
}
