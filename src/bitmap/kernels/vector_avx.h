/* The vector operations that AVX2 and AVX-512 spell alike. Their headers include it.
 *
 * AVX() and AVX_WHOLE() name an intrinsic of the width at hand. Shuffles and unpacking work within
 * blocks of 128 bits, and IN_EACH_BLOCK() repeats 16 bytes for them. */
#ifndef DIP_BITMAP_KERNELS_VECTOR_AVX_H
#define DIP_BITMAP_KERNELS_VECTOR_AVX_H

/* LANES pixels with 16 bits to a channel. */
typedef struct WideVector {
    Vector low, high;
} WideVector;

static ALWAYS_INLINE Vector vector_load(const void *memory)
{
    return AVX_WHOLE(loadu)(memory);
}

static ALWAYS_INLINE void vector_store(void *memory, Vector v)
{
    AVX_WHOLE(storeu)(memory, v);
}

static ALWAYS_INLINE Vector vector_splat(int32_t value)
{
    return AVX(set1_epi32)(value);
}

static ALWAYS_INLINE Vector vector_or(Vector a, Vector b)
{
    return AVX_WHOLE(or)(a, b);
}

static ALWAYS_INLINE Vector vector_and(Vector a, Vector b)
{
    return AVX_WHOLE(and)(a, b);
}

/* For an xor, GCC picks an AVX-512 instruction that waits for the old value of its result's
 * register, which chains each pixel's blend to the last one's. */
static ALWAYS_INLINE Vector vector_not(Vector v)
{
    return AVX(subs_epu8)(vector_splat(-1), v);
}

/* ---- Numbers, which wrap on overflow ---- */

static ALWAYS_INLINE Vector numbers_add(Vector a, Vector b)
{
    return AVX(add_epi32)(a, b);
}

static ALWAYS_INLINE Vector numbers_multiply(Vector a, Vector b)
{
    return AVX(mullo_epi32)(a, b);
}

/* Both factors must be from 0 to 32767. */
static ALWAYS_INLINE Vector numbers_multiply_small(Vector a, Vector b)
{
    return AVX(madd_epi16)(a, b);
}

static ALWAYS_INLINE Vector numbers_clamp(Vector v, Vector high)
{
    return AVX(min_epi32)(AVX(max_epi32)(v, AVX_WHOLE(setzero)()), high);
}

/* Both shifts bring in zeros. Every lane of `bits` is the same, from 0 to 31. */
static ALWAYS_INLINE Vector numbers_shift_right(Vector v, Vector bits)
{
    return AVX(srlv_epi32)(v, bits);
}

static ALWAYS_INLINE Vector numbers_shift_left(Vector v, Vector bits)
{
    return AVX(sllv_epi32)(v, bits);
}

static ALWAYS_INLINE Vector taps_texels(Vector taps)
{
    return AVX(srli_epi32)(taps, WEIGHT_BITS);
}

/* ---- Pixels ---- */

/* Packs four channels, each from 0 to 255, into pixels. */
static ALWAYS_INLINE Vector pixels_pack(Vector r, Vector g, Vector b, Vector a)
{
    return vector_or(vector_or(r, AVX(slli_epi32)(g, 8)),
                     vector_or(AVX(slli_epi32)(b, 16), AVX(slli_epi32)(a, 24)));
}

static ALWAYS_INLINE Vector pixels_add_saturated(Vector a, Vector b)
{
    return AVX(adds_epu8)(a, b);
}

/* Each pixel's alpha, in all four of its channels. */
static ALWAYS_INLINE Vector pixels_alpha(Vector v)
{
    return AVX(shuffle_epi8)(v,
                             IN_EACH_BLOCK(3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15));
}

static ALWAYS_INLINE Vector pixels_swap_red_and_blue(Vector v)
{
    return AVX(shuffle_epi8)(v,
                             IN_EACH_BLOCK(2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15));
}

/* Swaps the two low bytes of each lane, and clears the others. */
static ALWAYS_INLINE Vector numbers_swap_bytes(Vector v)
{
    return AVX(shuffle_epi8)(
        v, IN_EACH_BLOCK(1, 0, -1, -1, 5, 4, -1, -1, 9, 8, -1, -1, 13, 12, -1, -1));
}

/* divide_255() of each product of 16-bit lanes. */
static ALWAYS_INLINE Vector scale_words(Vector a, Vector b)
{
    Vector biased = AVX(add_epi16)(AVX(mullo_epi16)(a, b), AVX(set1_epi16)(128));
    return AVX(mulhi_epu16)(biased, AVX(set1_epi16)(257));
}

static ALWAYS_INLINE Vector even_channels(Vector v)
{
    return AVX_WHOLE(and)(v, AVX(set1_epi16)(255));
}

static ALWAYS_INLINE Vector odd_channels(Vector v)
{
    return AVX(srli_epi16)(v, 8);
}

static ALWAYS_INLINE Vector scale_channels(Vector v, Vector even_factors, Vector odd_factors)
{
    return vector_or(scale_words(even_channels(v), even_factors),
                     AVX(slli_epi16)(scale_words(odd_channels(v), odd_factors), 8));
}

/* divide_255(a * b), channel by channel. */
static ALWAYS_INLINE Vector pixels_multiply(Vector a, Vector b)
{
    return scale_channels(a, even_channels(b), odd_channels(b));
}

/* divide_255() of each pixel's channels times its lane of `levels`, which is from 0 to 255. */
static ALWAYS_INLINE Vector pixels_scale(Vector v, Vector levels)
{
    Vector factors = vector_or(levels, AVX(slli_epi32)(levels, 16));
    return scale_channels(v, factors, factors);
}

/* For each pixel, the sum of its channels times these weights. */
static ALWAYS_INLINE Vector pixels_weigh(Vector v, const int16_t weights[4])
{
    Vector even = AVX(unpacklo_epi16)(AVX(set1_epi16)(weights[0]), AVX(set1_epi16)(weights[2]));
    Vector odd = AVX(unpacklo_epi16)(AVX(set1_epi16)(weights[1]), AVX(set1_epi16)(weights[3]));
    return numbers_add(AVX(madd_epi16)(even_channels(v), even),
                       AVX(madd_epi16)(odd_channels(v), odd));
}

/* divide_255(target * (255 - the source's alpha)). */
static ALWAYS_INLINE Vector pixels_behind(Vector source, Vector target)
{
    Vector clear =
        AVX(shuffle_epi8)(vector_not(source), IN_EACH_BLOCK(3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11,
                                                            -1, 15, -1, 15, -1));
    return scale_channels(target, clear, clear);
}

/* ---- Weighted sums of pixels, as in pixel_of_shares() ---- */

static ALWAYS_INLINE WideVector shares_start(void)
{
    return (WideVector){AVX(set1_epi16)(SHARE_ONE / 2), AVX(set1_epi16)(SHARE_ONE / 2)};
}

static ALWAYS_INLINE WideVector shares_add(WideVector sum, Vector pixels, uint32_t share)
{
    Vector factor = AVX(set1_epi16)((int16_t)share);
    return (WideVector){AVX(add_epi16)(sum.low, AVX(mullo_epi16)(even_channels(pixels), factor)),
                        AVX(add_epi16)(sum.high, AVX(mullo_epi16)(odd_channels(pixels), factor))};
}

static ALWAYS_INLINE Vector shares_end(WideVector sum)
{
    return vector_or(odd_channels(sum.low), AVX_WHOLE(and)(sum.high, AVX(set1_epi16)(-256)));
}

/* ---- Fetching texels ---- */

/* Pairs are texels with their right neighbours, laid out for pairs_mix(): channel beside channel,
 * less 128 since one side of the multiply is signed. */
static ALWAYS_INLINE WideVector pairs_of(Vector left, Vector right)
{
    Vector bias = AVX(set1_epi8)(-128);
    left = AVX_WHOLE(xor)(left, bias);
    right = AVX_WHOLE(xor)(right, bias);
    return (WideVector){AVX(unpacklo_epi8)(left, right), AVX(unpackhi_epi8)(left, right)};
}

static ALWAYS_INLINE WideVector pairs_from_window(const Pixel *window, Vector offsets)
{
    return pairs_of(texels_from_window(window, offsets), texels_from_window(window + 1, offsets));
}

static ALWAYS_INLINE Vector gather_half(const Pixel *texels, const uint32_t *offsets)
{
    Vector interleaved =
        AVX(shuffle_epi8)(load_pairs(texels, offsets),
                          IN_EACH_BLOCK(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15));
    return AVX_WHOLE(xor)(interleaved, AVX(set1_epi8)(-128));
}

static ALWAYS_INLINE WideVector pairs_gather(const Pixel *texels, const uint32_t offsets[LANES])
{
    return (WideVector){gather_half(texels, offsets), gather_half(texels, offsets + 2)};
}

/* ---- bilinear(), in two steps ---- */

/* Repeats the low 16 bits of each lane for the four channels of its pixel. */
static ALWAYS_INLINE WideVector spread_words(Vector v)
{
    Vector low = IN_EACH_BLOCK(0, 1, 0, 1, 0, 1, 0, 1, 4, 5, 4, 5, 4, 5, 4, 5);
    Vector high = IN_EACH_BLOCK(8, 9, 8, 9, 8, 9, 8, 9, 12, 13, 12, 13, 12, 13, 12, 13);
    return (WideVector){AVX(shuffle_epi8)(v, low), AVX(shuffle_epi8)(v, high)};
}

static ALWAYS_INLINE WideVector column_weights(Vector taps)
{
    Vector right = AVX_WHOLE(and)(taps, vector_splat(WEIGHT_ONE - 1));
    Vector left = AVX(sub_epi32)(vector_splat(WEIGHT_ONE), right);
    return spread_words(vector_or(left, AVX(slli_epi32)(right, 8)));
}

static ALWAYS_INLINE WideVector row_weights(Vector taps)
{
    Vector lower = AVX_WHOLE(and)(taps, vector_splat(WEIGHT_ONE - 1));
    return spread_words(AVX(slli_epi32)(lower, 15 - WEIGHT_BITS));
}

static ALWAYS_INLINE WideVector pairs_mix(WideVector pairs, WideVector weights)
{
    return (WideVector){AVX(maddubs_epi16)(weights.low, pairs.low),
                        AVX(maddubs_epi16)(weights.high, pairs.high)};
}

/* The rounding multiply supplies the odd 64 of BILINEAR_ROUNDING, and `restore` the rest of it
 * along with the 128 that each texel was short. */
static ALWAYS_INLINE Vector mix_words(Vector above, Vector below, Vector weights)
{
    Vector restore = AVX(set1_epi16)(128 * WEIGHT_ONE + WEIGHT_ONE / 2);
    Vector toward_below = AVX(mulhrs_epi16)(AVX(sub_epi16)(below, above), weights);
    return AVX(srli_epi16)(AVX(add_epi16)(AVX(add_epi16)(above, restore), toward_below),
                           WEIGHT_BITS);
}

static ALWAYS_INLINE Vector rows_mix(WideVector above, WideVector below, WideVector weights)
{
    return AVX(packus_epi16)(mix_words(above.low, below.low, weights.low),
                             mix_words(above.high, below.high, weights.high));
}

/* ---- Averaging by area ---- */

/* For each lane, the sum of the products of its two signed words. */
static ALWAYS_INLINE Vector numbers_dot(Vector a, Vector b)
{
    return AVX(madd_epi16)(a, b);
}

/* Each lane of `low` has the red and green of two pixels, the first pixel's in its low word. `high`
 * has their blue and alpha. */
static ALWAYS_INLINE WideVector pixels_pair_up(Vector first, Vector second)
{
    Vector low_words = vector_splat(0xffff);
    return (WideVector){
        vector_or(vector_and(first, low_words), AVX(slli_epi32)(second, 16)),
        vector_or(AVX(srli_epi32)(first, 16), AVX_WHOLE(andnot)(low_words, second))};
}

/* pixels_pair_up() of the texels at these offsets and their right neighbours. The offsets never
 * descend. From scale 1/2 up they lie within two vectors, and nothing has to be gathered. */
static ALWAYS_INLINE WideVector neighbours_pair_up(const Pixel *texels, const uint32_t *offsets)
{
    if (offsets[LANES - 1] - offsets[0] < 2 * LANES) {
        const Pixel *window = texels + offsets[0];
        Vector places = AVX(sub_epi32)(vector_load(offsets), vector_splat((int32_t)offsets[0]));
        return pixels_pair_up(texels_from_two_windows(window, places),
                              texels_from_two_windows(window + 1, places));
    }
    Vector order = IN_EACH_BLOCK(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15);
    Vector front = AVX(shuffle_epi8)(load_pairs(texels, offsets), order);
    Vector back = AVX(shuffle_epi8)(load_pairs(texels, offsets + 2), order);
    return (WideVector){AVX(unpacklo_epi64)(front, back), AVX(unpackhi_epi64)(front, back)};
}

#endif
