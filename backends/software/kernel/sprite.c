// Cuts a sprite into tiles, and works out which texels each of their pixels takes.

#include <math.h>

#include "kernel.h"

#define ONE 65536 // in 16.16 bits

static uint32_t fixed(double texels) {
    // The offset makes truncation round to nearest, and is a multiple of 2^32.
    return (uint32_t)(int64_t)(CLAMP(texels, -1e9, 1e9) * ONE + ((double)(1LL << 47) + 0.5));
}

// Keeps the tile's rows within the texture's octagon.
static void set_outline(Tile *tile, Ramp u, Ramp v) {
    static const double of_u[SLABS] = {1, 0, 1, 1}, of_v[SLABS] = {0, 1, 1, -1};
    const Texture *texture = tile->texture;
    for (int slab = 0; slab < SLABS; slab++) {
        double across = of_u[slab] * u.across + of_v[slab] * v.across;
        double down = of_u[slab] * u.down + of_v[slab] * v.down;
        double at_origin = of_u[slab] * u.at_origin + of_v[slab] * v.at_origin + NUDGE * (across + down);
        // An edge along a row is given the least of slopes, and so needs no case of its own.
        double per_unit = 1 / copysign(MAX(fabs(across), fabs(down) / (1 << 20) + 1e-300), across);
        double one = (texture->low[slab] - at_origin) * per_unit,
               other = (texture->high[slab] - at_origin) * per_unit;
        // As floats they may be infinite, which compares as it should.
        tile->starts[slab] = (float)MIN(one, other), tile->stops[slab] = (float)MAX(one, other);
        tile->slopes[slab] = (float)(-down * per_unit);
    }
    // An upright sprite's bounds are its edges. They alone decide, so that neighbours leave no seam.
    if (u.down == 0 && v.across == 0)
        for (int slab = 0; slab < 2; slab++)
            tile->starts[slab] = -INFINITY, tile->stops[slab] = INFINITY;
}

static Sampling choose_sampling(const Tile *tile, bool upright, int width, int height) {
    const Texture *texture = tile->texture;
    int32_t rows_a_row = (int32_t)tile->v_down;
    if (!upright || rows_a_row < -MOST_SQUEEZED * ONE || rows_a_row > MOST_SQUEEZED * ONE)
        return WARPED;
    // The last two do not clamp their texels' addresses, so must be known to stay inside.
    if (tile->u_across != ONE || tile->v_down != ONE || (int)(tile->u / ONE) + width >= texture->width ||
        (int)(tile->v / ONE) + height >= texture->height)
        return SCALED;
    return (tile->u | tile->v) % ONE < ONE / WEIGHTS ? ALIGNED : SHIFTED;
}

// Whether `count` pixels take as many texels in a row, all within `side`.
static bool keeps_step(double first, double step, int count, int side) {
    double last = first + (count - 1) * step;
    return first >= 0 && first <= last && last < side && (int)last - (int)first == count - 1;
}

static Sampling choose_nearest(Tile *tile, Ramp u, Ramp v, int width, int height) {
    const Texture *texture = tile->texture;
    u.at_origin -= texture->left, v.at_origin -= texture->top;
    tile->exact_u = u, tile->exact_v = v;
    if (u.down != 0 || v.across != 0)
        return WARPED;
    if (!keeps_step(u.at_origin, u.across, width, texture->width) ||
        !keeps_step(v.at_origin, v.down, height, texture->height))
        return SCALED;
    tile->u = (uint32_t)u.at_origin * ONE, tile->v = (uint32_t)v.at_origin * ONE;
    return ALIGNED;
}

void draw_sprite(const Job *job, Sprite sprite, Box in_band) {
    const Texture *texture = sprite.texture;
    Transform to = sprite_transform(&job->scene, sprite);
    double scale = 1 / to.determinant;
    Ramp u = {0, to.y.down * scale, -to.x.down * scale}, v = {0, -to.y.across * scale, to.x.across * scale};
    Paint paint;
    sprite_paint(&job->scene, sprite, &paint);
    Tile tile;
    tile.texture = texture, tile.paint = &paint, tile.stride = job->canvas.stride;
    tile.u_across = fixed(u.across), tile.u_down = fixed(u.down);
    tile.v_across = fixed(v.across), tile.v_down = fixed(v.down);

    Box box = overlap(in_band, job->patch);
    int top = in_band.top;
    for (int left = box.left - (box.left - in_band.left) % TILE_WIDTH; left < box.right; left += TILE_WIDTH) {
        double x = left + 0.5 - to.x.at_origin, y = top + 0.5 - to.y.at_origin;
        u.at_origin = x * u.across + y * u.down, v.at_origin = x * v.across + y * v.down;
        // From the first texel's centre, and half a weight on, so that cutting off bits rounds.
        tile.u = fixed(u.at_origin - texture->left - 0.5 + 0.5 / WEIGHTS);
        tile.v = fixed(v.at_origin - texture->top - 0.5 + 0.5 / WEIGHTS);
        tile.origin = job->canvas.pixels + (size_t)top * tile.stride + left;
        tile.box = (Box){(int16_t)MAX(box.left - left, 0), (int16_t)(box.top - top),
                         (int16_t)MIN(box.right - left, TILE_WIDTH), (int16_t)(box.bottom - top)};
        int width = MIN(in_band.right - left, TILE_WIDTH), height = in_band.bottom - top;
        tile.sampling = texture->nearest
                            ? choose_nearest(&tile, u, v, width, height)
                            : choose_sampling(&tile, u.down == 0 && v.across == 0, width, height);
        if (tile.sampling == WARPED)
            set_outline(&tile, u, v);
        job->draw_tile(&tile);
    }
}
