/* The gemm variants of one device: those of every engine, and those of the tuning file. */
#ifndef AB_OPENCL_GEMM_VARIANTS_H
#define AB_OPENCL_GEMM_VARIANTS_H

#include "opencl/gemm/engine.h"

/* An entry of the tuning file. */
typedef struct {
    anyblas_type type;
    ab_tile_role role;
    int tile_rows, tile_cols, tile_depth, item_rows, item_cols;
    int percent; /* of the speed of the built-in variants */
} ab_tuned;

enum { AB_MOST_PERCENT = 10000 };

enum { AB_MOST_VARIANTS = 80 };

/* Some of a device's variants, by their places in its list. */
typedef struct {
    bool has[AB_MOST_VARIANTS];
} ab_variant_set;

/* All that the choice of a variant depends on: the call and its settings, and each operand. */
typedef struct {
    int64_t call[5], operands[3][10];
} ab_choice_key;

/* The built-in ones, then the tuned ones. */
typedef struct ab_variants {
    ab_gemm_variant list[AB_MOST_VARIANTS];
    int built_in, count;
    void (*warn_of_entry)(int line, const char *why); /* if any has a line */
    ab_variant_set retired;
    ab_failures failures[AB_MOST_VARIANTS];
    struct {
        ab_choice_key key; /* zeros if there is none */
        int64_t index, splits;
    } last; /* the latest choice among all that are not retired */
} ab_variants;

/* Resets the list to the built-in variants that suit the device's features. */
void ab_list_variants(ab_variants *variants, const ab_profile *profile);

/* Adds the variants of an entry, in place of any earlier entry's for that type and role. Returns
 * why the device cannot use it, or NULL. */
const char *ab_add_tuned(ab_variants *variants, const ab_profile *profile, const ab_tuned *entry,
                         int line);

/* Adds to `excluded` the built-in variants whose role is taken by a tuned one that it lacks. */
void ab_exclude_replaced(const ab_variants *variants, ab_variant_set *excluded);

/* Retires every variant but one. */
void ab_isolate_variant(ab_variants *variants, int index);

/* Whether the device's work-groups, and for a plain variant its local memory, are large enough. */
bool ab_gemm_fits(const ab_profile *profile, const ab_gemm_variant *v);

/* The work-items in one of its groups. */
int ab_gemm_group(const ab_gemm_variant *v);

int ab_tiles_a_group(const ab_gemm_variant *v);

/* Of a column-major c, over its whole batch. */
int64_t ab_count_gemm_tiles(const ab_gemm_variant *v, const ab_operand *c);

/* Its kernel for factors of this type, which it finds in these forms. */
ab_kernel ab_gemm_kernel(const ab_gemm_variant *v, anyblas_type factors, anyblas_type result,
                         ab_form left, ab_form right);

/* The `write_options` of a kernel that is built for a variant. */
void ab_write_variant_options(const ab_kernel *spec, char *options, size_t size);

#endif
