/* Vectors of 32-bit numbers, in the compiler's own vector types, so that arithmetic is written with
 * the ordinary operators. Define LANE_COUNT as 1, 4, 8 or 16 first, to suit the instruction set
 * that the file is compiled for. Only what the compiler does badly by itself is spelt in
 * intrinsics.
 *
 * Every operation on floats is one that IEEE 754 rounds exactly, so all widths give the same bits.
 */
#ifndef DIP_CORE_BASE_LANES_H
#define DIP_CORE_BASE_LANES_H

#include "core/base/compiler.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#if LANE_COUNT == 16
#define X86(operation) _mm512_##operation
#elif LANE_COUNT == 8
#define X86(operation) _mm256_##operation
#elif LANE_COUNT == 4 && defined(__SSE2__)
#define X86(operation) _mm_##operation
#endif

#ifdef X86
#include <immintrin.h>
#elif LANE_COUNT == 4 && defined(__aarch64__)
#include <arm_neon.h>
#endif

/* A comparison gives Ints, with all bits set in the lanes where it holds. */
typedef int32_t Ints __attribute__((vector_size(4 * LANE_COUNT)));
typedef uint32_t Uints __attribute__((vector_size(4 * LANE_COUNT)));
typedef float Floats __attribute__((vector_size(4 * LANE_COUNT)));
typedef int16_t Shorts __attribute__((vector_size(4 * LANE_COUNT))); /* Two to a lane. */
typedef uint16_t Ushorts __attribute__((vector_size(4 * LANE_COUNT)));
typedef uint8_t LaneBytes __attribute__((vector_size(LANE_COUNT)));
typedef long long Register __attribute__((vector_size(LANE_COUNT > 1 ? 4 * LANE_COUNT : 8)));

static ALWAYS_INLINE Ints ints_load(const void *memory)
{
    Ints v;
    memcpy(&v, memory, sizeof v);
    return v;
}

static ALWAYS_INLINE void ints_store(void *memory, Ints v)
{
    memcpy(memory, &v, sizeof v);
}

static ALWAYS_INLINE Ints ints_splat(int32_t value)
{
    return (Ints){0} + value;
}

static ALWAYS_INLINE Floats floats_splat(float value)
{
    return value - (Floats){0};
}

static ALWAYS_INLINE Ints ints_lane_numbers(void)
{
    static const int32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return ints_load(numbers);
}

static ALWAYS_INLINE Floats floats_of(Ints v)
{
    return __builtin_convertvector(v, Floats);
}

/* Rounds toward zero. */
static ALWAYS_INLINE Ints ints_of(Floats v)
{
    return __builtin_convertvector(v, Ints);
}

static ALWAYS_INLINE Ints ints_select(Ints condition, Ints then, Ints otherwise)
{
    return (then & condition) | (otherwise & ~condition);
}

static ALWAYS_INLINE Floats floats_select(Ints condition, Floats then, Floats otherwise)
{
    return (Floats)ints_select(condition, (Ints)then, (Ints)otherwise);
}

static ALWAYS_INLINE Ints ints_min(Ints a, Ints b)
{
#if LANE_COUNT >= 8
    return (Ints)X86(min_epi32)((Register)a, (Register)b);
#else
    return ints_select(a < b, a, b);
#endif
}

static ALWAYS_INLINE Ints ints_max(Ints a, Ints b)
{
#if LANE_COUNT >= 8
    return (Ints)X86(max_epi32)((Register)a, (Register)b);
#else
    return ints_select(a > b, a, b);
#endif
}

/* The lowest number stays as it is. */
static ALWAYS_INLINE Ints ints_abs(Ints v)
{
#if LANE_COUNT >= 8
    return (Ints)X86(abs_epi32)((Register)v);
#else
    return (Ints)((Uints)(v ^ v >> 31) - (Uints)(v >> 31));
#endif
}

static ALWAYS_INLINE Floats floats_min(Floats a, Floats b)
{
#ifdef X86
    return X86(min_ps)(a, b);
#else
    return floats_select(a < b, a, b);
#endif
}

static ALWAYS_INLINE Floats floats_max(Floats a, Floats b)
{
#ifdef X86
    return X86(max_ps)(a, b);
#else
    return floats_select(a > b, a, b);
#endif
}

static ALWAYS_INLINE Floats floats_abs(Floats v)
{
    return (Floats)((Ints)v & INT32_MAX);
}

static ALWAYS_INLINE Floats floats_sqrt(Floats v)
{
#ifdef X86
    return X86(sqrt_ps)(v);
#elif LANE_COUNT == 4 && defined(__aarch64__)
    return (Floats)vsqrtq_f32((float32x4_t)v);
#else
    for (int i = 0; i < LANE_COUNT; i++)
        v[i] = sqrtf(v[i]);
    return v;
#endif
}

/* Reads a byte into each lane. */
static ALWAYS_INLINE Ints ints_load_bytes(const uint8_t *memory)
{
#if LANE_COUNT == 16
    return (Ints)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)memory));
#elif LANE_COUNT == 8
    return (Ints)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)memory));
#elif defined(X86)
    int32_t four = 0;
    memcpy(&four, memory, sizeof four);
    __m128i zero = _mm_setzero_si128();
    return (Ints)_mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(four), zero), zero);
#else
    LaneBytes bytes;
    memcpy(&bytes, memory, sizeof bytes);
    return __builtin_convertvector(bytes, Ints);
#endif
}

/* Reads two bytes into each lane. */
static ALWAYS_INLINE Ints ints_load_pairs(const uint8_t *memory)
{
#if LANE_COUNT == 16
    return (Ints)_mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)memory));
#elif LANE_COUNT == 8
    return (Ints)_mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)memory));
#elif defined(X86)
    return (Ints)_mm_unpacklo_epi16(_mm_loadl_epi64((const void *)memory), _mm_setzero_si128());
#else
    uint16_t pairs __attribute__((vector_size(2 * LANE_COUNT)));
    memcpy(&pairs, memory, sizeof pairs);
    return __builtin_convertvector(pairs, Ints);
#endif
}

/* Reads three bytes into each lane, whose top byte is then arbitrary. It may touch up to eight
 * bytes after the last. */
static ALWAYS_INLINE Ints ints_load_triples(const uint8_t *memory)
{
#if LANE_COUNT >= 8
    Ints group = ints_lane_numbers() >> 2;
    Ints place = ints_lane_numbers() & 3;
    Register words = (Register)(3 * group + place);
#if LANE_COUNT == 16
    words = _mm512_permutexvar_epi32(words, _mm512_maskz_loadu_epi32(0x0fff, memory));
#else
    words = _mm256_permutevar8x32_epi32((Register)ints_load(memory), words);
#endif
    return (Ints)X86(shuffle_epi8)(words, (Register)(place * 0x03030303 + 0x03020100));
#else
    int32_t words[LANE_COUNT];
    for (ptrdiff_t i = 0; i < LANE_COUNT; i++)
        memcpy(&words[i], memory + 3 * i, sizeof words[i]);
#if LANE_COUNT == 4
    return (Ints){words[0], words[1], words[2], words[3]};
#else
    return (Ints){words[0]};
#endif
#endif
}

/* Writes the lanes of two vectors in turn. */
static ALWAYS_INLINE void ints_store_interleaved(void *memory, Ints even, Ints odd)
{
#if LANE_COUNT == 16
    Ints from = ints_lane_numbers() >> 1 | (ints_lane_numbers() & 1) << 4;
    Register both[] = {
        _mm512_permutex2var_epi32((Register)even, (Register)from, (Register)odd),
        _mm512_permutex2var_epi32((Register)even, (Register)(from + 8), (Register)odd)};
#elif LANE_COUNT == 8
    Register low = _mm256_unpacklo_epi32((Register)even, (Register)odd);
    Register high = _mm256_unpackhi_epi32((Register)even, (Register)odd);
    Register both[] = {_mm256_permute2x128_si256(low, high, 0x20),
                       _mm256_permute2x128_si256(low, high, 0x31)};
#elif LANE_COUNT == 4
    Ints both[] = {{even[0], odd[0], even[1], odd[1]}, {even[2], odd[2], even[3], odd[3]}};
#else
    Ints both[] = {even, odd};
#endif
    ints_store(memory, (Ints)both[0]);
    ints_store((char *)memory + sizeof even, (Ints)both[1]);
}

/* Takes every other lane of two vectors that follow each other, from lane 0 or 1 on. */
static ALWAYS_INLINE Ints ints_every_other(Ints low, Ints high, int first)
{
#if LANE_COUNT == 16
    Ints from = 2 * ints_lane_numbers() + first;
    return (Ints)_mm512_permutex2var_epi32((Register)low, (Register)from, (Register)high);
#elif LANE_COUNT == 8
    Floats mixed = first ? _mm256_shuffle_ps((Floats)low, (Floats)high, 0xdd)
                         : _mm256_shuffle_ps((Floats)low, (Floats)high, 0x88);
    return (Ints)_mm256_permute4x64_epi64((Register)mixed, 0xd8);
#elif defined(X86)
    return (Ints)(first ? _mm_shuffle_ps((Floats)low, (Floats)high, 0xdd)
                        : _mm_shuffle_ps((Floats)low, (Floats)high, 0x88));
#elif LANE_COUNT == 4
    return (Ints){low[first], low[2 + first], high[first], high[2 + first]};
#else
    return first ? high : low;
#endif
}

/* Multiplies lanes that are from 0 to 32767 by a factor that fits 16 bits with its sign. */
static ALWAYS_INLINE Ints ints_multiply_small(Ints v, int32_t factor)
{
#ifdef X86
    return (Ints)X86(madd_epi16)((Register)v, (Register)ints_splat(factor));
#else
    return v * factor;
#endif
}

/* Holds each number to the range from 0 to 255. */
static ALWAYS_INLINE Shorts shorts_clamp_to_byte(Shorts v)
{
#ifdef X86
    Register positive = X86(max_epi16)((Register)v, (Register){0});
    return (Shorts)X86(min_epi16)(positive, (Register)ints_splat(0x00ff00ff));
#else
    return ((v & ~(v >> 15)) | (v > 255)) & 255;
#endif
}

static ALWAYS_INLINE Shorts shorts_min(Shorts a, Shorts b)
{
#ifdef X86
    return (Shorts)X86(min_epi16)((Register)a, (Register)b);
#else
    return (a & (a < b)) | (b & ~(a < b));
#endif
}

static ALWAYS_INLINE Shorts shorts_max(Shorts a, Shorts b)
{
#ifdef X86
    return (Shorts)X86(max_epi16)((Register)a, (Register)b);
#else
    return (a & (a > b)) | (b & ~(a > b));
#endif
}

/* Writes each lane, which is from 0 to 255, as a byte. */
static ALWAYS_INLINE void ints_store_bytes(uint8_t *memory, Ints v)
{
#if LANE_COUNT == 16
    __m128i bytes = _mm512_cvtepi32_epi8((Register)v);
#elif LANE_COUNT == 8
    __m128i words = _mm_packs_epi32(_mm256_castsi256_si128((Register)v),
                                    _mm256_extracti128_si256((Register)v, 1));
    __m128i bytes = _mm_packus_epi16(words, words);
#elif defined(X86)
    __m128i words = _mm_packs_epi32((Register)v, (Register)v);
    __m128i bytes = _mm_packus_epi16(words, words);
#else
    LaneBytes bytes = __builtin_convertvector(v, LaneBytes);
#endif
    memcpy(memory, &bytes, LANE_COUNT);
}

/* Whether a comparison holds in any lane. */
static ALWAYS_INLINE bool ints_any(Ints condition)
{
#if LANE_COUNT == 16
    return _mm512_test_epi32_mask((Register)condition, (Register)condition) != 0;
#elif defined(X86)
    return X86(movemask_epi8)((Register)condition) != 0;
#else
    int32_t any = 0;
    for (int i = 0; i < LANE_COUNT; i++)
        any |= condition[i];
    return any != 0;
#endif
}

/* Packing stores the lanes of a set side by side. Where the instruction set cannot do that, it
 * stores all lanes, with zero in those that are not in the set. */
#if LANE_COUNT == 16
typedef __mmask16 LaneSet;

static ALWAYS_INLINE LaneSet lanes_where(Ints condition)
{
    return _mm512_test_epi32_mask((Register)condition, (Register)condition);
}

/* Merging into `v` avoids the false dependency that the zeroing form has on some processors. */
static ALWAYS_INLINE void ints_store_packed(int32_t *memory, Ints v, LaneSet lanes)
{
    ints_store(memory, (Ints)_mm512_mask_compress_epi32((Register)v, lanes, (Register)v));
}

static ALWAYS_INLINE int32_t lanes_packed_count(LaneSet lanes)
{
    return count_bits(lanes);
}
#elif LANE_COUNT == 8
typedef uint32_t LaneSet;

static ALWAYS_INLINE LaneSet lanes_where(Ints condition)
{
    return (LaneSet)_mm256_movemask_ps((Floats)condition);
}

/* The numbers of a set's lanes in order, four bits to each. */
#define LANE_IN_LIST(set, lane)                                                                    \
    (((set) >> (lane)&1U) * (lane) << 4 * __builtin_popcount((set) & ((1U << (lane)) - 1)))
#define LANE_LIST(set)                                                                             \
    (LANE_IN_LIST(set, 1) | LANE_IN_LIST(set, 2) | LANE_IN_LIST(set, 3) | LANE_IN_LIST(set, 4) |   \
     LANE_IN_LIST(set, 5) | LANE_IN_LIST(set, 6) | LANE_IN_LIST(set, 7))
#define LANE_LISTS_4(set)                                                                          \
    LANE_LIST(set), LANE_LIST((set) + 1), LANE_LIST((set) + 2), LANE_LIST((set) + 3)
#define LANE_LISTS_16(set)                                                                         \
    LANE_LISTS_4(set), LANE_LISTS_4((set) + 4), LANE_LISTS_4((set) + 8), LANE_LISTS_4((set) + 12)
#define LANE_LISTS_64(set)                                                                         \
    LANE_LISTS_16(set), LANE_LISTS_16((set) + 16), LANE_LISTS_16((set) + 32),                      \
        LANE_LISTS_16((set) + 48)

static ALWAYS_INLINE void ints_store_packed(int32_t *memory, Ints v, LaneSet lanes)
{
    static const uint32_t lists[] = {LANE_LISTS_64(0U), LANE_LISTS_64(64U), LANE_LISTS_64(128U),
                                     LANE_LISTS_64(192U)};
    Uints from = ((Uints){0} + lists[lanes]) >> (Uints)(4 * ints_lane_numbers());
    ints_store(memory, (Ints)_mm256_permutevar8x32_epi32((Register)v, (Register)from));
}

static ALWAYS_INLINE int32_t lanes_packed_count(LaneSet lanes)
{
    return count_bits(lanes);
}
#else
typedef Ints LaneSet;

static ALWAYS_INLINE LaneSet lanes_where(Ints condition)
{
    return condition;
}

static ALWAYS_INLINE void ints_store_packed(int32_t *memory, Ints v, LaneSet lanes)
{
    ints_store(memory, v & lanes);
}

static ALWAYS_INLINE int32_t lanes_packed_count(LaneSet lanes)
{
    (void)lanes;
    return LANE_COUNT;
}
#endif

/* Gives each lane the sum of the lanes up to and including it. The sums wrap. */
static ALWAYS_INLINE Uints uints_running_sum(Uints v)
{
#if LANE_COUNT == 16
    Register zero = _mm512_setzero_si512();
    v += (Uints)_mm512_alignr_epi32((Register)v, zero, 15);
    v += (Uints)_mm512_alignr_epi32((Register)v, zero, 14);
    v += (Uints)_mm512_alignr_epi32((Register)v, zero, 12);
    v += (Uints)_mm512_alignr_epi32((Register)v, zero, 8);
#elif LANE_COUNT == 8
    v += (Uints)_mm256_slli_si256((Register)v, 4);
    v += (Uints)_mm256_slli_si256((Register)v, 8);
    Register halves = _mm256_shuffle_epi32((Register)v, 0xff);
    v += (Uints)_mm256_permute2x128_si256(halves, halves, 0x08);
#elif defined(X86)
    v += (Uints)_mm_slli_si128((Register)v, 4);
    v += (Uints)_mm_slli_si128((Register)v, 8);
#elif LANE_COUNT == 4
    v += (Uints){0, v[0], v[1], v[2]};
    v += (Uints){0, 0, v[0], v[1]};
#endif
    return v;
}

static ALWAYS_INLINE Uints uints_splat_last(Uints v)
{
#if LANE_COUNT == 16
    return (Uints)_mm512_permutexvar_epi32(_mm512_set1_epi32(15), (Register)v);
#elif LANE_COUNT == 8
    return (Uints)_mm256_permutevar8x32_epi32((Register)v, _mm256_set1_epi32(7));
#else
    return (Uints){0} + v[LANE_COUNT - 1];
#endif
}

#endif
