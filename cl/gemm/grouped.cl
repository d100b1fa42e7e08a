/* The parameters of a gemm kernel for a group of products. Each work-group looks up its own product
 * in a table, and builds the arguments that a single product is passed. */

#define GEMM_PARAMETERS(factor)                                                                    \
    grid_argument grid, global const factor *restrict a, global const factor *restrict b,          \
        global c_real *restrict c, global const grouped_product *restrict table, uint first_entry, \
        uint entries

#define FIND_PRODUCT                                                                               \
    global const grouped_product *const listed =                                                   \
        find_product(table + first_entry, entries, group_id(grid));                                \
    const uint group = group_id(grid) - listed->first_group;                                       \
    const matrix_argument am = factor_of(listed, 0), bm = factor_of(listed, 1);                    \
    const product_argument p = product_of(listed);                                                 \
    const scalar alpha = *(global const scalar *)listed->alpha,                                    \
                 beta = *(global const scalar *)listed->beta

#define UNBOUNDED (1L << 42)

/* The last product that starts at or before the group. */
INLINE global const grouped_product *find_product(global const grouped_product *table, uint count,
                                                  uint group)
{
    while (count > 1) {
        const uint lower = count / 2;
        table += table[lower].first_group <= group ? lower : 0;
        count -= lower;
    }
    return table;
}

INLINE matrix_argument factor_of(global const grouped_product *listed, int side)
{
    return (matrix_argument){.offset = listed->offsets[side],
                             .rows = side ? listed->cols : listed->rows,
                             .cols = listed->depth,
                             .row_step = listed->row_steps[side],
                             .col_step = listed->col_steps[side],
                             .batch_step = listed->batch_steps[side],
                             .conjugated = listed->conjugated[side]};
}

INLINE product_argument product_of(global const grouped_product *listed)
{
    return (product_argument){.offset = listed->offsets[2] * PARTS,
                              .ld = (long)listed->ld * PARTS,
                              .rows = (long)listed->rows * PARTS,
                              .cols = listed->cols,
                              .depth = ((long)listed->depth * PARTS + TILE_DEPTH - 1) & -TILE_DEPTH,
                              .tiles = listed->tiles,
                              .a_from = -UNBOUNDED,
                              .a_to = UNBOUNDED,
                              .b_from = -UNBOUNDED,
                              .b_to = UNBOUNDED,
                              .c_step = listed->batch_steps[2] * PARTS,
                              .c_from = -UNBOUNDED,
                              .c_to = UNBOUNDED};
}
