/* The vector kernels, compiled for NEON on ARM64. */
#include "core/base/cpu.h"

#ifdef DIP_HAS_NEON_KERNELS
#include "bitmap/kernels/vector_128.h"

#include "bitmap/kernels/vector_kernels.h"

#include <arm_neon.h>

static ALWAYS_INLINE Vector pixels_add_saturated(Vector a, Vector b)
{
    return (Vector)vqaddq_u8((uint8x16_t)a, (uint8x16_t)b);
}

static ALWAYS_INLINE Vector numbers_clamp(Vector v, Vector high)
{
    return (Vector)vminq_s32(vmaxq_s32((int32x4_t)v, vdupq_n_s32(0)), (int32x4_t)high);
}

static ALWAYS_INLINE Vector texels_from_window(const Pixel *window, Vector offsets)
{
    Vector bytes = (offsets & (LANES - 1)) * 0x04040404 + 0x03020100;
    return (Vector)vqtbl1q_u8((uint8x16_t)vector_load(window), (uint8x16_t)bytes);
}

static ALWAYS_INLINE uint32_t vector_nonzero_lanes(Vector v)
{
    return vaddvq_u32((uint32x4_t)((Vector)(v != 0) & (Vector){1, 2, 4, 8}));
}

static ALWAYS_INLINE void vector_store_words(void *memory, Vector v)
{
    vst1_u8(memory, (uint8x8_t)vmovn_u32((uint32x4_t)v));
}

static ALWAYS_INLINE WordVector scale_words(WordVector a, WordVector b)
{
    uint16x8_t product = (uint16x8_t)(a * b);
    return (WordVector)vrshrq_n_u16(vrsraq_n_u16(product, product, 8), 8);
}

static ALWAYS_INLINE Vector words_dot(WordVector a, WordVector b)
{
    return (Vector)vpaddq_s32(vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b)),
                              vmull_high_s16((int16x8_t)a, (int16x8_t)b));
}

static ALWAYS_INLINE WordVector words_weigh(WordVector signed_words, WordVector weights)
{
    return (WordVector)vqrdmulhq_s16((int16x8_t)signed_words,
                                     (int16x8_t)(weights << (15 - WEIGHT_BITS)));
}

const Kernels *dip_neon_kernels(void)
{
    return &vector_kernels;
}
#endif
