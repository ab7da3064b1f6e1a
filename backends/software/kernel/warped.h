// Tiles of sprites under any transform.
//
// Rows are cut into blocks of LANES pixels. A batch of blocks is listed, located, sampled, shaded and
// blended in turn. So no branch depends on a row's length, and the loops are short enough for the processor
// to overlap many turns of each.

enum { BATCH = 64, MOST_BLOCKS = BATCH + TILE_WIDTH / LANES + LANES };

// A block's place in its tile, and how many pixels of its row are left, in one number.
typedef uint32_t Block;
INLINE Block block_at(uint32_t x, uint32_t y, uint32_t left) { return x + (y << 8) + (left << 16); }
INLINE int x_of(Block block) { return block & 255; }
INLINE int y_of(Block block) { return block >> 8 & 255; }
INLINE int left_of(Block block) { return block >> 16; }

typedef struct {
    int count;
    Block blocks[MOST_BLOCKS];
    uint32_t us[MOST_BLOCKS], vs[MOST_BLOCKS], targets[MOST_BLOCKS], lefts[MOST_BLOCKS];
    uint32_t offsets[MOST_BLOCKS][LANES]; // of each pixel's top left texel
    Vector across[MOST_BLOCKS], down[MOST_BLOCKS];
    Wide colors[MOST_BLOCKS];
} Batch;

// Solves for the first block of each row.
INLINE void find_rows(const Tile *tile, Block *restrict rows) {
    float left = tile->box.left, right = tile->box.right;
    for (int first = tile->box.top; first < tile->box.bottom; first += LANES)
        for (int y = first; y < first + LANES; y++) { // a fixed count, for the compiler to vectorise
            float start = left, stop = right;
            for (int slab = 0; slab < SLABS; slab++) {
                float moved = tile->slopes[slab] * (float)y;
                start = MAX(tile->starts[slab] + moved, start), stop = MIN(tile->stops[slab] + moved, stop);
            }
            // Both are rounded up.
            int from = TILE_WIDTH - (int)(TILE_WIDTH - MIN(start, right));
            int to = TILE_WIDTH - (int)(TILE_WIDTH - MAX(stop, left));
            rows[y] = block_at(from, y, MAX(to - from, 0));
        }
}

// Lists the blocks of rows from `y` on until the batch is full, and gives the next row.
INLINE int list_blocks(const Block *rows, int y, int bottom, Batch *batch) {
    const Block step = block_at(LANES, 0, (uint32_t)-LANES);
    int count = 0;
    for (; y < bottom && count < BATCH; y++) {
        // One vector lists more blocks than most rows have. The next row overwrites the surplus.
        int in_row = (left_of(rows[y]) + LANES - 1) / LANES;
        Vector blocks = add32(all32(rows[y]), ramp32(step));
        store(batch->blocks + count, blocks);
        for (int listed = LANES; listed < in_row; listed += LANES)
            store(batch->blocks + count + listed, blocks = add32(blocks, all32(LANES * step)));
        count += in_row;
    }
    store(batch->blocks + count, all32(0)); // `locate` reads whole vectors
    batch->count = count;
    return y;
}

INLINE void locate(const Tile *restrict tile, Batch *restrict batch) {
    const int count = batch->count, width = tile->texture->width, height = tile->texture->height;
    for (int first = 0; first < count; first += LANES)
        for (int at = first; at < first + LANES; at++) {
            uint32_t x = x_of(batch->blocks[at]), y = y_of(batch->blocks[at]);
            batch->us[at] = tile->u + x * tile->u_across + y * tile->u_down;
            batch->vs[at] = tile->v + x * tile->v_across + y * tile->v_down;
            batch->targets[at] = y * tile->stride + x, batch->lefts[at] = left_of(batch->blocks[at]);
        }
    const Vector strides = all32(1 | width << 16), limits = all32((width - 2) | (height - 2) << 16);
    const Vector u_lanes = ramp32(tile->u_across), v_lanes = ramp32(tile->v_across);
    for (int at = 0; at < count; at++) {
        Vector u = add32(all32(batch->us[at]), u_lanes), v = add32(all32(batch->vs[at]), v_lanes);
        // Lanes past the row's end may point anywhere, and so may all if the sprite is absurd.
        store(batch->offsets[at], dot16(clamp16(whole_parts(u, v), limits), strides));
        prefetch(tile->texture->texels + batch->offsets[at][LANES / 2] + width);
        prefetch(tile->origin + batch->targets[at]);
        batch->down[at] = first_weights(v), batch->across[at] = second_weights(u);
    }
}

INLINE Vector sample_half(const uint32_t *texels, ptrdiff_t stride, const uint32_t *offsets, Vector across,
                          Vector down) {
    Vector one = gather(texels, stride, offsets), next = gather(texels, stride, offsets + 1);
    return between(weigh(low_halves(one, next), down), weigh(high_halves(one, next), down), across);
}

INLINE void sample(const Texture *texture, Batch *batch) {
    const ptrdiff_t stride = texture->width;
    for (int at = 0, count = batch->count; at < count; at++) {
        const uint32_t *offsets = batch->offsets[at];
        Vector across = batch->across[at], down = batch->down[at];
        batch->colors[at] =
            (Wide){sample_half(texture->texels, stride, offsets, spread_low(across), spread_low(down)),
                   sample_half(texture->texels, stride, offsets + 2, spread_high(across), spread_high(down))};
    }
}

INLINE void draw_warped(const Tile *tile) {
    uint32_t *origin = tile->origin;
    Block rows[BAND_ROWS + LANES];
    Batch batch;
    find_rows(tile, rows);
    for (int y = tile->box.top; y < tile->box.bottom;) {
        y = list_blocks(rows, y, tile->box.bottom, &batch);
        locate(tile, &batch);
        sample(tile->texture, &batch);
        shade(tile->paint, batch.colors, batch.count);
        if (tile->paint->multiplies)
            for (int at = 0, count = batch.count; at < count; at++)
                multiply(origin + batch.targets[at], batch.colors[at], first_lanes(batch.lefts[at]));
        else
            for (int at = 0, count = batch.count; at < count; at++)
                blend(origin + batch.targets[at], batch.colors[at], first_lanes(batch.lefts[at]));
    }
}
