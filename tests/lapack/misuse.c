/* Bad input to a factorization gets a status and a sentence, and nothing is written. */
#include "tests/support/backends.h"
#include "tests/support/job.h"

#include <anyblas_lapack.h>

static anyblas_context *ctx;
static struct {
    float a[32], b[32];
    double doubles[16];
    float complex pairs[16];
    int64_t pivots[8], info[2];
} memory, before;

#define HOST(array) anyblas_host(memory.array, COUNT(memory.array))
#define READ_ONLY(array, type) anyblas_host_const(memory.array, type, COUNT(memory.array))
#define SQUARE(storage) anyblas_col_major(storage, 4, 4)
#define FOUR(storage) anyblas_strided(storage, 4, 1)

static anyblas_matrix a, lower, symmetric, b;
static anyblas_vector pivots;
static anyblas_storage info;

static void types(void)
{
    const anyblas_status type = ANYBLAS_ERROR_TYPE;

    refused(anyblas_getrf(ctx, a, FOUR(HOST(b)), info), type,
            "getrf: pivots is F32, but must be I64");
    refused(anyblas_getrs(ctx, a, FOUR(HOST(doubles)), b), type,
            "getrs: pivots is F64, but must be I64");
    refused(anyblas_potrf(ctx, symmetric, HOST(b)), type, "potrf: info is F32, but must be I64");
    refused(anyblas_getrf(ctx, SQUARE(anyblas_host_typed(memory.a, ANYBLAS_F16, 16)), pivots, info),
            type, "getrf: a is F16, but must be F32, F64, C32 or C64");
    refused(anyblas_gesv(ctx, a, pivots, SQUARE(HOST(doubles)), info), type,
            "gesv: a is F32, but b is F64: anyblas_convert changes a type");
}

static void sizes(void)
{
    const anyblas_status shape = ANYBLAS_ERROR_SHAPE;
    const anyblas_matrix tall = anyblas_col_major(HOST(a), 5, 4),
                         short_b = anyblas_col_major(HOST(b), 3, 4);

    refused(anyblas_getrf(ctx, tall, anyblas_strided(HOST(pivots), 5, 1), info), shape,
            "getrf: pivots has 5 elements, but a is 5x4 and takes 4");
    refused(anyblas_getri(ctx, a, anyblas_strided(HOST(pivots), 3, 1), info), shape,
            "getri: pivots has 3 elements, but lu is 4x4 and takes 4");
    refused(anyblas_gesv(ctx, tall, pivots, b, info), shape, "gesv: a is 5x4, but must be square");
    refused(anyblas_getrs(ctx, tall, pivots, b), shape, "getrs: lu is 5x4, but must be square");
    refused(anyblas_getri(ctx, tall, pivots, info), shape, "getri: lu is 5x4, but must be square");
    refused(anyblas_trtri(ctx, anyblas_upper(tall), info), shape,
            "trtri: a must be square, and anyblas_lower or anyblas_upper");
    refused(anyblas_getrs_transposed(ctx, a, pivots, short_b), shape,
            "getrs_transposed: lu is 4x4, but b has 3 rows");
    refused(anyblas_potrs(ctx, lower, short_b), shape, "potrs: factor is 4x4, but b has 3 rows");
    refused(anyblas_trtri(ctx, lower, anyblas_slice(info, 0, 0)), ANYBLAS_ERROR_BOUNDS,
            "trtri: info's storage holds 0 elements, but n=1 with inc=1 needs 1");
}

static void structures(void)
{
    const anyblas_status shape = ANYBLAS_ERROR_SHAPE;

    refused(anyblas_getrf(ctx, lower, pivots, info), shape,
            "getrf: a must be a general matrix, with no triangle or band");
    refused(anyblas_getrs(ctx, anyblas_banded(a, 1, 1), pivots, b), shape,
            "getrs: lu must be a general matrix, with no triangle or band");
    refused(anyblas_trtrs(ctx, lower, anyblas_upper(b), info), shape,
            "trtrs: b must be a general matrix, with no triangle or band");
    refused(anyblas_potrf(ctx, lower, info), shape, "potrf: a must be anyblas_hermitian");
    refused(anyblas_posv(ctx, a, b, info), shape, "posv: a must be anyblas_hermitian");
    refused(anyblas_potrf(ctx, anyblas_symmetric(anyblas_lower(SQUARE(HOST(pairs)))), info), shape,
            "potrf: a must be anyblas_hermitian");
    refused(anyblas_potrs(ctx, symmetric, b), shape,
            "potrs: factor must be square, and anyblas_lower or anyblas_upper");
    refused(anyblas_potri(ctx, a, info), shape,
            "potri: factor must be square, and anyblas_lower or anyblas_upper");
    refused(anyblas_potrs(ctx, anyblas_unit_diagonal(lower), b), shape,
            "potrs: factor cannot have a unit diagonal");
    refused(anyblas_potri(ctx, anyblas_unit_diagonal(lower), info), shape,
            "potri: factor cannot have a unit diagonal");
    refused(anyblas_potrf(ctx, anyblas_packed(symmetric), info), shape,
            "potrf: a must be in full storage: anyblas_copy expands it");
    refused(anyblas_trtrs(ctx, anyblas_banded(lower, 1, 0), b, info), shape,
            "trtrs: a must be in full storage: anyblas_copy expands it");
}

static void outputs(void)
{
    const anyblas_status argument = ANYBLAS_ERROR_ARGUMENT;
    const anyblas_matrix fixed = SQUARE(READ_ONLY(a, ANYBLAS_F32));

    refused(anyblas_gesv(ctx, fixed, pivots, b, info), argument,
            "gesv: a is an output, but its storage is read-only");
    refused(anyblas_getri(ctx, fixed, pivots, info), argument,
            "getri: lu is an output, but its storage is read-only");
    refused(anyblas_potrs(ctx, lower, SQUARE(READ_ONLY(b, ANYBLAS_F32))), argument,
            "potrs: b is an output, but its storage is read-only");
    refused(anyblas_getrf(ctx, a, FOUR(READ_ONLY(pivots, ANYBLAS_I64)), info), argument,
            "getrf: pivots is an output, but its storage is read-only");
    refused(anyblas_trtrs(ctx, lower, b, READ_ONLY(info, ANYBLAS_I64)), argument,
            "trtrs: info is an output, but its storage is read-only");
    refused(anyblas_getrf(ctx, a, anyblas_strided(HOST(pivots), 4, 0), info), argument,
            "getrf: pivots is an output, so it cannot have inc=0");
    refused(anyblas_getrf(ctx, anyblas_conjugated(SQUARE(HOST(pairs))), pivots, info), argument,
            "getrf: a is an output, so it cannot be conjugated: conjugate the inputs");
}

static void overlaps(void)
{
    const anyblas_status overlap = ANYBLAS_ERROR_OVERLAP;
    const anyblas_matrix doubles = SQUARE(HOST(doubles));
    const anyblas_storage inside = anyblas_host_typed(memory.doubles + 4, ANYBLAS_I64, 4);

    refused(anyblas_getrs(ctx, a, pivots, a), overlap,
            "getrs: b is an output, but shares elements with lu");
    refused(anyblas_posv(ctx, symmetric, SQUARE(anyblas_slice(HOST(a), 15, 16)), info), overlap,
            "posv: b is an output, but shares elements with a");
    refused(anyblas_getrf(ctx, doubles, FOUR(inside), info), overlap,
            "getrf: pivots is an output, but shares elements with a");
    refused(anyblas_getri(ctx, doubles, FOUR(inside), info), overlap,
            "getri: lu is an output, but shares elements with pivots");
    refused(anyblas_getrf(ctx, doubles, pivots, inside), overlap,
            "getrf: info is an output, but shares elements with a");
    refused(anyblas_gesv(ctx, a, pivots, b, anyblas_slice(HOST(pivots), 3, 1)), overlap,
            "gesv: info is an output, but shares elements with pivots");
}

static void batches(void)
{
    const anyblas_status shape = ANYBLAS_ERROR_SHAPE;
    const anyblas_matrix two_a = anyblas_batch(a, 2, 16), two_b = anyblas_batch(b, 2, 16);
    const anyblas_vector two_pivots = anyblas_batch(pivots, 2, 4);

    refused(anyblas_getrf(ctx, two_a, pivots, info), shape,
            "getrf: pivots is a batch of 1, but a of 2");
    refused(anyblas_getrs(ctx, a, two_pivots, two_b), shape,
            "getrs: pivots is a batch of 2, but lu of 1");
    refused(anyblas_getrs(ctx, two_a, two_pivots, b), shape,
            "getrs: lu is a batch of 2, but b of 1");
    refused(anyblas_gesv(ctx, a, pivots, two_b, info), shape,
            "gesv: a is a batch of 1, but b of 2");
    refused(anyblas_trtrs(ctx, lower, two_b, anyblas_slice(info, 0, 1)), ANYBLAS_ERROR_BOUNDS,
            "trtrs: info has 1 elements, but the batch has 2 members");
    refused(anyblas_getrf(ctx, anyblas_batch(a, 2, 4), two_pivots, info), ANYBLAS_ERROR_OVERLAP,
            "getrf: a is an output, but its members overlap with stride=4");
    refused(anyblas_getrf(ctx, two_a, anyblas_batch(pivots, 2, 3), info), ANYBLAS_ERROR_OVERLAP,
            "getrf: pivots is an output, but its members overlap with stride=3");
}

static void reflectors(void)
{
    const anyblas_status shape = ANYBLAS_ERROR_SHAPE;
    const anyblas_matrix wide_a = anyblas_col_major(HOST(a), 4, 5);
    const anyblas_vector tau = FOUR(anyblas_slice(HOST(b), 16, 16));

    refused(anyblas_geqrf(ctx, a, anyblas_strided(HOST(b), 3, 1)), shape,
            "geqrf: tau has 3 elements, but a is 4x4 and takes 4");
    refused(anyblas_geqrf(ctx, a, FOUR(HOST(doubles))), ANYBLAS_ERROR_TYPE,
            "geqrf: a is F32, but tau is F64: anyblas_convert changes a type");
    refused(anyblas_geqrf(ctx, lower, tau), shape,
            "geqrf: a must be a general matrix, with no triangle or band");
    refused(anyblas_geqrf(ctx, a, FOUR(HOST(a))), ANYBLAS_ERROR_OVERLAP,
            "geqrf: tau is an output, but shares elements with a");
    refused(anyblas_geqrf(ctx, anyblas_batch(a, 2, 16), tau), shape,
            "geqrf: tau is a batch of 1, but a of 2");
    refused(anyblas_orgqr(ctx, wide_a, tau), shape, "orgqr: qr is 4x5, but q has only 4 columns");
    refused(anyblas_orgqr(ctx, a, anyblas_strided(HOST(b), 5, 1)), shape,
            "orgqr: tau has 5 elements, but qr is 4x4 and takes at most 4");
    refused(anyblas_ormqr(ctx, a, tau, anyblas_col_major(HOST(b), 3, 4)), shape,
            "ormqr: qr is 4x4, but c has 3 rows");
    refused(anyblas_ormqr_adjoint(ctx, a, tau, a), ANYBLAS_ERROR_OVERLAP,
            "ormqr_adjoint: c is an output, but shares elements with qr");
    refused(anyblas_gels(ctx, wide_a, b, info), shape,
            "gels: b has 4 rows, but a is 4x5 and takes 5");
    refused(anyblas_gels(ctx, a, b, HOST(doubles)), ANYBLAS_ERROR_TYPE,
            "gels: info is F64, but must be I64");
}

static void spectra(void)
{
    const anyblas_status shape = ANYBLAS_ERROR_SHAPE, overlap = ANYBLAS_ERROR_OVERLAP;
    const anyblas_matrix tall = anyblas_col_major(HOST(a), 5, 4), pairs = SQUARE(HOST(pairs)),
                         shifted = SQUARE(anyblas_slice(HOST(a), 1, 16));
    const anyblas_vector values = FOUR(anyblas_slice(HOST(b), 16, 16));

    refused(anyblas_syev(ctx, a, values, NULL, info), shape, "syev: a must be anyblas_hermitian");
    refused(anyblas_syev(ctx, symmetric, values, &lower, info), shape,
            "syev: vectors must be a general matrix, with no triangle or band");
    refused(anyblas_syev(ctx, symmetric, values, &tall, info), shape,
            "syev: vectors is 5x4, but must be 4x4");
    refused(anyblas_syev(ctx, symmetric, values, &shifted, info), overlap,
            "syev: vectors is an output, but shares elements with a");
    refused(anyblas_syev(ctx, anyblas_batch(symmetric, 2, 16), values, NULL, info), shape,
            "syev: a cannot be a batch");
    refused(anyblas_gesvd(ctx, pairs, FOUR(HOST(doubles)), NULL, NULL, info), ANYBLAS_ERROR_TYPE,
            "gesvd: values is F64, but must be F32, since a is C32");
    refused(anyblas_gesvd(ctx, tall, anyblas_strided(HOST(b), 5, 1), NULL, NULL, info), shape,
            "gesvd: values has 5 elements, but a is 5x4 and takes 4");
    refused(anyblas_gesvd(ctx, tall, values, &b, NULL, info), shape,
            "gesvd: u is 4x4, but must be 5x4 or 5x5");
    refused(anyblas_gesvd(ctx, a, values, &a, &a, info), overlap,
            "gesvd: vh is an output, but shares elements with u");
    refused(anyblas_gelsd(ctx, a, b, NAN, values, info), ANYBLAS_ERROR_ARGUMENT,
            "gelsd: rcond is nan, but must be at least 0");
    refused(anyblas_gelsd(ctx, a, a, 0, values, info), overlap,
            "gelsd: b is an output, but shares elements with a");
}

/* Every second one is a pivot of LAPACK's, which counts from 1. */
static const int64_t bad_pivots[] = {0, 1, 1, 2, -1, 3, 3, 4};

static void pivots_out_of_range(anyblas_storage bad)
{
    const anyblas_status bounds = ANYBLAS_ERROR_BOUNDS;

    refused(anyblas_getrs(ctx, a, anyblas_strided(anyblas_slice(bad, 1, 7), 4, 2), b), bounds,
            "getrs: pivots[3] is 4, but lu's rows are 0 to 3");
    refused(anyblas_getrs_transposed(ctx, a, anyblas_strided(bad, 4, 2), b), bounds,
            "getrs_transposed: pivots[2] is -1, but lu's rows are 0 to 3");
    refused(anyblas_getri(ctx, a, anyblas_strided(bad, 4, -2), info), bounds,
            "getri: pivots[1] is -1, but lu's rows are 0 to 3");
    refused(anyblas_getri(ctx, anyblas_batch(a, 2, 16), anyblas_batch(FOUR(bad), 2, 4), info),
            bounds, "getri: pivots[0] is -1 in one member, but lu's rows are 0 to 3");
}

/* The pivots of getrf are trusted, but not their neighbours, nor what later takes their place. */
static void pivots_in_a_buffer(void)
{
    const anyblas_storage bad = anyblas_host(bad_pivots, COUNT(bad_pivots));
    float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    int64_t result;
    anyblas_storage buffer;

    need(anyblas_alloc(ctx, ANYBLAS_I64, bad.length, &buffer));
    need(anyblas_copy(ctx, bad, buffer));
    pivots_out_of_range(buffer);
    need(anyblas_getrf(ctx, SQUARE(anyblas_host(identity, 16)), FOUR(buffer),
                       anyblas_host(&result, 1)));
    refused(anyblas_getrs(ctx, a, FOUR(anyblas_slice(buffer, 1, 4)), b), ANYBLAS_ERROR_BOUNDS,
            "getrs: pivots[3] is -1, but lu's rows are 0 to 3");
    need(anyblas_copy(ctx, anyblas_slice(bad, 7, 1), anyblas_slice(buffer, 1, 1)));
    refused(anyblas_getrs(ctx, a, FOUR(buffer), b), ANYBLAS_ERROR_BOUNDS,
            "getrs: pivots[1] is 4, but lu's rows are 0 to 3");
    anyblas_free(&buffer);
}

/* The valid arguments are such that any call that ran would change them. */
static void run(anyblas_context *backend)
{
    uint64_t random = 1;

    ctx = backend;
    for (int i = 0; i < COUNT(memory.a); i++) {
        memory.a[i] = (float)random_real(&random), memory.b[i] = (float)random_real(&random);
        memory.doubles[i / 2] = memory.a[i], memory.pairs[i / 2] = memory.b[i];
        memory.pivots[i / 4] = i / 4 % 2, memory.info[i / 16] = -1;
    }
    before = memory;
    a = SQUARE(HOST(a)), b = SQUARE(HOST(b)), pivots = FOUR(HOST(pivots)), info = HOST(info);
    lower = anyblas_lower(a), symmetric = anyblas_symmetric(lower);
    types();
    sizes();
    structures();
    outputs();
    overlaps();
    batches();
    reflectors();
    spectra();
    pivots_out_of_range(anyblas_host(bad_pivots, COUNT(bad_pivots)));
    pivots_in_a_buffer();
    ok(same_bits(&memory, &before, sizeof memory), "nothing was written");
}

int main(void)
{
    on_both_backends(run);
    return done();
}
