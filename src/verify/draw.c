/* The parts from which routines draw their trials. */
#include "verify/trial.h"

/* A batch whose operands have few elements may have enough members to fill several groups. */
enum { SMALL_MEMBERS = 200, MANY_MEMBERS = 150 };

const char *operand_name(int operand)
{
    static const char *const names[OPERANDS] = {"a", "b", "c", "pivots", "info"};
    return names[operand];
}

int each(trial *t, int choices)
{
    const int choice = (int)(t->serial / t->combinations % choices);
    t->combinations *= choices;
    return choice;
}

int any(trial *t, int choices)
{
    return (int)(next_random(&t->random) % (uint64_t)choices);
}

/* Every factor is exact in float, and keeps sums of integers exact. */
anyblas_scalar draw_factor(trial *t)
{
    static const double parts[] = {1, -1, 0.5, -1.5, 2, 1, 0};
    const double re = parts[any(t, COUNT(parts) - t->large)];
    return is_complex(t->type) && any(t, 2) ? re + parts[any(t, COUNT(parts))] * I : re;
}

void draw_factors(trial *t)
{
    t->alpha = draw_factor(t);
    t->beta = any(t, 3) ? draw_factor(t) : 0;
}

static form draw_form(trial *t, int64_t rows, int64_t cols, bool input)
{
    form f = {.type = t->type, .rows = rows, .cols = cols, .count = 1};

    f.conjugated = input && is_complex(t->type) && each(t, 2);
    f.on_device = any(t, 3);
    f.offset = any(t, 2) ? any(t, 4) : 0;
    return f;
}

form draw_vector(trial *t, int64_t n, bool input)
{
    static const int increments[] = {1, -1, 2, -3, 0};
    form f = draw_form(t, n, 1, input);

    f.vector = true;
    f.inc = increments[each(t, COUNT(increments) - !input)];
    return f;
}

form draw_matrix(trial *t, int64_t rows, int64_t cols, bool input)
{
    form f = draw_form(t, rows, cols, input);

    f.row_major = each(t, 2);
    f.ld_gap = any(t, 2) ? any(t, 6) : 0;
    if (t->aligned)
        f.on_device = true, f.offset = 0, f.ld_gap = -(f.row_major ? cols : rows) & 7;
    return f;
}

void draw_structure(trial *t, form *f)
{
    const bool square = f->rows == f->cols;

    f->part = (part)any(t, 3);
    f->scheme = (scheme)any(t, square && f->part != WHOLE ? 3 : 2);
    if (f->part != WHOLE)
        f->symmetry = (symmetry)any(t, square ? 4 : 2);
    if (f->scheme == BANDED) {
        f->below = any(t, 2) ? any(t, 4) : any(t, 70);
        f->above = any(t, 2) ? any(t, 4) : any(t, 70);
    }
}

void share_c(trial *t, int operand)
{
    const bool conjugated = t->forms[operand].conjugated;

    t->forms[C].unread = t->forms[C].unread && t->forms[operand].unread;
    t->forms[operand] = t->forms[C];
    t->forms[operand].conjugated = conjugated;
    t->shares_c[operand] = true;
}

void add_term(expectation *sum, wide factor, wide x)
{
    if (factor == 0)
        return;
    sum->value += make_wide(creall(factor) * creall(x) - cimagl(factor) * cimagl(x),
                            creall(factor) * cimagl(x) + cimagl(factor) * creall(x));
    sum->magnitude += size_of(factor) * size_of(x);
    sum->roundings++;
}

expectation inner_product(wide factor, const test_operand *a, const test_operand *b, int64_t i,
                          int64_t j, int64_t k)
{
    expectation sum = {0};

    for (int64_t e = 0; factor != 0 && e < a->form.cols; e++)
        add_term(&sum, value_of(a, i, e, k), value_of(b, e, j, k));
    return sum;
}

int64_t draw_count(trial *t, int64_t elements)
{
    const int most = elements < SMALL_MEMBERS && !any(t, 4) ? MANY_MEMBERS : 3;

    return t->large || (!t->batched && any(t, 4)) ? 1 : 2 + any(t, most);
}

void draw_spacing(trial *t, form *f)
{
    f->batch_gap = any(t, 2) ? any(t, 4) * (t->aligned ? 8 : 1) : 0;
    f->interleaved = f->vector && f->inc && f->count > 1 && !any(t, 3);
    if (f->interleaved)
        f->inc *= f->count;
}

void draw_batch(trial *t)
{
    int64_t elements = 0;

    for (const form *f = t->forms; f <= &t->forms[C]; f++)
        elements += f->rows * f->cols;
    const int64_t count = draw_count(t, elements);
    for (form *f = t->forms; f <= &t->forms[C]; f++) {
        f->count = f == &t->forms[C] || any(t, 3) ? count : 1;
        draw_spacing(t, f);
    }
}

void draw_triangle(trial *t, form *f, symmetry kind)
{
    f->part = each(t, 2) ? LOWER : UPPER;
    f->symmetry = kind == UNIT && each(t, 2) ? PLAIN : kind;
}

expectation add_scaled(expectation sum, wide factor, expectation product)
{
    if (factor != 0) {
        sum.value += factor * product.value;
        sum.magnitude += size_of(factor) * product.magnitude;
        sum.roundings += product.roundings + 1;
    }
    return sum;
}

expectation scaled_sum(wide alpha, expectation product, wide beta, wide old)
{
    expectation sum = {0};

    add_term(&sum, beta, old);
    return add_scaled(sum, alpha, product);
}

trial fresh_trial(anyblas_type type, int64_t serial)
{
    trial t = {.type = type, .serial = serial, .combinations = 1};

    t.random = (uint64_t)serial << 8 | type;
    t.integers = !any(&t, 4);
    t.strict = !any(&t, 5);
    t.aligned = !any(&t, 3);
    return t;
}

void choose_deep(trial *t, int64_t i, int64_t units)
{
    const int side = (int)sqrt((double)units) * (is_complex(t->type) ? 96 : 192);

    t->integers = true, t->large = i % 3, t->aligned = i % 4, t->strict = false;
    t->batched = !t->large;
    t->m = t->large ? side / 4 + any(t, side) : side / 4 + any(t, 9);
    t->n = t->large ? side / 4 + any(t, side) : side / 4 + any(t, 9);
    t->k = DEEP + any(t, 2 * DEEP);
}

const routine *routine_at(int index)
{
    static const routine *const lists[] = {vector_routines,        matrix_routines,
                                           level2_routines,        level3_routines,
                                           factorization_routines, orthogonal_routines};

    for (int i = 0; i < COUNT(lists); i++)
        for (const routine *r = lists[i]; r->name; r++)
            if (!index--)
                return r;
    return NULL;
}
