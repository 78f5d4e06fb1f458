/* Vector kernels that stretch and convert rows for presentation. Include it after an instruction
 * set's vector operations. */
#ifndef DIP_BITMAP_KERNELS_VECTOR_PRESENT_H
#define DIP_BITMAP_KERNELS_VECTOR_PRESENT_H

#include "bitmap/kernels/kernels.h"
#include "core/record/presentation.h"

enum {
    PREFETCH_BYTES = 2048 /* The processor does not prefetch past the end of a page by itself. */
};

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
        prefetch_beyond(row + first, PREFETCH_BYTES);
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

static ALWAYS_INLINE Vector pixels_to_rgb565(Vector pixels)
{
    static const int16_t places[4] = {1 << 11, 1 << 5, 1, 0};
    return pixels_weigh(pixels_multiply(pixels, vector_splat((int32_t)pixel_pack(31, 63, 31, 0))),
                        places);
}

/* The source of an output row: either one row of pixels, or two rows of wide pixels to mix. */
typedef struct RowSource {
    const Pixel *pixels;
    const WidePixel *above, *below;
    WideVector weights;
} RowSource;

static ALWAYS_INLINE Vector read_row(const RowSource *source, bool mixes, int32_t x)
{
    return mixes ? rows_mix(load_wide(source->above + x), load_wide(source->below + x),
                            source->weights)
                 : vector_load(source->pixels + x);
}

static ALWAYS_INLINE void store_row_as(uint8_t *out, const RowSource *source, bool mixes,
                                       int32_t count, dip_pixel_format format)
{
    /* Beyond a short row lies memory that is not going to be written. */
    const uintptr_t ahead =
        (size_t)count * format_bytes(format) >= PREFETCH_BYTES ? PREFETCH_BYTES : 0;
    int32_t x = 0;
    for (; x + LANES <= count; x += LANES, out += LANES * format_bytes(format)) {
        Vector pixels = read_row(source, mixes, x);
        prefetch_beyond(out, ahead);
        if (format == DIP_FORMAT_RGBA)
            vector_store(out, pixels);
        else if (format == DIP_FORMAT_BGRA)
            vector_store(out, pixels_swap_red_and_blue(pixels));
        else if (format == DIP_FORMAT_XRGB)
            vector_store(out, vector_or(pixels_swap_red_and_blue(pixels),
                                        vector_splat((int32_t)0xff000000)));
        else if (format == DIP_FORMAT_RGB565)
            vector_store_words(out, pixels_to_rgb565(pixels));
        else
            vector_store_words(out, numbers_swap_bytes(pixels_to_rgb565(pixels)));
    }
    if (x == count)
        return;
    Pixel rest[LANES];
    vector_store(rest, read_row(source, mixes, x));
    dip_scalar_kernels()->convert(out, rest, count - x, format);
}

/* Each format gets a loop of its own. */
static ALWAYS_INLINE void store_row(uint8_t *out, RowSource source, bool mixes, int32_t count,
                                    dip_pixel_format format)
{
    if (format == DIP_FORMAT_RGBA)
        store_row_as(out, &source, mixes, count, DIP_FORMAT_RGBA);
    else if (format == DIP_FORMAT_BGRA)
        store_row_as(out, &source, mixes, count, DIP_FORMAT_BGRA);
    else if (format == DIP_FORMAT_XRGB)
        store_row_as(out, &source, mixes, count, DIP_FORMAT_XRGB);
    else if (format == DIP_FORMAT_RGB565)
        store_row_as(out, &source, mixes, count, DIP_FORMAT_RGB565);
    else
        store_row_as(out, &source, mixes, count, DIP_FORMAT_RGB565_SWAPPED);
}

static void mix_rows(uint8_t *out, const WidePixel *above, const WidePixel *below, int32_t weight,
                     int32_t count, dip_pixel_format format)
{
    RowSource source = {
        .above = above, .below = below, .weights = row_weights(vector_splat(weight))};
    store_row(out, source, true, count, format);
}

static void convert(uint8_t *out, const Pixel *row, int32_t count, dip_pixel_format format)
{
    store_row(out, (RowSource){.pixels = row}, false, count, format);
}

#endif
