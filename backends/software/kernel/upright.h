// Tiles of sprites that are not turned. They are drawn down strips of LANES pixels: within a strip, the
// weights across are the same in every row, and a row of texels that is weighed once serves several.

#include <string.h>

// The processor does not foresee a walk down a strip, which on a large image costs four times the time.
INLINE void expect_later_strips(const uint32_t *row) { prefetch((const void *)((uintptr_t)row + 128)); }

INLINE const uint32_t *first_texel(const Tile *tile) {
    size_t row = (tile->v >> 16) + tile->box.top;
    return tile->texture->texels + row * tile->texture->width + (tile->u >> 16);
}

INLINE void copy_rows(const Tile *tile) {
    const uint32_t *texels = first_texel(tile);
    Box box = tile->box;
    for (int y = box.top; y < box.bottom; y++, texels += tile->texture->width)
        memcpy(tile->origin + y * tile->stride + box.left, texels + box.left,
               (box.right - box.left) * sizeof *texels);
}

INLINE Wide widen(const uint32_t *texels) {
    Vector pixels = load(texels), zero = all16(0);
    return (Wide){shift16(zip_low(zero, pixels), 1), shift16(zip_high(zero, pixels), 1)};
}

INLINE Wide weigh_across(const uint32_t *texels, Vector weights) {
    Vector left = load(texels), right = load(texels + 1);
    return (Wide){weigh(zip_low(left, right), weights), weigh(zip_high(left, right), weights)};
}

INLINE Wide between_rows(Wide above, Wide below, Vector weights) {
    return (Wide){between(above.low, below.low, weights), between(above.high, below.high, weights)};
}

INLINE void finish_strip(const Tile *tile, int x, Wide *colors) {
    const ptrdiff_t stride = tile->stride;
    const int rows = tile->box.bottom - tile->box.top;
    uint32_t *pixels = tile->origin + tile->box.top * stride + x;
    Vector mask = first_lanes(tile->box.right - x);
    shade(tile->paint, colors, rows);
    const bool multiplies = tile->paint->multiplies;
    for (int y = 0; y < rows; y++) {
        expect_later_strips(pixels + y * stride);
        if (multiplies)
            multiply(pixels + y * stride, colors[y], mask);
        else
            blend(pixels + y * stride, colors[y], mask);
    }
}

// The flags are constants at each call, which gives each pair a loop of its own.
INLINE void draw_shifted(const Tile *tile, bool filtered, bool shaded) {
    const ptrdiff_t stride = tile->stride, texel_stride = tile->texture->width;
    const int rows = tile->box.bottom - tile->box.top, right = tile->box.right;
    const Vector across = spread_low(first_weights(all32(tile->u))),
                 down = spread_low(second_weights(all32(tile->v)));
    for (int x = tile->box.left; x < right; x += LANES) {
        const uint32_t *texels = first_texel(tile) + x;
        uint32_t *pixels = tile->origin + tile->box.top * stride + x;
        Vector mask = first_lanes(right - x);
        Wide above = weigh_across(texels, across), colors[BAND_ROWS];
        for (int y = 0; y < rows; y++) {
            expect_later_strips(texels + (y + 1) * texel_stride);
            expect_later_strips(pixels + y * stride);
            Wide below = weigh_across(texels + (y + 1) * texel_stride, across);
            Wide color = filtered ? between_rows(above, below, down) : widen(texels + y * texel_stride);
            above = below;
            if (shaded)
                colors[y] = color;
            else
                blend(pixels + y * stride, color, mask);
        }
        if (shaded)
            finish_strip(tile, x, colors);
    }
}

INLINE void draw_scaled(const Tile *tile) {
    const ptrdiff_t texel_stride = tile->texture->width;
    const int rows = tile->box.bottom - tile->box.top;
    int texel_rows[BAND_ROWS];
    Vector down[BAND_ROWS];
    for (int y = 0; y < rows; y++) {
        int64_t v = tile->v + (int64_t)(tile->box.top + y) * (int32_t)tile->v_down;
        texel_rows[y] = (int)CLAMP(v >> 16, 0, tile->texture->height - 2);
        down[y] = second_weights(all16((int16_t)v));
    }
    const int first = MIN(texel_rows[0], texel_rows[rows - 1]),
              last = MAX(texel_rows[0], texel_rows[rows - 1]) + 1;

    for (int x = tile->box.left; x < tile->box.right; x += LANES) {
        Vector u = add32(all32(tile->u + x * tile->u_across), ramp32(tile->u_across));
        Wide across = {spread_low(first_weights(u)), spread_high(first_weights(u))};
        Wide weighed[MOST_SQUEEZED * BAND_ROWS + 1], colors[BAND_ROWS];
        uint32_t offsets[LANES];
        store(offsets, clamp16(whole_parts(u, all32(0)), all32(tile->texture->width - 2)));
        const uint32_t *texels = tile->texture->texels + first * texel_stride;
        for (int row = 0; row <= last - first; row++, texels += texel_stride) {
            expect_later_strips(texels + offsets[0]);
            weighed[row] = (Wide){weigh(gather_across(texels, offsets), across.low),
                                  weigh(gather_across(texels, offsets + 2), across.high)};
        }
        for (int y = 0; y < rows; y++)
            colors[y] =
                between_rows(weighed[texel_rows[y] - first], weighed[texel_rows[y] - first + 1], down[y]);
        finish_strip(tile, x, colors);
    }
}
