/* Transposes, in place, a grid of equal contiguous tiles that is stored by rows.
 *
 * The move splits into cycles of tiles, each led by its lowest. A work-item of a leader's groups
 * carries ITEMS elements round the cycle, and the other groups leave at once.
 *
 * Option: ITEMS. */
#include "types.cl"

INLINE uint destination(uint tile, uint down, uint across)
{
    return tile % across * down + tile / across;
}

KERNEL(GROUP)
void permute(global scalar *tiles, long offset, long size, uint down, uint across)
{
    const uint slices = get_num_groups(0) / (down * across), leader = get_group_id(0) / slices;
    const long first = (long)(get_group_id(0) % slices) * (GROUP * ITEMS) + get_local_id(0);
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
