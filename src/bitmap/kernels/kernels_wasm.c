/* The vector kernels, compiled for WebAssembly. */
#include "bitmap/kernels/vector_128.h"

#include "bitmap/kernels/vector_kernels.h"

#include <wasm_simd128.h>

static ALWAYS_INLINE Vector pixels_add_saturated(Vector a, Vector b)
{
    return (Vector)wasm_u8x16_add_sat((v128_t)a, (v128_t)b);
}

static ALWAYS_INLINE Vector numbers_clamp(Vector v, Vector high)
{
    return (Vector)wasm_i32x4_min(wasm_i32x4_max((v128_t)v, wasm_i32x4_splat(0)), (v128_t)high);
}

static ALWAYS_INLINE Vector texels_from_window(const Pixel *window, Vector offsets)
{
    Vector bytes = (offsets & (LANES - 1)) * 0x04040404 + 0x03020100;
    return (Vector)wasm_i8x16_swizzle((v128_t)vector_load(window), (v128_t)bytes);
}

static ALWAYS_INLINE uint32_t vector_nonzero_lanes(Vector v)
{
    return (uint32_t)wasm_i32x4_bitmask((v128_t)(v != 0));
}

static ALWAYS_INLINE void vector_store_words(void *memory, Vector v)
{
    wasm_v128_store64_lane(memory, wasm_u16x8_narrow_i32x4((v128_t)v, (v128_t)v), 0);
}

static ALWAYS_INLINE WordVector scale_words(WordVector a, WordVector b)
{
    WordVector biased = a * b + 128;
    return (biased + (biased >> 8)) >> 8;
}

static ALWAYS_INLINE Vector words_dot(WordVector a, WordVector b)
{
    return (Vector)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b);
}

static ALWAYS_INLINE WordVector words_weigh(WordVector signed_words, WordVector weights)
{
    return (WordVector)wasm_i16x8_q15mulr_sat((v128_t)signed_words,
                                              (v128_t)(weights << (15 - WEIGHT_BITS)));
}

const Kernels *dip_wasm_kernels(void)
{
    return &vector_kernels;
}
