// Draws a tile. Each instruction set's file defines these, and then includes this one:
//
//   Vector, LANES         a register, and the pixels that it holds
//   INLINE, DRAW_TILE     how to declare a function for the set, and the one to define
//   load and so on        the operations; sse2.c says what each does

#include "pixels.h"
#include "upright.h"
#include "warped.h"
// It builds on those.
#include "nearest.h"

DRAW_TILE(const Tile *tile) {
    if (tile->texture->nearest)
        draw_nearest(tile);
    else if (tile->sampling == WARPED)
        draw_warped(tile);
    else if (tile->sampling == SCALED)
        draw_scaled(tile);
    else if (tile->paint->shading != PLAIN || tile->paint->multiplies)
        draw_shifted(tile, true, true);
    else if (tile->sampling == SHIFTED)
        draw_shifted(tile, true, false);
    else if (tile->texture->opaque)
        copy_rows(tile);
    else
        draw_shifted(tile, false, false);
}
