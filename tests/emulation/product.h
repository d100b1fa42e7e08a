/* A product under test: running it on the device, and measuring its errors exactly. */
#ifndef TESTS_EMULATION_PRODUCT_H
#define TESTS_EMULATION_PRODUCT_H

#include <anyblas.h>

typedef enum { NOT_JUDGED, EMULATED, REFUSED } verdict;

/* c = a b^T, where a and b have n lines of `length` reals. They are held as doubles, which the
 * type rounds when they are used. */
typedef struct {
    anyblas_type type;
    int64_t n, length;
    double *sides[2];
    void *c;
    verdict verdict;
    anyblas_route route;
    bool is_update; /* the product is subtracted from zeros */
} product;

/* In units of the roundoff times the sum of the terms' sizes. */
typedef struct {
    double worst, typical;
    double typical_plain; /* of a plain loop in the same type */
} errors;

int64_t parts_of(anyblas_type type);
double rounded(anyblas_type type, double x);

product make_product(anyblas_type type, int64_t n, int64_t k);
void free_product(product *p);

/* Sets c, the verdict and the route. */
void multiply(anyblas_context *ctx, product *p, anyblas_math math);

errors errors_of(const product *p);
int64_t terms_allowed(const product *p);
bool is_within_bound(const product *p, errors e);

#endif
