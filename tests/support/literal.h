/* Small operands written as literals, in every type and place. */
#ifndef TESTS_LITERAL_H
#define TESTS_LITERAL_H

#include "tests/support/tap.h"

/* Set by for_each_setting. */
extern anyblas_context *ctx;
extern anyblas_type type;

/* Calls `run` for each backend and BLAS type, with operands on the host and then in buffers. */
void for_each_setting(void (*run)(void));

#define LIST(...) (const wide[]){__VA_ARGS__}, COUNT(((const wide[]){__VA_ARGS__}))

/* Storage that holds these values. It lasts until `run` returns. */
anyblas_storage stored(anyblas_type of, const wide *values, int count);
#define NUMBERS(...) stored(type, LIST(__VA_ARGS__))
#define REALS(...) stored(real_type(type), LIST(__VA_ARGS__))
#define VECTOR(...) anyblas_whole(NUMBERS(__VA_ARGS__))

wide read_back(anyblas_storage storage, int64_t i);

/* Tests that a call succeeded, and that `storage` then holds the values: exactly, NaN for NaN, or
 * to within `roundings`. */
void holds(const char *what, anyblas_status status, anyblas_storage storage, int roundings,
           const wide *values, int count);
#define GIVES(what, call, storage, ...) holds(what, call, storage, 0, LIST(__VA_ARGS__))
#define NEARLY(what, call, storage, ...) holds(what, call, storage, 8, LIST(__VA_ARGS__))

#endif
