/* Transposes, in place, a row-major grid of equal contiguous tiles, by following cycles.
 *
 * The lowest tile of each cycle of the permutation is its leader. Every tile has the same number of
 * groups. In a leader's groups, each work-item moves ITEMS elements round the cycle; the other
 * groups return at once.
 *
 * Option: ITEMS. */
#include "common/types.cl"

INLINE uint destination(uint tile, uint down, uint across)
{
    return tile % across * down + tile / across;
}

KERNEL(GROUP)
void permute(grid_argument grid, global scalar *tiles, long offset, long size, uint down,
             uint across)
{
    const uint groups = (uint)grid.groups / (down * across), leader = group_id(grid) / groups;
    const long first = (long)(group_id(grid) % groups) * (GROUP * ITEMS) + local_id();
    uint tile = destination(leader, down, across);
    scalar held[ITEMS], next[ITEMS];

    if (tile == leader)
        return;
    while (tile > leader)
        tile = destination(tile, down, across);
    if (tile < leader)
        return;

    tiles += offset + first;
#pragma unroll
    for (int t = 0; t < ITEMS; t++)
        held[t] = first + t * GROUP < size ? tiles[tile * size + t * GROUP] : 0;
    do {
        tile = destination(tile, down, across);
#pragma unroll
        for (int t = 0; t < ITEMS; t++)
            next[t] =
                first + t * GROUP < size && tile != leader ? tiles[tile * size + t * GROUP] : 0;
#pragma unroll
        for (int t = 0; t < ITEMS; t++) {
            if (first + t * GROUP < size)
                tiles[tile * size + t * GROUP] = held[t];
            held[t] = next[t];
        }
    } while (tile != leader);
}
