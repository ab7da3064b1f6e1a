// The arithmetic of the picture, on LANES pixels at once: filtering, shading and blending.
//
// Between filtering and blending, a channel has 16 bits, with 128 steps to each of its 255 levels.

enum { FULL = 255 * 128 };

// The channels of LANES pixels, in the order that `zip_low` and `zip_high` leave them.
typedef struct {
    Vector low, high;
} Wide;

// The filter weighs pairs of texels along one axis, and then the results along the other. These take the
// fractions of coordinates. For `weigh`, f of 128 becomes the signed bytes f - 128 and -f: 128 would not fit.
INLINE Vector first_weights(Vector at) { return add16(multiply16(shift16(at, 9), all16(-255)), all16(128)); }
INLINE Vector second_weights(Vector at) { return shift16(at, 1); }

// From two results of `weigh`, which are negative.
INLINE Vector between(Vector one, Vector other, Vector weights) {
    return subtract16(scale_signed(subtract16(one, other), weights), one);
}

INLINE Vector shade_vivid(const Paint *paint, Vector color) {
    int16_t pixels[LANES / 2][4];
    store(pixels, color);
    for (int at = 0; at < LANES / 2; at++) {
        float shared = 0;
        for (int channel = 0; channel < 4; channel++)
            shared += paint->shared[channel] * pixels[at][channel];
        for (int channel = 0; channel < 4; channel++) {
            float sum = paint->own[channel] * pixels[at][channel] + (channel < 3 ? shared : 0);
            pixels[at][channel] = (int16_t)CLAMP(sum, 0.0f, (float)FULL);
        }
    }
    return load(pixels);
}

INLINE Vector shade_mixed(const Paint *paint, Vector color) {
    static const uint16_t all_but_alpha[] = {65535, 65535, 65535, 0};
    Vector sum = scale_unsigned(color, all64(paint->shared16));
    sum = add16(sum, raise64(sum, 32));
    sum = add16(sum, raise64(sum, 16));
    return add16(scale_unsigned(color, all64(paint->own16)),
                 scale_unsigned(alphas(sum), all64(all_but_alpha)));
}

INLINE void shade(const Paint *paint, Wide *restrict colors, int count) {
    if (paint->shading == TINTED) {
        Vector own = all64(paint->own16);
        for (int at = 0; at < count; at++)
            colors[at] = (Wide){scale_unsigned(colors[at].low, own), scale_unsigned(colors[at].high, own)};
    } else if (paint->shading == MIXED) {
        for (int at = 0; at < count; at++)
            colors[at] = (Wide){shade_mixed(paint, colors[at].low), shade_mixed(paint, colors[at].high)};
    } else if (paint->shading == VIVID) {
        for (int at = 0; at < count; at++)
            colors[at] = (Wide){shade_vivid(paint, colors[at].low), shade_vivid(paint, colors[at].high)};
    }
}

// `beneath` has each byte twice, which makes 255 into 65535. Light is added by a colour with no alpha.
INLINE Vector over(Vector color, Vector beneath) {
    return add_saturated16(color, scale_unsigned(beneath, subtract16(all16(FULL), alphas(color))));
}

INLINE Vector first_lanes(int count) { return less32(ramp32(1), all32(count)); }

// Pixels outside `mask` are written back as they were.
INLINE void blend(uint32_t *pixels, Wide color, Vector mask) {
    Vector old = load(pixels);
    Vector blended = narrow(over(color.low, zip_low(old, old)), over(color.high, zip_high(old, old)));
    store(pixels, choose(mask, blended, old));
}
