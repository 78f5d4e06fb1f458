/* Vector kernels that stretch and convert rows for presentation. Include it after an instruction
 * set's vector operations. */
#ifndef DIP_BITMAP_VECTOR_PRESENT_H
#define DIP_BITMAP_VECTOR_PRESENT_H

#include "bitmap/kernels.h"

/* Whether a vector's taps name texels within LANES of the first, as they do when enlarging. */
static ALWAYS_INLINE bool taps_fit_window(const int32_t *taps)
{
    return (taps[LANES - 1] >> WEIGHT_BITS) - (taps[0] >> WEIGHT_BITS) < LANES;
}

static void stretch(Pixel *out, const Pixel *row, const int32_t *taps, int32_t count)
{
    for (int32_t x = 0; x < count; x += LANES) {
        Vector columns = taps_texels(vector_load(taps + x));
        int32_t first = taps[x] >> WEIGHT_BITS;
        if (taps_fit_window(taps + x))
            vector_store(out + x, texels_from_window(row + first,
                                                     numbers_add(columns, vector_splat(-first))));
        else
            vector_store(out + x, texels_gather(row, columns));
    }
}

static void widen(WidePixel *out, const Pixel *row, const int32_t *taps, int32_t count)
{
    for (int32_t x = 0; x < count; x += LANES) {
        Vector columns = taps_texels(vector_load(taps + x));
        int32_t first = taps[x] >> WEIGHT_BITS;
        WideVector pairs;
        if (taps_fit_window(taps + x)) {
            pairs = pairs_from_window(row + first, numbers_add(columns, vector_splat(-first)));
        } else {
            uint32_t offsets[LANES];
            vector_store(offsets, columns);
            pairs = pairs_gather(row, offsets);
        }
        WideVector mixed = pairs_mix(pairs, column_weights(vector_load(taps + x)));
        vector_store(out + x, mixed.low);
        vector_store(out + x + LANES / 2, mixed.high);
    }
}

static ALWAYS_INLINE WideVector load_wide(const WidePixel *pixels)
{
    return (WideVector){vector_load(pixels), vector_load(pixels + LANES / 2)};
}

static void mix_rows(Pixel *out, const WidePixel *above, const WidePixel *below, int32_t weight,
                     int32_t count)
{
    WideVector weights = row_weights(vector_splat(weight));
    for (int32_t x = 0; x < count; x += LANES)
        vector_store(out + x, rows_mix(load_wide(above + x), load_wide(below + x), weights));
}

static ALWAYS_INLINE Vector pixels_to_rgb565(Vector pixels)
{
    static const int16_t places[4] = {1 << 11, 1 << 5, 1, 0};
    return pixels_weigh(pixels_multiply(pixels, vector_splat((int32_t)pixel_pack(31, 63, 31, 0))),
                        places);
}

static void convert(uint8_t *out, const Pixel *row, int32_t count, dip_format format)
{
    int32_t x = 0;
    if (format == DIP_FORMAT_RGBA) {
        for (; x + LANES <= count; x += LANES, out += sizeof(Vector))
            vector_store(out, vector_load(row + x));
    } else if (format == DIP_FORMAT_BGRA || format == DIP_FORMAT_XRGB) {
        Vector alpha = vector_splat((int32_t)(format == DIP_FORMAT_XRGB ? 0xff000000 : 0));
        for (; x + LANES <= count; x += LANES, out += sizeof(Vector))
            vector_store(out, vector_or(pixels_swap_red_and_blue(vector_load(row + x)), alpha));
    } else {
        for (; x + LANES <= count; x += LANES, out += sizeof(Vector) / 2) {
            Vector words = pixels_to_rgb565(vector_load(row + x));
            vector_store_words(out,
                               format == DIP_FORMAT_RGB565 ? words : numbers_swap_bytes(words));
        }
    }
    if (x < count)
        dip_scalar_kernels()->convert(out, row + x, count - x, format);
}

#endif
