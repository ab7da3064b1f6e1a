// Tiles in SSE2, which every x86-64 processor has. A number in a name is the width of a lane in bits.

#include "kernel.h"

#ifdef X86
#include <emmintrin.h>

#define INLINE ALWAYS_INLINE
#define DRAW_TILE void draw_tile_sse2
#define LANES 4
typedef __m128i Vector;

INLINE Vector load(const void *from) { return _mm_loadu_si128(from); }
INLINE void store(void *to, Vector a) { _mm_storeu_si128(to, a); }
INLINE void prefetch(const void *from) { _mm_prefetch(from, _MM_HINT_T0); }
INLINE Vector all16(int16_t n) { return _mm_set1_epi16(n); }
INLINE Vector all32(uint32_t n) { return _mm_set1_epi32((int)n); }
INLINE Vector all64(const void *from) { return _mm_shuffle_epi32(_mm_loadl_epi64(from), 0x44); }
// 0, n, 2n...
INLINE Vector ramp32(uint32_t n) { return _mm_setr_epi32(0, (int)n, (int)(2 * n), (int)(3 * n)); }

INLINE Vector add16(Vector a, Vector b) { return _mm_add_epi16(a, b); }
INLINE Vector add32(Vector a, Vector b) { return _mm_add_epi32(a, b); }
INLINE Vector add_saturated16(Vector a, Vector b) { return _mm_adds_epi16(a, b); }
INLINE Vector subtract16(Vector a, Vector b) { return _mm_sub_epi16(a, b); }
INLINE Vector multiply16(Vector a, Vector b) { return _mm_mullo_epi16(a, b); }
// To the right, unsigned.
INLINE Vector shift16(Vector a, int bits) { return _mm_srli_epi16(a, bits); }
// To the left.
INLINE Vector raise64(Vector a, int bits) { return _mm_slli_epi64(a, bits); }
// To 0 up to `high`, signed.
INLINE Vector clamp16(Vector a, Vector high) { return _mm_min_epi16(_mm_max_epi16(a, all16(0)), high); }
// a * b / 65536, and a * b / 32768.
INLINE Vector scale_unsigned(Vector a, Vector b) { return _mm_mulhi_epu16(a, b); }
INLINE Vector scale_signed(Vector a, Vector b) { return _mm_slli_epi16(_mm_mulhi_epi16(a, b), 1); }
// The sum of the products of each pair of 16 bits.
INLINE Vector dot16(Vector a, Vector b) { return _mm_madd_epi16(a, b); }
// The same for pairs of unsigned `bytes` and signed `weights`.
INLINE Vector weigh(Vector bytes, Vector weights) {
    Vector even = multiply16(_mm_and_si128(bytes, all16(255)), _mm_srai_epi16(_mm_slli_epi16(weights, 8), 8));
    return add16(even, multiply16(shift16(bytes, 8), _mm_srai_epi16(weights, 8)));
}
// A mask.
INLINE Vector less32(Vector a, Vector b) { return _mm_cmpgt_epi32(b, a); }
// `a` where `mask` is set, and otherwise `b`.
INLINE Vector choose(Vector mask, Vector a, Vector b) {
    return _mm_or_si128(_mm_and_si128(mask, a), _mm_andnot_si128(mask, b));
}
// The upper 16 of each 32 bits of `u` and of `v`, as pairs.
INLINE Vector whole_parts(Vector u, Vector v) {
    return _mm_or_si128(_mm_srli_epi32(u, 16), _mm_and_si128(v, all32(0xFFFF0000)));
}

// The rest move data within 128 bits. A wider vector does the same to each 128 of its own.

// Bytes from `a` and `b` in turn.
INLINE Vector zip_low(Vector a, Vector b) { return _mm_unpacklo_epi8(a, b); }
INLINE Vector zip_high(Vector a, Vector b) { return _mm_unpackhi_epi8(a, b); }
// 64 bits from `a`, and 64 from `b`.
INLINE Vector low_halves(Vector a, Vector b) { return _mm_unpacklo_epi64(a, b); }
INLINE Vector high_halves(Vector a, Vector b) { return _mm_unpackhi_epi64(a, b); }
// 16 bits to 8: divided by 128, rounded and clamped.
INLINE Vector narrow(Vector low, Vector high) {
    return _mm_packus_epi16(shift16(add16(low, all16(64)), 7), shift16(add16(high, all16(64)), 7));
}
// Each pixel's alpha, in all its four channels.
INLINE Vector alphas(Vector a) { return _mm_shufflehi_epi16(_mm_shufflelo_epi16(a, 0xFF), 0xFF); }
// The lower 16 of each 32 bits, in all four channels of that pixel.
INLINE Vector spread_low(Vector a) { return _mm_shuffle_epi32(_mm_shufflelo_epi16(a, 0xA0), 0x50); }
INLINE Vector spread_high(Vector a) { return _mm_shuffle_epi32(_mm_shufflehi_epi16(a, 0xA0), 0xFA); }
// The two texels at the first offset, zipped with the two below. The next 128 bits take the fifth offset.
INLINE Vector gather(const uint32_t *texels, ptrdiff_t stride, const uint32_t *offsets) {
    const uint32_t *at = texels + offsets[0];
    return zip_low(_mm_loadl_epi64((const void *)at), _mm_loadl_epi64((const void *)(at + stride)));
}
// The texels at the first two offsets, each zipped with the one to its right.
INLINE Vector gather_across(const uint32_t *texels, const uint32_t *offsets) {
    Vector both = _mm_unpacklo_epi32(_mm_loadl_epi64((const void *)(texels + offsets[0])),
                                     _mm_loadl_epi64((const void *)(texels + offsets[1])));
    return zip_low(both, high_halves(both, both));
}

#include "tile.h"
#endif
