// Turns an image into the form that tiles sample.

#include <stdlib.h>
#include <string.h>

#include "kernel.h"

static uint32_t premultiplied(const uint8_t *rgba, bool bgra) {
    uint32_t alpha = rgba[3], pixel = alpha << 24;
    for (int channel = 0; channel < 3; channel++)
        pixel |= (rgba[channel] * alpha + 127) / 255 << 8 * (bgra ? 2 - channel : channel);
    return pixel;
}

// Bounds x, y, x + y and x - y over the pixels that are not clear; false if all are.
static bool find_extent(const uint8_t *rgba, int width, int height, int low[SLABS], int high[SLABS]) {
    for (int slab = 0; slab < SLABS; slab++)
        low[slab] = INT32_MAX, high[slab] = INT32_MIN;
    for (int y = 0; y < height; y++) {
        const uint8_t *alpha = rgba + (size_t)y * width * 4 + 3;
        int first = 0, last = width - 1;
        while (first < width && !alpha[4 * first])
            first++;
        if (first == width)
            continue;
        while (!alpha[4 * last])
            last--;
        int least[] = {first, y, first + y, first - y}, most[] = {last, y, last + y, last - y};
        for (int slab = 0; slab < SLABS; slab++)
            low[slab] = MIN(low[slab], least[slab]), high[slab] = MAX(high[slab], most[slab]);
    }
    return low[0] <= high[0];
}

static size_t bytes_for(int width, int height) {
    return sizeof(Texture) + ((size_t)width * height + MAX_LANES) * sizeof(uint32_t);
}

size_t texture_bytes(const Texture *texture) { return bytes_for(texture->width, texture->height); }

Texture *new_texture(const uint8_t *rgba, int width, int height, double density, bool bgra) {
    int low[SLABS], high[SLABS];
    if (!find_extent(rgba, width, height, low, high))
        return calloc(1, bytes_for(0, 0));
    int across = high[0] - low[0] + 1 + 2 * BORDER, down = high[1] - low[1] + 1 + 2 * BORDER;
    Texture *texture = calloc(1, bytes_for(across, down));
    if (!texture)
        return NULL;
    texture->image_width = width, texture->image_height = height, texture->unit = 1 / density;
    texture->width = across, texture->height = down;
    texture->left = low[0] - BORDER, texture->top = low[1] - BORDER;

    uint32_t in_all = UINT32_MAX, *texel = texture->texels;
    for (int y = texture->top; y < texture->top + down; y++) {
        const uint8_t *row = rgba + (size_t)CLAMP(y, 0, height - 1) * width * 4;
        for (int x = texture->left; x < texture->left + across; x++)
            in_all &= *texel++ = premultiplied(row + 4 * CLAMP(x, 0, width - 1), bgra);
    }
    texture->opaque = in_all >> 24 == 255;

    // The filter spreads a pixel up to 1 from its centre each way, but never past the image's edge.
    static const float centre[] = {0.5f, 0.5f, 1, 0}, reach[] = {1, 1, 2, 2};
    for (int slab = 0; slab < SLABS; slab++) {
        texture->low[slab] = (float)low[slab] + centre[slab] - reach[slab];
        texture->high[slab] = (float)high[slab] + centre[slab] + reach[slab];
    }
    for (int axis = 0; axis < 2; axis++) {
        texture->low[axis] = MAX(texture->low[axis], 0);
        texture->high[axis] = MIN(texture->high[axis], (float)(axis ? height : width));
    }
    return texture;
}

Texture *copy_canvas(Canvas canvas, double density) {
    int width = canvas.width, height = canvas.height, across = width + 2 * BORDER, down = height + 2 * BORDER;
    Texture *texture = malloc(bytes_for(across, down));
    if (!texture)
        return NULL;
    float right = (float)width, bottom = (float)height;
    *texture = (Texture){.image_width = width,
                         .image_height = height,
                         .unit = 1 / density,
                         .width = across,
                         .height = down,
                         .left = -BORDER,
                         .top = -BORDER,
                         .low = {0, 0, -1, -bottom - 1},
                         .high = {right, bottom, right + bottom + 1, right + 1}};
    uint32_t in_all = UINT32_MAX, *texels = texture->texels;
    for (int y = -BORDER; y < height + BORDER; y++, texels += across) {
        const uint32_t *row = canvas.pixels + (size_t)CLAMP(y, 0, height - 1) * canvas.stride;
        for (int x = 0; x < width; x++)
            in_all &= texels[BORDER + x] = row[x];
        for (int x = 0; x < BORDER; x++)
            texels[x] = row[0], texels[BORDER + width + x] = row[width - 1];
    }
    memset(texels, 0, MAX_LANES * sizeof *texels);
    texture->opaque = in_all >> 24 == 255;
    return texture;
}
