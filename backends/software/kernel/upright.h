// Tiles of sprites that are neither turned nor scaled. Their texels lie in order, all with one weight.

#include <string.h>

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

// Goes down strips of LANES pixels, so that each row of texels is weighed once and serves two of pixels.
// The flags are constants at each call, which gives each pair a loop of its own.
INLINE void draw_strips(const Tile *tile, bool filtered, bool shaded) {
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
            Wide below = weigh_across(texels + (y + 1) * texel_stride, across);
            Wide color =
                filtered ? (Wide){between(above.low, below.low, down), between(above.high, below.high, down)}
                         : widen(texels + y * texel_stride);
            above = below;
            if (shaded)
                colors[y] = color;
            else
                blend(pixels + y * stride, color, mask);
        }
        if (shaded) {
            shade(tile->paint, colors, rows);
            for (int y = 0; y < rows; y++)
                blend(pixels + y * stride, colors[y], mask);
        }
    }
}
