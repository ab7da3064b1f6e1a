// Tiles in AVX2; sse2.c says what each operation does. Only these functions are compiled for it, so the
// build needs no flag and the module loads on any x86-64 processor.

#include "kernel.h"

#ifdef X86
#include <immintrin.h>

#if defined(__GNUC__) || defined(__clang__)
#define TARGET __attribute__((target("avx2")))
#else
#define TARGET // MSVC takes any intrinsic anywhere
#endif

#ifdef _WIN32
#include <windows.h>
bool has_avx2(void) { return IsProcessorFeaturePresent(40); } // PF_AVX2_INSTRUCTIONS_AVAILABLE
#else
bool has_avx2(void) { return __builtin_cpu_supports("avx2"); }
#endif

#define INLINE ALWAYS_INLINE TARGET
#define DRAW_TILE TARGET void draw_tile_avx2
#define LANES 8
typedef __m256i Vector;

INLINE Vector load(const void *from) { return _mm256_loadu_si256(from); }
INLINE void store(void *to, Vector a) { _mm256_storeu_si256(to, a); }
INLINE void prefetch(const void *from) { _mm_prefetch(from, _MM_HINT_T0); }
INLINE Vector all16(int16_t n) { return _mm256_set1_epi16(n); }
INLINE Vector all32(uint32_t n) { return _mm256_set1_epi32((int)n); }
INLINE Vector all64(const void *from) { return _mm256_broadcastq_epi64(_mm_loadl_epi64(from)); }
INLINE Vector ramp32(uint32_t n) {
    return _mm256_mullo_epi32(all32(n), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}

INLINE Vector add16(Vector a, Vector b) { return _mm256_add_epi16(a, b); }
INLINE Vector add32(Vector a, Vector b) { return _mm256_add_epi32(a, b); }
INLINE Vector add_saturated16(Vector a, Vector b) { return _mm256_adds_epi16(a, b); }
INLINE Vector subtract16(Vector a, Vector b) { return _mm256_sub_epi16(a, b); }
INLINE Vector multiply16(Vector a, Vector b) { return _mm256_mullo_epi16(a, b); }
INLINE Vector shift16(Vector a, int bits) { return _mm256_srli_epi16(a, bits); }
INLINE Vector raise64(Vector a, int bits) { return _mm256_slli_epi64(a, bits); }
INLINE Vector clamp16(Vector a, Vector high) { return _mm256_min_epi16(_mm256_max_epi16(a, all16(0)), high); }
INLINE Vector scale_unsigned(Vector a, Vector b) { return _mm256_mulhi_epu16(a, b); }
INLINE Vector scale_signed(Vector a, Vector b) { return _mm256_mulhrs_epi16(a, b); }
INLINE Vector dot16(Vector a, Vector b) { return _mm256_madd_epi16(a, b); }
INLINE Vector weigh(Vector bytes, Vector weights) { return _mm256_maddubs_epi16(bytes, weights); }
INLINE Vector less32(Vector a, Vector b) { return _mm256_cmpgt_epi32(b, a); }
INLINE Vector choose(Vector mask, Vector a, Vector b) { return _mm256_blendv_epi8(b, a, mask); }
INLINE Vector whole_parts(Vector u, Vector v) {
    return _mm256_blend_epi16(_mm256_srli_epi32(u, 16), v, 0xAA);
}

INLINE Vector zip_low(Vector a, Vector b) { return _mm256_unpacklo_epi8(a, b); }
INLINE Vector zip_high(Vector a, Vector b) { return _mm256_unpackhi_epi8(a, b); }
INLINE Vector low_halves(Vector a, Vector b) { return _mm256_unpacklo_epi64(a, b); }
INLINE Vector high_halves(Vector a, Vector b) { return _mm256_unpackhi_epi64(a, b); }
INLINE Vector narrow(Vector low, Vector high) {
    return _mm256_packus_epi16(scale_signed(low, all16(256)), scale_signed(high, all16(256)));
}

// Fills the halves of each 128 bits with the 16-bit lanes of these numbers.
INLINE Vector repeat(Vector a, int first, int second) {
    long long low = 0x0100010001000100 + first * 0x0202020202020202;
    long long high = 0x0100010001000100 + second * 0x0202020202020202;
    return _mm256_shuffle_epi8(a, _mm256_setr_epi64x(low, high, low, high));
}
INLINE Vector alphas(Vector a) { return repeat(a, 3, 7); }
INLINE Vector spread_low(Vector a) { return repeat(a, 0, 2); }
INLINE Vector spread_high(Vector a) { return repeat(a, 4, 6); }

// Plain loads: the gather instruction is slower on most processors.
INLINE Vector gather(const uint32_t *texels, ptrdiff_t stride, const uint32_t *offsets) {
    const uint32_t *below = texels + stride;
    return zip_low(_mm256_blend_epi32(all64(texels + offsets[0]), all64(texels + offsets[4]), 0xF0),
                   _mm256_blend_epi32(all64(below + offsets[0]), all64(below + offsets[4]), 0xF0));
}
INLINE Vector gather_across(const uint32_t *texels, const uint32_t *offsets) {
    Vector low = _mm256_blend_epi32(all64(texels + offsets[0]), all64(texels + offsets[1]), 0xCC);
    Vector high = _mm256_blend_epi32(all64(texels + offsets[4]), all64(texels + offsets[5]), 0xCC);
    long long first = 0x0703060205010400, second = 0x0F0B0E0A0D090C08;
    return _mm256_shuffle_epi8(_mm256_blend_epi32(low, high, 0xF0),
                               _mm256_setr_epi64x(first, second, first, second));
}

#include "tile.h"
#endif
