// Reads a sprite from the frame's arrays: where it lands, and how it is coloured.
//
// Any float may arrive here. None becomes an integer before it is clamped.

#include <math.h>

#include "kernel.h"

#define BRIGHTEST 64.0f // a colour's multiplier; the queue takes a quarter of this

Transform sprite_transform(const Scene *scene, Sprite sprite) {
    const Texture *texture = sprite.texture;
    const Pair *pose = scene->pose + sprite.index, anchor = scene->anchors[sprite.index];
    double u = (double)anchor.x * texture->image_width, v = (double)anchor.y * texture->image_height;
    double to_x = scene->scale_x * texture->unit, to_y = scene->scale_y * texture->unit;
    Pair position = pose[0], x_axis = pose[scene->count], y_axis = pose[2 * scene->count];
    Ramp x = {0, x_axis.x * to_x, y_axis.x * to_x}, y = {0, x_axis.y * to_y, y_axis.y * to_y};
    x.at_origin = position.x * scene->scale_x - u * x.across - v * x.down;
    y.at_origin = position.y * scene->scale_y - u * y.across - v * y.down;
    return (Transform){x, y, x.across * y.down - x.down * y.across};
}

static float opacity_of(const Scene *scene, Sprite sprite) {
    return scene->tints ? CLAMP(scene->tints[scene->count + sprite.index].y, 0.0f, 1.0f) : 1;
}

static bool blends_by(const Scene *scene, Sprite sprite, float blend) {
    return scene->styles && scene->styles[scene->count + sprite.index].x == blend;
}

// The first pixel whose centre is at or past `edge`.
static int16_t first_pixel(double edge) {
    double beyond = MAX_SIDE + 0.5 - edge;
    return (int16_t)(MAX_SIDE - (int)CLAMP(beyond, 0.0, (double)MAX_SIDE));
}

static void find_reach(Ramp ramp, const Texture *texture, int16_t *first, int16_t *last) {
    double u0 = ramp.across * texture->low[0], u1 = ramp.across * texture->high[0];
    double v0 = ramp.down * texture->low[1], v1 = ramp.down * texture->high[1];
    *first = first_pixel(MIN(u0, u1) + MIN(v0, v1) + ramp.at_origin - NUDGE);
    *last = first_pixel(MAX(u0, u1) + MAX(v0, v1) + ramp.at_origin - NUDGE);
}

Box sprite_bounds(const Scene *scene, Sprite sprite) {
    Transform to = sprite_transform(scene, sprite);
    bool has_area =
        fabs(to.determinant) >= 1e-12 && isfinite(to.determinant + to.x.at_origin + to.y.at_origin);
    Box box = {0};
    if (!has_area || !sprite.texture->width || opacity_of(scene, sprite) == 0)
        return box;
    find_reach(to.x, sprite.texture, &box.left, &box.right);
    find_reach(to.y, sprite.texture, &box.top, &box.bottom);
    if (!scene->clips)
        return box;
    Pair low = scene->clips[sprite.index], high = scene->clips[scene->count + sprite.index];
    return overlap(box, (Box){first_pixel(low.x * scene->scale_x), first_pixel(low.y * scene->scale_y),
                              first_pixel(high.x * scene->scale_x), first_pixel(high.y * scene->scale_y)});
}

bool sprite_is_solid(const Scene *scene, Sprite sprite) {
    Transform to = sprite_transform(scene, sprite);
    return sprite.texture->opaque && to.x.down == 0 && to.y.across == 0 && opacity_of(scene, sprite) == 1 &&
           !blends_by(scene, sprite, BLEND_ADD) && !blends_by(scene, sprite, BLEND_MULTIPLY);
}

static int16_t factor(float fraction) { return (int16_t)CLAMP(fraction * 32768, -32767, 32767); }

void sprite_paint(const Scene *scene, Sprite sprite, Paint *paint) {
    static const float luma[] = {0.299f, 0.587f, 0.114f};
    float color[] = {1, 1, 1}, grey = 0, flash = 0;
    if (scene->tints) {
        const Pair *tint = scene->tints + sprite.index;
        color[0] = tint->x, color[1] = tint->y, color[2] = tint[scene->count].x;
    }
    if (scene->styles) {
        grey = CLAMP(scene->styles[sprite.index].x, 0.0f, 1.0f);
        flash = CLAMP(scene->styles[sprite.index].y, 0.0f, 1.0f);
    }
    float opacity = opacity_of(scene, sprite), cover = blends_by(scene, sprite, BLEND_ADD) ? 0 : opacity;
    paint->shading = PLAIN, paint->multiplies = blends_by(scene, sprite, BLEND_MULTIPLY);
    if (color[0] == 1 && color[1] == 1 && color[2] == 1 && cover == 1 && grey == 0 && flash == 0)
        return;

    float gain = 1;
    for (int channel = 0; channel < 3; channel++) {
        color[channel] = CLAMP(color[channel], -BRIGHTEST, BRIGHTEST) * opacity * (1 - flash);
        while (fabsf(color[channel]) + flash > gain)
            gain *= 2;
    }
    bool dims = gain == 1 && color[0] >= 0 && color[1] >= 0 && color[2] >= 0;
    paint->shading = dims && grey == 0 && flash == 0 ? TINTED : MIXED, paint->gain = (int16_t)gain;
    for (int channel = 0; channel < 3; channel++) {
        int named = scene->bgra ? 2 - channel : channel;
        paint->own[channel] = factor(color[named] * (1 - grey) / gain);
        paint->shared[channel] = factor(color[named] * grey * luma[named] / gain);
    }
    paint->own[3] = factor(cover / gain), paint->shared[3] = factor(opacity * flash / gain);
}
