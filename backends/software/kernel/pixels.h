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
INLINE Vector second_weights(Vector at) { return multiply16(shift16(at, 9), all16(256)); }

// From two results of `weigh`, which are negative.
INLINE Vector between(Vector one, Vector other, Vector weights) {
    return subtract16(scale_signed(subtract16(one, other), weights), one);
}

INLINE Vector mixed(Vector color, Vector own, Vector shared, Vector gain, Vector most) {
    static const int16_t all_but_alpha[] = {1, 1, 1, 0};
    Vector sum = scale_signed(color, shared);
    sum = add16(sum, raise64(sum, 32));
    sum = add16(sum, raise64(sum, 16));
    sum = add_saturated16(scale_signed(color, own), multiply16(alphas(sum), all64(all_but_alpha)));
    return multiply16(clamp16(sum, most), gain);
}

INLINE void shade(const Paint *paint, Wide *colors, int count) {
    if (paint->shading == TINTED) {
        Vector own = all64(paint->own);
        for (int at = 0; at < count; at++)
            colors[at] = (Wide){scale_signed(colors[at].low, own), scale_signed(colors[at].high, own)};
    } else if (paint->shading == MIXED) {
        Vector own = all64(paint->own), shared = all64(paint->shared);
        Vector gain = all16(paint->gain), most = all16(FULL / paint->gain);
        for (int at = 0; at < count; at++)
            colors[at] = (Wide){mixed(colors[at].low, own, shared, gain, most),
                                mixed(colors[at].high, own, shared, gain, most)};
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

// `over`, with the colour first darkened by what is beneath. Rounding may have left it just below 0.
INLINE Vector times(Vector color, Vector beneath) {
    color = clamp16(color, all16(FULL));
    Vector uncovered = scale_unsigned(beneath, subtract16(all16(FULL), alphas(color)));
    return add_saturated16(scale_unsigned(beneath, color), uncovered);
}

INLINE void multiply(uint32_t *pixels, Wide color, Vector mask) {
    Vector old = load(pixels);
    Vector blended = narrow(times(color.low, zip_low(old, old)), times(color.high, zip_high(old, old)));
    store(pixels, choose(mask, blended, old));
}
