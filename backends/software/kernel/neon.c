// Tiles in NEON; sse2.c says what each operation does.

#include "kernel.h"

#ifdef ARM
#include <arm_neon.h>
#ifndef __GNUC__
#include <intrin.h>
#define __builtin_prefetch __prefetch
#endif

#define INLINE ALWAYS_INLINE
#define DRAW_TILE void draw_tile_neon
#define LANES 4
typedef int16x8_t Vector;

#define AS(type, vector) vreinterpretq_##type##_s16(vector)
#define FROM(type, vector) vreinterpretq_s16_##type(vector)

INLINE Vector load(const void *from) { return FROM(u8, vld1q_u8(from)); }
INLINE void store(void *to, Vector a) { vst1q_u8(to, AS(u8, a)); }
INLINE void prefetch(const void *from) { __builtin_prefetch(from); }
INLINE Vector all16(int16_t n) { return vdupq_n_s16(n); }
INLINE Vector all32(uint32_t n) { return FROM(u32, vdupq_n_u32(n)); }
INLINE Vector all64(const void *from) { return vcombine_s16(vld1_s16(from), vld1_s16(from)); }
INLINE Vector ramp32(uint32_t n) {
    static const uint32_t lanes[] = {0, 1, 2, 3};
    return FROM(u32, vmulq_n_u32(vld1q_u32(lanes), n));
}

INLINE Vector add16(Vector a, Vector b) { return FROM(u16, vaddq_u16(AS(u16, a), AS(u16, b))); }
INLINE Vector add32(Vector a, Vector b) { return FROM(u32, vaddq_u32(AS(u32, a), AS(u32, b))); }
INLINE Vector add_saturated16(Vector a, Vector b) { return vqaddq_s16(a, b); }
INLINE Vector subtract16(Vector a, Vector b) { return vsubq_s16(a, b); }
INLINE Vector multiply16(Vector a, Vector b) { return vmulq_s16(a, b); }
INLINE Vector shift16(Vector a, int bits) { return FROM(u16, vshlq_u16(AS(u16, a), all16((int16_t)-bits))); }
INLINE Vector raise64(Vector a, int bits) { return FROM(u64, vshlq_u64(AS(u64, a), vdupq_n_s64(bits))); }
INLINE Vector clamp16(Vector a, Vector high) { return vminq_s16(vmaxq_s16(a, all16(0)), high); }
// Every caller's `a` may use all 16 bits, which rules out the one-step signed form.
INLINE Vector scale_unsigned(Vector a, Vector b) {
    uint32x4_t low = vmull_u16(vget_low_u16(AS(u16, a)), vget_low_u16(AS(u16, b)));
    return vuzp2q_s16(FROM(u32, low), FROM(u32, vmull_high_u16(AS(u16, a), AS(u16, b))));
}
INLINE Vector scale_signed(Vector a, Vector b) { return vqrdmulhq_s16(a, b); }
INLINE Vector dot16(Vector a, Vector b) {
    return FROM(s32, vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b)));
}
INLINE Vector weigh(Vector bytes, Vector weights) {
    Vector even = vmulq_s16(vandq_s16(bytes, all16(255)), vshrq_n_s16(vshlq_n_s16(weights, 8), 8));
    return vmlaq_s16(even, shift16(bytes, 8), vshrq_n_s16(weights, 8));
}
INLINE Vector less32(Vector a, Vector b) { return FROM(u32, vcltq_s32(AS(s32, a), AS(s32, b))); }
INLINE Vector choose(Vector mask, Vector a, Vector b) { return vbslq_s16(AS(u16, mask), a, b); }
INLINE Vector whole_parts(Vector u, Vector v) { return vtrn2q_s16(u, v); }

INLINE Vector zip_low(Vector a, Vector b) { return FROM(u8, vzip1q_u8(AS(u8, a), AS(u8, b))); }
INLINE Vector zip_high(Vector a, Vector b) { return FROM(u8, vzip2q_u8(AS(u8, a), AS(u8, b))); }
INLINE Vector low_halves(Vector a, Vector b) { return vcombine_s16(vget_low_s16(a), vget_low_s16(b)); }
INLINE Vector high_halves(Vector a, Vector b) { return vcombine_s16(vget_high_s16(a), vget_high_s16(b)); }
INLINE Vector narrow(Vector low, Vector high) {
    return FROM(u8, vqrshrun_high_n_s16(vqrshrun_n_s16(low, 7), high, 7));
}

// Fills the vector's halves with the 16-bit lanes of these numbers.
INLINE Vector repeat(Vector a, uint64_t first, uint64_t second) {
    uint8x8_t low = vcreate_u8(0x0100010001000100 + first * 0x0202020202020202);
    uint8x8_t high = vcreate_u8(0x0100010001000100 + second * 0x0202020202020202);
    return FROM(u8, vqtbl1q_u8(AS(u8, a), vcombine_u8(low, high)));
}
INLINE Vector alphas(Vector a) { return repeat(a, 3, 7); }
INLINE Vector spread_low(Vector a) { return repeat(a, 0, 2); }
INLINE Vector spread_high(Vector a) { return repeat(a, 4, 6); }

INLINE Vector gather(const uint32_t *texels, ptrdiff_t stride, const uint32_t *offsets) {
    return zip_low(load(texels + offsets[0]), load(texels + offsets[0] + stride));
}
INLINE Vector gather_across(const uint32_t *texels, const uint32_t *offsets) {
    Vector both = FROM(u32, vzip1q_u32(vld1q_u32(texels + offsets[0]), vld1q_u32(texels + offsets[1])));
    return zip_low(both, high_halves(both, both));
}

#include "tile.h"
#endif
