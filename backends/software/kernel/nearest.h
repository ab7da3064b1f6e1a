// Tiles of sprites that have no filter. A line of texels is picked, and then copied or blended.

INLINE int texel_at(double coordinate, int side) { return (int)CLAMP(coordinate, 0.0, side - 1.0); }

INLINE void copy_line(uint32_t *pixels, const uint32_t *line, int count) {
    int x = 0;
    for (; x + LANES <= count; x += LANES)
        store(pixels + x, load(line + x));
    if (x < count)
        store(pixels + x, choose(first_lanes(count - x), load(line + x), load(pixels + x)));
}

INLINE bool is_copied(const Tile *tile) {
    return tile->texture->opaque && tile->paint->shading == PLAIN && !tile->paint->multiplies;
}

// `line` is read in whole vectors.
INLINE void put_line(const Tile *tile, uint32_t *pixels, const uint32_t *line, int count) {
    const Paint *paint = tile->paint;
    if (is_copied(tile)) {
        copy_line(pixels, line, count);
        return;
    }
    for (int x = 0; x < count; x += LANES) {
        Wide color = widen(line + x);
        shade(paint, &color, 1);
        if (paint->multiplies)
            multiply(pixels + x, color, first_lanes(count - x));
        else
            blend(pixels + x, color, first_lanes(count - x));
    }
}

// Rows that show the same row of texels share a line.
INLINE void draw_nearest_scaled(const Tile *tile, uint32_t *line) {
    const Texture *texture = tile->texture;
    const Box box = tile->box;
    const Ramp u = tile->exact_u, v = tile->exact_v;
    const int count = box.right - box.left;
    int columns[TILE_WIDTH], picked = -1;
    for (int x = 0; x < count; x++)
        columns[x] = texel_at(u.at_origin + (box.left + x) * u.across, texture->width);
    for (int y = box.top; y < box.bottom; y++) {
        int row = texel_at(v.at_origin + y * v.down, texture->height);
        const uint32_t *texels = texture->texels + (size_t)row * texture->width;
        for (int x = 0; row != picked && x < count; x++)
            line[x] = texels[columns[x]];
        picked = row;
        put_line(tile, tile->origin + y * tile->stride + box.left, line, count);
    }
}

// At the image's own size, its rows are the lines.
INLINE void draw_nearest_aligned(const Tile *tile) {
    const Box box = tile->box;
    const uint32_t *texels = first_texel(tile) + box.left;
    uint32_t *pixels = tile->origin + box.top * tile->stride + box.left;
    const ptrdiff_t stride = tile->stride, texel_stride = tile->texture->width;
    const bool copies = is_copied(tile);
    for (int y = box.top; y < box.bottom; y++, pixels += stride, texels += texel_stride)
        if (copies)
            copy_line(pixels, texels, box.right - box.left);
        else
            put_line(tile, pixels, texels, box.right - box.left);
}

INLINE void draw_nearest_turned(const Tile *tile, uint32_t *line) {
    const Texture *texture = tile->texture;
    const Ramp u = tile->exact_u, v = tile->exact_v;
    Block rows[BAND_ROWS + LANES];
    find_rows(tile, rows);
    for (int y = tile->box.top; y < tile->box.bottom; y++) {
        const int left = x_of(rows[y]), count = left_of(rows[y]);
        const double first_u = u.at_origin + y * u.down, first_v = v.at_origin + y * v.down;
        for (int x = 0; x < count; x++) {
            size_t row = texel_at(first_v + (left + x) * v.across, texture->height);
            line[x] = texture->texels[row * texture->width +
                                      texel_at(first_u + (left + x) * u.across, texture->width)];
        }
        put_line(tile, tile->origin + y * tile->stride + left, line, count);
    }
}

INLINE void draw_nearest(const Tile *tile) {
    if (tile->sampling == ALIGNED) {
        draw_nearest_aligned(tile);
        return;
    }
    uint32_t line[TILE_WIDTH + LANES];
    memset(line, 0, (tile->box.right - tile->box.left + LANES) * sizeof *line);
    if (tile->sampling == WARPED)
        draw_nearest_turned(tile, line);
    else
        draw_nearest_scaled(tile, line);
}
