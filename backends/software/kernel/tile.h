// Draws a tile. Each instruction set's file defines these, and then includes this one:
//
//   Vector, LANES         a register, and the pixels that it holds
//   INLINE, DRAW_TILE     how to declare a function for the set, and the one to define
//   load ... gather       the operations; sse2.c says what each does

#include "pixels.h"
#include "upright.h"
#include "warped.h"

DRAW_TILE(const Tile *tile) {
    if (tile->sampling == WARPED)
        draw_warped(tile);
    else if (tile->paint->shading != PLAIN)
        draw_strips(tile, true, true);
    else if (tile->sampling == SHIFTED)
        draw_strips(tile, true, false);
    else if (tile->texture->opaque)
        copy_rows(tile);
    else
        draw_strips(tile, false, false);
}
