// Works out where a sprite lands and how it is coloured, and cuts it into tiles.
//
// Any float may arrive here. None becomes an integer before it is clamped.

#include <math.h>

#include "kernel.h"

#define ONE 65536u // in 16.16 bits

// A pixel is covered if the point this far right of and below its centre is. Edges often lie on centres, and
// there the rounding of floats would let two neighbours both take a pixel, or both leave it.
#define NUDGE (1.0 / 1024)

// The first pixel whose centre is at or past `edge`.
static int16_t first_pixel(double edge, int limit) {
    double beyond = limit + 0.5 + NUDGE - edge;
    return (int16_t)(limit - (int)CLAMP(beyond, 0.0, (double)limit));
}

static double determinant(const float *m) { return (double)m[0] * m[4] - (double)m[1] * m[3]; }

static float opacity_of(const Scene *scene, size_t index) {
    return scene->colors ? CLAMP(scene->colors[4 * index + 3], 0.0f, 1.0f) : 1;
}

static bool adds(const Scene *scene, size_t index) {
    return scene->blends && scene->blends[index] == BLEND_ADD;
}

Box sprite_bounds(const Scene *scene, Sprite sprite, Canvas canvas) {
    const Texture *texture = sprite.texture;
    size_t index = sprite.index;
    const float *m = scene->transforms + 6 * index;
    double area = fabs(determinant(m));
    if (!(texture->width && area >= 1e-12 && isfinite(area + m[2] + m[5]) && opacity_of(scene, index) > 0))
        return (Box){0};
    double low[2], high[2];
    for (int axis = 0; axis < 2; axis++, m += 3) {
        double u0 = (double)m[0] * texture->low[0], u1 = (double)m[0] * texture->high[0];
        double v0 = (double)m[1] * texture->low[1], v1 = (double)m[1] * texture->high[1];
        low[axis] = MIN(u0, u1) + MIN(v0, v1) + m[2], high[axis] = MAX(u0, u1) + MAX(v0, v1) + m[2];
    }
    Box box = {first_pixel(low[0], canvas.width), first_pixel(low[1], canvas.height),
               first_pixel(high[0], canvas.width), first_pixel(high[1], canvas.height)};
    if (scene->clips) {
        int16_t clip[4];
        for (int edge = 0; edge < 4; edge++)
            clip[edge] = (int16_t)CLAMP(scene->clips[4 * index + edge], 0, MAX_SIDE);
        box = overlap(box, (Box){clip[0], clip[1], clip[2], clip[3]});
    }
    return box;
}

// Whether it hides all that lies within its bounds.
bool sprite_is_solid(const Scene *scene, Sprite sprite) {
    const float *m = scene->transforms + 6 * sprite.index;
    return sprite.texture->opaque && m[1] == 0 && m[3] == 0 && opacity_of(scene, sprite.index) == 1 &&
           !adds(scene, sprite.index);
}

static void choose_paint(const Scene *scene, size_t index, Paint *paint) {
    static const float white[] = {1, 1, 1, 1}, luma[] = {0.299f, 0.587f, 0.114f};
    const float *color = scene->colors ? scene->colors + 4 * index : white;
    float grey = scene->greys ? CLAMP(scene->greys[index], 0.0f, 1.0f) : 0;
    float flash = scene->flashes ? CLAMP(scene->flashes[index], 0.0f, 1.0f) : 0;
    float opacity = opacity_of(scene, index), cover = adds(scene, index) ? 0 : opacity;
    paint->shading = PLAIN;
    if (color[0] == 1 && color[1] == 1 && color[2] == 1 && cover == 1 && grey == 0 && flash == 0)
        return;

    paint->shading = grey == 0 && flash == 0 ? TINTED : MIXED;
    for (int channel = 0; channel < 3; channel++) {
        int named = scene->bgra ? 2 - channel : channel;
        float factor = CLAMP(color[named], -1e9f, 1e9f) * opacity;
        if (factor < 0 || factor > 1)
            paint->shading = VIVID;
        paint->own[channel] = factor * (1 - flash) * (1 - grey);
        paint->shared[channel] = factor * (1 - flash) * grey * luma[named];
    }
    paint->own[3] = cover, paint->shared[3] = opacity * flash;
    for (int channel = 0; channel < 4 && paint->shading != VIVID; channel++) {
        paint->own16[channel] = (uint16_t)(paint->own[channel] * 65535 + 0.5f);
        paint->shared16[channel] = (uint16_t)(paint->shared[channel] * 65535 + 0.5f);
    }
}

// A quantity that is linear over the canvas.
typedef struct {
    double at_origin, across, down;
} Ramp;

static uint32_t fixed(double texels) {
    // The offset makes truncation round to nearest, and is a multiple of 2^32.
    return (uint32_t)(int64_t)(CLAMP(texels, -1e9, 1e9) * ONE + (0x1p47 + 0.5));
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
        double per_unit = 1 / copysign(MAX(fabs(across), fabs(down) * 0x1p-20 + 1e-300), across);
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

static Sampling choose_sampling(const Tile *tile, int width, int height) {
    const Texture *texture = tile->texture;
    bool unscaled = tile->u_across == ONE && tile->v_down == ONE && !tile->u_down && !tile->v_across;
    // Only WARPED clamps each texel's address, so the others must be known to stay inside.
    if (!unscaled || (int)(tile->u / ONE) + width >= texture->width ||
        (int)(tile->v / ONE) + height >= texture->height)
        return WARPED;
    return (tile->u | tile->v) % ONE < ONE / WEIGHTS ? ALIGNED : SHIFTED;
}

void draw_sprite(const Job *job, Sprite sprite, Box in_band) {
    const Texture *texture = sprite.texture;
    const float *m = job->scene.transforms + 6 * sprite.index;
    double scale = 1 / determinant(m);
    Ramp u = {0, m[4] * scale, -m[1] * scale}, v = {0, -m[3] * scale, m[0] * scale};
    Paint paint;
    choose_paint(&job->scene, sprite.index, &paint);
    Tile tile;
    tile.texture = texture, tile.paint = &paint, tile.stride = job->canvas.stride;
    tile.u_across = fixed(u.across), tile.u_down = fixed(u.down);
    tile.v_across = fixed(v.across), tile.v_down = fixed(v.down);

    Box box = overlap(in_band, job->patch);
    int top = in_band.top;
    for (int left = box.left - (box.left - in_band.left) % TILE_WIDTH; left < box.right; left += TILE_WIDTH) {
        double x = left + 0.5 - m[2], y = top + 0.5 - m[5];
        u.at_origin = x * u.across + y * u.down, v.at_origin = x * v.across + y * v.down;
        // From the first texel's centre, and half a weight on, so that cutting off bits rounds.
        tile.u = fixed(u.at_origin - texture->left - 0.5 + 0.5 / WEIGHTS);
        tile.v = fixed(v.at_origin - texture->top - 0.5 + 0.5 / WEIGHTS);
        tile.origin = job->canvas.pixels + (size_t)top * tile.stride + left;
        tile.box = (Box){(int16_t)MAX(box.left - left, 0), (int16_t)(box.top - top),
                         (int16_t)MIN(box.right - left, TILE_WIDTH), (int16_t)(box.bottom - top)};
        tile.sampling = choose_sampling(&tile, MIN(in_band.right - left, TILE_WIDTH), in_band.bottom - top);
        if (tile.sampling == WARPED)
            set_outline(&tile, u, v);
        job->draw_tile(&tile);
    }
}
