/* Drawing the survey's cases. All of it is in integers, so that every machine draws the same. */
#include "bench/runner.h"
#include "bench/survey.h"

#include <stdarg.h>
#include <string.h>

/* A model of a card like the H100: what it does in a nanosecond. */
enum { BYTES_PER_NS = 3000, FLOPS_PER_NS = 55000, HALF_FLOPS_PER_NS = 800000 };

/* The rows of a solve wait for each other. A narrow band has no blocks to hide that. */
enum { NS_PER_ROW = 100, NS_PER_BAND_ROW = 500 };

/* The bounds on a call's time in the model, and on its operands, which take longer to make and to
 * upload than to use. */
enum { LEAST_NS = 10000, MOST_NS = 20000000, MOST_BYTES = 1 << 30 };

/* Sizes are from 2 to below these powers of two. */
enum { MATRIX_BITS = 20, VECTOR_BITS = 28 };

/* The sizes of an aligned case are multiples of this, unless they are smaller. */
enum { ALIGNMENT = 8 };

typedef struct {
    char text[96];
} line;

__attribute__((format(printf, 2, 3))) static void append(line *to, const char *format, ...)
{
    const size_t length = strlen(to->text);
    va_list values;

    va_start(values, format);
    vsnprintf(to->text + length, sizeof to->text - length, format, values);
    va_end(values);
}

/* From 0 to count - 1. */
static int draw_below(uint64_t *random, int count)
{
    return (int)(next_random(random) % (uint64_t)count);
}

static bool one_in(uint64_t *random, int count)
{
    return !draw_below(random, count);
}

/* Takes an octave and a size in it, and keeps that with a chance that falls as 1 / size. */
static int draw_log_uniform(uint64_t *random, int bits)
{
    for (;;) {
        const int octave = 2 << draw_below(random, bits - 1);
        const int size = octave + draw_below(random, octave);
        if (draw_below(random, size) < octave)
            return size;
    }
}

static const routine *draw_routine(uint64_t *random)
{
    const routine *r = routines;
    int total = r->weight;

    while ((++r)->name)
        total += r->weight;
    int left = draw_below(random, total);
    for (r = routines; left >= r->weight; r++)
        left -= r->weight;
    return r;
}

static anyblas_type draw_type(uint64_t *random, const routine *r)
{
    for (;;) {
        const anyblas_type type = (anyblas_type)(ANYBLAS_F32 + draw_below(random, ANYBLAS_BF16));
        if (has_type(r, type))
            return type;
    }
}

/* The type, the routine, and every variant but the batch. */
static line draw_name(uint64_t *random, const routine *r, bool aligned)
{
    static const char *const choices[][2] = {{"side", "right"},
                                             {"uplo", "upper"},
                                             {"diag", "unit"},
                                             {"beta", "update"},
                                             {"apart", "apart"}};
    const anyblas_type type = draw_type(random, r);
    const char *transposes = transposes_of(r, type);
    line name = {""};

    append(&name, "%s%s", type_letters(type), r->name);
    for (int i = 0; i < takes(r, "transa") + takes(r, "transb"); i++)
        append(&name, "%s%c", i ? "" : "/",
               transposes[draw_below(random, (int)strlen(transposes))]);
    for (int i = 0; i < COUNT(choices); i++)
        if (takes(r, choices[i][0]) && one_in(random, 2))
            append(&name, "/%s", choices[i][1]);
    if (type > ANYBLAS_C64 && takes(r, "to") && one_in(random, 4))
        append(&name, "/to-s");
    if (aligned)
        return name;
    if (takes(r, "incx") && one_in(random, 4))
        append(&name, "/incx%d", 2 + draw_below(random, 3));
    if (takes(r, "incy") && one_in(random, 4))
        append(&name, "/incy%d", 2 + draw_below(random, 3));
    if (takes(r, "ld") && one_in(random, 2))
        append(&name, "/pad%d", 1 + draw_below(random, ALIGNMENT - 1));
    if (one_in(random, 2))
        append(&name, "/offset%d", 1 + draw_below(random, ALIGNMENT - 1));
    return name;
}

/* A band matrix is square, since the far rows or columns of another are empty. */
static line draw_shape(uint64_t *random, const routine *r, bool aligned)
{
    const bool has_matrix = takes(r, "ld") || r->scheme == PACKED;
    line shape = {""};
    int size = 0;

    for (size_t i = 0; i < strlen(r->shape); i += 2) {
        if (!i || r->scheme != BANDED || r->shape[i] != 'N')
            size = draw_log_uniform(random, has_matrix ? MATRIX_BITS : VECTOR_BITS);
        if (aligned && size > ALIGNMENT)
            size -= size % ALIGNMENT;
        append(&shape, "%s%d", i ? "x" : "", size);
    }
    return shape;
}

static int64_t model_ns(const problem *p)
{
    const operand *c = &p->operands[C];
    const bool halved = has_triangle(p) || (c->structure != GENERAL && p->operation != SYR2K);
    const int64_t flops =
        c->rows * c->cols * p->batch * p->terms * (halved ? 1 : 2) * (is_complex(p->type) ? 4 : 1);
    const int64_t computing = flops / (is_half(p) ? HALF_FLOPS_PER_NS : FLOPS_PER_NS);
    const int64_t moving = (int64_t)bytes_moved(p) / BYTES_PER_NS;
    const int64_t row_ns = p->routine->scheme == BANDED ? NS_PER_BAND_ROW : NS_PER_ROW;

    return (computing > moving ? computing : moving) +
           (is_solve(p) ? p->operands[A].rows * row_ns : 0);
}

static bool is_in_bounds(const problem *p)
{
    return p->below < p->n && p->above < p->n &&
           operand_bytes(p, A) + operand_bytes(p, B) + operand_bytes(p, C) <= MOST_BYTES &&
           model_ns(p) >= LEAST_NS && model_ns(p) <= MOST_NS;
}

/* Returns false if cuBLAS has no such case. The variants come first and only the sizes are drawn
 * again, so that the bounds favour no type or variant. */
static bool draw_case(uint64_t *random, const routine *r, line *name, line *shape)
{
    const bool aligned = one_in(random, 2), batched = takes(r, "batch") && one_in(random, 4);
    const line stem = draw_name(random, r, aligned);
    problem p;

    do {
        *name = stem;
        if (batched)
            append(name, "/batch%d", draw_log_uniform(random, MATRIX_BITS));
        *shape = draw_shape(random, r, aligned);
    } while (!read_problem(&p, name->text, shape->text) || !is_in_bounds(&p));
    return cublas_has(&p);
}

bench_case *draw_survey(uint64_t seed, int64_t count, const char *peer)
{
    bench_case *cases = allocate(count + 1, sizeof(bench_case) + 2 * sizeof(line));
    line *lines = (line *)(cases + count + 1);
    uint64_t random = seed;

    for (int64_t i = 0; i < count; i++, lines += 2) {
        const routine *r = draw_routine(&random);
        while (!draw_case(&random, r, &lines[0], &lines[1]))
            continue;
        cases[i] = (bench_case){"survey", lines[0].text, lines[1].text, peer, NAN};
    }
    return cases;
}
