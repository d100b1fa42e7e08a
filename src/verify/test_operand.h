/* An operand under test: its memory, with guards, and a model of it that owes nothing to the
 * library's addressing. */
#ifndef VERIFY_SPECIMEN_H
#define VERIFY_SPECIMEN_H

#include "tool/number.h"

typedef enum { WHOLE, LOWER, UPPER } part;
typedef enum { FULL, BANDED, PACKED } scheme;
typedef enum { PLAIN, UNIT, SYMMETRIC, HERMITIAN } symmetry;

/* A form with no type is an operand that the routine does not have. */
typedef struct {
    anyblas_type type;
    int64_t rows, cols, count; /* a vector is one column */
    bool vector, row_major, conjugated, on_device;
    bool pinned; /* if it is not on the device, and the rig keeps its memory */
    bool unread; /* filled with NaN */
    bool tame;   /* a triangle whose inverse does not overflow */
    part part;
    scheme scheme;
    symmetry symmetry;
    int64_t inc, below, above;
    int64_t offset, ld_gap, batch_gap; /* elements beyond the least possible */
} form;

typedef struct {
    form form;
    int64_t ld, stride, length;
    void *image; /* all bits set, which is a NaN, except in the elements that may be read */
} specimen;

static inline size_t bytes_of(const specimen *s)
{
    return (size_t)s->length * anyblas_type_size(s->form.type);
}

/* Fills a specimen with numbers in [-1, 1), or with integers so small that sums of them are exact.
 */
specimen make_specimen(const form *f, bool integers, uint64_t *random);

/* `f` laid over the image of another specimen. */
specimen overlay(const form *f, const specimen *under);

/* Where element (i, j) of member k is in the image, or -1 if it is not stored. */
int64_t place_of(const specimen *s, int64_t i, int64_t j, int64_t k);

/* The part of the image that a caller must own, from the start of the first member to the end of
 * the last column or row of the last. Sets *first to where it starts, and returns its length. */
int64_t extent_of(const specimen *s, int64_t *first);

/* The element as the library should read it. */
wide value_of(const specimen *s, int64_t i, int64_t j, int64_t k);

/* The views of a copy of the image. */
anyblas_vector vector_view(const specimen *s, anyblas_storage storage);
anyblas_matrix matrix_view(const specimen *s, anyblas_storage storage);

void describe_form(FILE *stream, const form *f);

#endif
