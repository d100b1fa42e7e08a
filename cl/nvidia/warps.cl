/* How the warps of a group divide its tile of C, in parts of ITEM_ROWS x ITEM_COLS. */
#include "common/types.cl"

#define WARPS_DOWN (TILE_ROWS / ITEM_ROWS)
#define WARPS (WARPS_DOWN * (TILE_COLS / ITEM_COLS))

INLINE int warp_row(void)
{
    return get_local_id(0) / 32 % WARPS_DOWN * ITEM_ROWS;
}

INLINE int warp_col(void)
{
    return get_local_id(0) / 32 / WARPS_DOWN * ITEM_COLS;
}
