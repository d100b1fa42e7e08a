/* The inverse, in place, of a lower triangle of at most EDGE rows.
 *
 * A group takes one member of the batch. A work-item solves x a = 1 for one row of x, which it
 * keeps in a column of the tile's free upper triangle.
 *
 * Option: EDGE, which equals GROUP. */
#include "lapack/leaf.cl"

KERNEL(GROUP)
void trti2(grid_argument grid, global scalar *a, matrix_argument m)
{
    local scalar tile[TILE];
    const int i = local_id();

    a += m.offset + (long)group_id(grid) * m.batch_step;
    load_square(tile, a, m);
    if (i >= m.rows)
        return;
    const scalar diagonal = divide((scalar)ONE, AT(i, i));
    for (int j = i - 1; j >= 0; j--) {
        scalar x = -multiply(diagonal, AT(i, j));
        for (int k = j + 1; k < i; k++)
            x -= multiply(AT(k, i), AT(k, j));
        ELEMENT(i, j) = AT(j, i) = divide(x, AT(j, j));
    }
    if (!m.unit)
        ELEMENT(i, i) = diagonal;
}
