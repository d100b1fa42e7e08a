/* An operand under test: its memory, with guards, and a model of it that owes nothing to the
 * library's addressing. */
#ifndef VERIFY_TEST_OPERAND_H
#define VERIFY_TEST_OPERAND_H

#include "tool/number.h"

typedef enum { WHOLE, LOWER, UPPER } part;
typedef enum { FULL, BANDED, PACKED } scheme;
typedef enum { PLAIN, UNIT, SYMMETRIC, HERMITIAN } symmetry;

/* An operand's type, shape, layout and placement. A form with no type stands for an operand that
 * the routine does not have. */
typedef struct {
    anyblas_type type;
    int64_t rows, cols, count; /* a vector is one column */
    bool vector, row_major, conjugated, on_device;
    bool pinned;           /* if it is not on the device, and the harness keeps its memory */
    bool interleaved;      /* a batch of vectors that start one element apart */
    bool unread;           /* filled with NaN */
    bool well_conditioned; /* a triangle or a divisor whose inverse does not overflow */
    part part;
    scheme scheme;
    symmetry symmetry;
    int64_t inc, below, above;
    int64_t offset, ld_gap, batch_gap; /* elements beyond the least possible */
} form;

typedef struct {
    form form;
    int64_t ld, stride, length;
    void *image; /* its host copy: NaN (all bits set), except in the elements that may be read */
} test_operand;

static inline size_t bytes_of(const test_operand *s)
{
    return (size_t)s->length * anyblas_type_size(s->form.type);
}

/* Fills an operand with numbers in [-1, 1), or with integers small enough for exact sums. */
test_operand make_test_operand(const form *f, bool integers, uint64_t *random);

/* An operand of form `f` that aliases the image of another. */
test_operand overlay(const form *f, const test_operand *under);

/* Where element (i, j) of member k is in the image, or -1 if it is not stored. */
int64_t place_of(const test_operand *s, int64_t i, int64_t j, int64_t k);

/* The part of the image that a caller must own, from the start of the first member to the end of
 * the last column or row of the last. Sets *first to where it starts, and returns its length. */
int64_t extent_of(const test_operand *s, int64_t *first);

/* The element as the library should read it. */
wide value_of(const test_operand *s, int64_t i, int64_t j, int64_t k);

/* The views of a copy of the image. */
anyblas_vector vector_view(const test_operand *s, anyblas_storage storage);
anyblas_matrix matrix_view(const test_operand *s, anyblas_storage storage);

void describe_form(FILE *stream, const form *f);

#endif
