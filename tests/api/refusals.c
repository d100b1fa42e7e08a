/* A routine refuses each kind of misuse of each operand, names that operand, and writes nothing.
 * This leaves out the in-place and grouped ones. misuse.c has the exact sentences. */
#include "tests/support/backends.h"
#include "tests/support/tap.h"
#include "verify/harness.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    ZEROED,
    NULL_DATA,
    NEGATIVE_SIZE,
    NO_TYPE,
    TOO_SHORT,
    ABSURD,
    FOREIGN, /* up to here, faults of the view by itself */
    OTHER_TYPE,
    OTHER_SHAPE,
    OVERLAPPING,
    MISUSES
} misuse;

static const char *const misuse_names[] = {
    "zeroed", "null",    "negative",        "of no type",       "too short",
    "absurd", "foreign", "of another type", "of another shape", "overlapping"};

enum { ORDER = 5, ROOM = 1024 };

static anyblas_storage foreign;
static double memory[OPERANDS][ROOM];

static anyblas_storage corrupt_storage(anyblas_storage s, misuse how)
{
    void *data = anyblas_pointer(s);

    switch (how) {
    case NULL_DATA:
        return anyblas_host_typed(NULL, s.type, s.length);
    case NO_TYPE:
        return anyblas_host_typed(data, (anyblas_type)77, s.length);
    case TOO_SHORT:
        return anyblas_slice(s, 0, 0);
    case FOREIGN:
        return foreign;
    case OTHER_TYPE:
        return anyblas_host_typed(data, s.type == ANYBLAS_I64 ? ANYBLAS_F32 : ANYBLAS_I64,
                                  s.length);
    default:
        return s;
    }
}

/* Storage of `type` that starts one element before `other`. */
static anyblas_storage just_before(anyblas_storage other, anyblas_type type)
{
    return anyblas_host_typed((char *)anyblas_pointer(other) - anyblas_type_size(type), type,
                              ROOM / 4);
}

static void corrupt(views *v, const trial *t, const test_operand *s, int i, misuse how)
{
    const anyblas_storage storage = how == OVERLAPPING
                                        ? just_before(v->x[t->steps ? A : C].storage, s->form.type)
                                        : corrupt_storage(v->x[i].storage, how);

    v->x[i].storage = v->a[i].storage = how == ZEROED ? (anyblas_storage){0} : storage;
    if (how == NEGATIVE_SIZE || how == ABSURD || how == OTHER_SHAPE)
        v->x[i].n = v->a[i].rows = v->a[i].cols = how == ABSURD          ? INT64_MAX
                                                  : how == NEGATIVE_SIZE ? -1
                                                                         : ORDER - 1;
    if (how == OTHER_SHAPE && t->steps && s->form.vector && s->form.type != ANYBLAS_I64)
        v->x[i].n = ORDER + 1; /* a shorter tau only means fewer reflectors */
    if (s->form.rows == 1 && (how == NEGATIVE_SIZE || how == ABSURD))
        v->x[i].storage.length = v->x[i].n;
}

/* info has no shape. tests/lapack/misuse.c has the overlaps of the pivots and info. */
static bool applies_to_factorization(const trial *t, int i, misuse how)
{
    if (how == OTHER_SHAPE)
        return i != INFO && (t->forms[B].type || t->forms[PIVOTS].type);
    return how != OVERLAPPING || i == B;
}

/* A reduction's result has no shape, and a lone operand nothing to differ from. */
static bool applies(const trial *t, int i, misuse how)
{
    const int others = (t->forms[A].type > 0) + (t->forms[B].type > 0);
    const bool reduces = t->forms[C].rows == 1;

    if (t->steps)
        return applies_to_factorization(t, i, how);
    if (how == OTHER_SHAPE)
        return reduces ? others == 2 && i != C : others > 0;
    return how == OTHER_TYPE ? others > 0 : how != OVERLAPPING || i != C;
}

static bool has_word(const char *sentence, const char *word)
{
    const size_t length = strlen(word);

    for (const char *at = sentence; (at = strstr(at + 1, word));)
        if (at[-1] == ' ' && strchr(" ',:;", at[length]))
            return true;
    return false;
}

/* The first trial with plain operands that lie apart, all of which are read. */
static trial plain_trial(const routine *r)
{
    for (int64_t serial = 0;; serial++) {
        trial t = fresh_trial(ANYBLAS_F32, serial);
        bool plain = true;
        t.m = t.n = t.k = ORDER;
        r->draw(&t);
        for (int i = A; i < OPERANDS; i++)
            plain &= !t.forms[i].type ||
                     (t.forms[i].count == 1 && !t.forms[i].scheme && !t.forms[i].ld_gap &&
                      !t.shares_c[i] && (!t.forms[i].vector || t.forms[i].inc == 1));
        if (plain)
            return t;
    }
}

static bool refuses(anyblas_context *ctx, const routine *r, const trial *t,
                    const test_operand s[OPERANDS], char names[OPERANDS][16])
{
    static double before[OPERANDS][ROOM];
    views sound = {0};

    memcpy(before, memory, sizeof memory);
    for (int i = A; i < OPERANDS; i++) {
        const anyblas_storage storage = anyblas_host_typed(memory[i], s[i].form.type, ROOM / 2);
        sound.x[i] = vector_view(&s[i], storage), sound.a[i] = matrix_view(&s[i], storage);
    }
    for (int e = 0; e < OPERANDS * MISUSES; e++) {
        const int i = e / MISUSES;
        const misuse how = (misuse)(e % MISUSES);
        views v = sound;
        if (!t->forms[i].type || !applies(t, i, how))
            continue;
        corrupt(&v, t, &s[i], i, how);
        const anyblas_status status = r->call(ctx, t, &v);
        const char *sentence = anyblas_last_error();
        if (how == ZEROED)
            sscanf(sentence, "%*s %15[a-z]", names[i]);
        if (!status || !has_word(sentence, names[i]) ||
            memcmp((char *)before, (char *)memory, sizeof memory) != 0) {
            note("operand %d (%s), %s: %s", i, names[i], misuse_names[how],
                 status ? sentence : "accepted");
            return false;
        }
    }
    return r->call(NULL, t, &sound) == ANYBLAS_ERROR_ARGUMENT &&
           r->call(ctx, t, &sound) == ANYBLAS_OK;
}

static bool are_distinct(char names[OPERANDS][16])
{
    for (int i = A; i < OPERANDS; i++)
        for (int j = A; j < i; j++)
            if (!strcmp(names[i], names[j]))
                return false;
    return true;
}

static void run(anyblas_context *ctx)
{
    uint64_t random = 1;
    const routine *r;

    for (int index = 0; (r = routine_at(index)); index++) {
        /* A group has gemm's checks, and its trials exchange the operands of some products. */
        if (strstr(r->name, "in-place") || strstr(r->name, "grouped"))
            continue;
        const trial t = plain_trial(r);
        char names[OPERANDS][16] = {"1", "2", "3", "4", "5"};
        test_operand s[OPERANDS] = {0};
        for (int i = A; i < OPERANDS; i++) {
            if (t.forms[i].type)
                s[i] = make_test_operand(&t.forms[i], false, &random);
            for (int e = 0; e < ROOM; e++)
                memory[i][e] = i == PIVOTS ? 0 : 1 + random_real(&random) / 4;
        }
        ok(refuses(ctx, r, &t, s, names) && are_distinct(names), "%s", r->name);
        for (int i = A; i < OPERANDS; i++)
            free(s[i].image);
    }
}

int main(void)
{
    anyblas_context *other;

    need(anyblas_open(&other, "cpu"));
    need(anyblas_alloc(other, ANYBLAS_F32, ROOM, &foreign));
    on_both_backends(run);
    anyblas_free(&foreign), anyblas_close(other);
    return done();
}
