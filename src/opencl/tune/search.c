/* The search for tile sizes, by hill climbing. For each type and role it times the built-in
 * variants; then it tries the neighbours of the fastest tile so far that still has some untried,
 * until its time is up. */
#include "opencl/tune/search.h"

#include "base/log.h"
#include "opencl/runtime/program.h"
#include "opencl/tune/probe.h"

#include <math.h>

enum { MOST_TRIED = 256, THIN_COLS = 16 };

/* A smaller gain may be noise. */
#define LEAST_GAIN 1.03

/* The powers of two by which a neighbour differs, either way: in the tile's rows, columns and
 * depth, and the item's rows and columns. */
static const int moves[][5] = {{0, 0, 0, 1, 0}, {0, 0, 0, 0, 1}, {1, 0, 0, 1, 0},
                               {0, 1, 0, 0, 1}, {0, 0, 1, 0, 0}, {1, 0, 0, 0, 0},
                               {0, 1, 0, 0, 0}, {1, 1, 0, 0, 0}, {0, 0, 0, 1, -1}};

typedef struct {
    ab_tuned tiles;
    double flops;  /* 0 if it failed */
    int next_move; /* twice the row of `moves`, plus one to go backwards */
} candidate;

typedef struct {
    ab_exec *exec;
    FILE *progress;
    double start;
    int64_t order; /* of a large product on this device, or 0 until one has run */
    candidate tried[MOST_TRIED];
    int count;
} search;

static ab_tuned moved(ab_tuned t, int move)
{
    int *const sizes[] = {&t.tile_rows, &t.tile_cols, &t.tile_depth, &t.item_rows, &t.item_cols};

    for (int i = 0; i < AB_COUNT(sizes); i++)
        *sizes[i] = (int)ldexp(*sizes[i], move % 2 ? -moves[move / 2][i] : moves[move / 2][i]);
    return t;
}

static bool was_tried(const search *s, const ab_tuned *t)
{
    for (const candidate *c = s->tried; c < s->tried + s->count; c++)
        if (c->tiles.tile_rows == t->tile_rows && c->tiles.tile_cols == t->tile_cols &&
            c->tiles.tile_depth == t->tile_depth && c->tiles.item_rows == t->item_rows &&
            c->tiles.item_cols == t->item_cols)
            return true;
    return false;
}

/* Makes these tiles the device's only usable variant, if it can run them. Built kernels are cached
 * by their variant's address, so they must be dropped. */
static bool isolate(ab_exec *exec, const ab_tuned *t)
{
    ab_list_variants(exec->device->variants, exec->profile);
    const int first = exec->device->variants->count;
    if (ab_add_tuned(exec->device->variants, exec->profile, t, 0))
        return false;
    ab_isolate_variant(exec->device->variants, first);
    ab_drop_kernels(exec->device);
    return true;
}

/* A small product has four tiles of 32x32 for each compute unit. */
static anyblas_status time_role(search *s, const ab_tuned *t, double *flops)
{
    const int64_t small = 64 * (int64_t)ceil(sqrt(s->exec->profile->units));

    if (t->role == AB_SMALL)
        return ab_time_gemm(s->exec, t->type, small, small, small, flops);
    if (!s->order) {
        AB_TRY(ab_time_large_gemm(s->exec, t->type, &s->order, flops));
        if (t->role == AB_LARGE)
            return ANYBLAS_OK;
    }
    if (t->role == AB_THIN)
        return ab_time_gemm(s->exec, t->type, 2 * s->order, THIN_COLS, s->order, flops);
    return ab_time_gemm(s->exec, t->type, s->order, s->order, s->order, flops);
}

static void try_tiles(search *s, const ab_tuned *t)
{
    candidate c = {*t, 0, 0};

    if (was_tried(s, t) || !isolate(s->exec, t))
        return;
    const anyblas_status status = time_role(s, t, &c.flops);
    c.flops = status ? 0 : c.flops;
    s->tried[s->count++] = c;
    if (!s->progress)
        return;
    fprintf(s->progress, "%4.0f s  ", ab_seconds() - s->start);
    ab_print_tuned(s->progress, t);
    if (c.flops > 0)
        fprintf(s->progress, ": %.1f GFLOP/s\n", c.flops / 1e9);
    else
        fprintf(s->progress, ": rejected: %s\n", anyblas_last_error());
    fflush(s->progress);
}

/* The fastest that works, or NULL. */
static candidate *fastest(search *s, bool with_moves_left)
{
    candidate *best = NULL;

    for (candidate *c = s->tried; c < s->tried + s->count; c++)
        if (c->flops > (best ? best->flops : 0) &&
            (!with_moves_left || c->next_move < 2 * AB_COUNT(moves)))
            best = c;
    return best;
}

/* On a device too small for the role's variants, the search starts from a smaller packed one. */
static void try_built_in(search *s, anyblas_type type, ab_tile_role role)
{
    ab_variants all;

    ab_list_variants(&all, s->exec->profile);
    s->count = 0;
    for (const ab_gemm_variant *v = all.list; v < all.list + all.count; v++)
        if (v->type == type && v->tile_rows >= v->tile_cols &&
            (v->role == role || (role == AB_LARGE && v->engine == &ab_plain_engine && !s->count)))
            try_tiles(s, &(ab_tuned){type, role, v->tile_rows, v->tile_cols, v->tile_depth,
                                     v->item_rows, v->item_cols, 100});
}

/* Sets *winner, with a percent of 0 if it is no real gain. Returns false if nothing worked. */
static bool search_role(search *s, anyblas_type type, ab_tile_role role, double deadline,
                        ab_tuned *winner)
{
    try_built_in(s, type, role);
    const candidate *usual = fastest(s, false);
    const double to_beat = usual ? usual->flops : 0;
    for (candidate *c;
         s->count < MOST_TRIED && ab_seconds() < deadline && (c = fastest(s, true));) {
        const ab_tuned next = moved(c->tiles, c->next_move++);
        if (role != AB_THIN || next.tile_cols == THIN_COLS)
            try_tiles(s, &next);
    }
    const candidate *best = fastest(s, false);
    if (!best)
        return false;
    *winner = best->tiles;
    winner->percent = best->flops > LEAST_GAIN * to_beat
                          ? (int)fmin(100 * best->flops / to_beat, AB_MOST_PERCENT)
                          : 0;
    return true;
}

anyblas_status ab_search_tiles(ab_exec *exec, double seconds, FILE *progress,
                               ab_tuning_results *found)
{
    static const double ends[] = {[AB_LARGE] = 0.5, [AB_SMALL] = 0.8, [AB_THIN] = 1};
    const int types = exec->device->facts.fp64 ? 2 : 1;
    const ab_variants before = *exec->device->variants;
    search s = {exec, progress, .start = ab_seconds()};
    bool worked = false;

    for (int i = 0; i < types; i++) {
        s.order = 0;
        for (ab_tile_role role = AB_LARGE; role <= AB_THIN; role++)
            if (search_role(&s, i ? ANYBLAS_F64 : ANYBLAS_F32, role,
                            s.start + seconds * (i + ends[role]) / types,
                            &found->tiles[found->count])) {
                worked = true;
                found->count += found->tiles[found->count].percent > 0;
            }
    }
    ab_drop_kernels(exec->device);
    *exec->device->variants = before;
    return worked
               ? ANYBLAS_OK
               : ab_fail(ANYBLAS_ERROR_DEVICE, "no gemm kernel gives a right result on the device");
}
