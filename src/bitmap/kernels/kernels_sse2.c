/* The vector kernels, compiled for SSE2. */
#include "core/base/cpu.h"

#ifdef DIP_HAS_X86_KERNELS
#include "bitmap/kernels/vector_128.h"

#include "bitmap/kernels/vector_kernels.h"

#include <emmintrin.h>

static ALWAYS_INLINE Vector pixels_add_saturated(Vector a, Vector b)
{
    return (Vector)_mm_adds_epu8((__m128i)a, (__m128i)b);
}

static ALWAYS_INLINE Vector numbers_clamp(Vector v, Vector high)
{
    v &= ~(Vector)((SignedVector)v >> 31);
    Vector over = (Vector)((SignedVector)v > (SignedVector)high);
    return (high & over) | (v & ~over);
}

static ALWAYS_INLINE Vector texels_from_window(const Pixel *window, Vector offsets)
{
    return texels_gather(window, offsets & (LANES - 1));
}

static ALWAYS_INLINE uint32_t vector_nonzero_lanes(Vector v)
{
    return (uint32_t)_mm_movemask_ps((__m128)(v != 0));
}

static ALWAYS_INLINE void vector_store_words(void *memory, Vector v)
{
    __m128i extended = _mm_srai_epi32((__m128i)(v << 16), 16); /* Only signed numbers pack. */
    _mm_storel_epi64(memory, _mm_packs_epi32(extended, extended));
}

static ALWAYS_INLINE WordVector scale_words(WordVector a, WordVector b)
{
    return (WordVector)_mm_mulhi_epu16((__m128i)(a * b + 128), _mm_set1_epi16(257));
}

static ALWAYS_INLINE Vector words_dot(WordVector a, WordVector b)
{
    return (Vector)_mm_madd_epi16((__m128i)a, (__m128i)b);
}

static ALWAYS_INLINE WordVector words_weigh(WordVector signed_words, WordVector weights)
{
    WordVector whole = (WordVector)_mm_srai_epi16((__m128i)signed_words, WEIGHT_BITS);
    WordVector rest = signed_words & (WEIGHT_ONE - 1);
    return whole * weights + ((rest * weights + WEIGHT_ONE / 2) >> WEIGHT_BITS);
}

const Kernels *dip_sse2_kernels(void)
{
    return &vector_kernels;
}
#endif
