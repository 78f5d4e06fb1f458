/* The texel kernels, for vectors of LANE_COUNT pixels. kernels.h says what each does. */
#ifndef DIP_CORE_RESOURCE_KERNELS_TEXEL_KERNELS_H
#define DIP_CORE_RESOURCE_KERNELS_TEXEL_KERNELS_H

#include "core/base/lanes.h"
#include "core/resource/kernels/kernels.h"

#define ALPHA_BITS 0xff000000U
#define RED_AND_BLUE 0x00ff00ffU

/* Gives what divide_255() does for the product of two channels. */
static ALWAYS_INLINE Uints multiply_channels(Uints a, Uints b)
{
    Ushorts product = (Ushorts)a * (Ushorts)b + 128;
    return (Uints)((product + (product >> 8)) >> 8);
}

static ALWAYS_INLINE Uints lesser_channels(Uints a, Uints b)
{
    return (Uints)shorts_min((Shorts)a, (Shorts)b);
}

/* Colours that are premultiplied already are held to their alpha, as the kernels that draw them
 * count on that. */
static ALWAYS_INLINE Uints premultiply(Uints pixels, bool is_premultiplied)
{
    Uints alpha = pixels >> 24 | pixels >> 24 << 16;
    Uints red_blue = pixels & RED_AND_BLUE;
    Uints green_255 = (pixels >> 8 & 255) | 255 << 16;
    if (is_premultiplied)
        return lesser_channels(red_blue, alpha) | lesser_channels(green_255, alpha) << 8;
    return multiply_channels(red_blue, alpha) | multiply_channels(green_255, alpha) << 8;
}

static ALWAYS_INLINE Uints swap_red_and_blue(Uints pixels)
{
    Uints both = pixels & RED_AND_BLUE;
    return (pixels ^ both) | both << 16 | both >> 16;
}

/* `format` and `is_premultiplied` must be constants. */
static ALWAYS_INLINE void convert_colors(const ImageRun *run, ptrdiff_t count, Pixel *out,
                                         dip_image_format format, bool is_premultiplied)
{
    const uint8_t *bytes = run->planes[0];
    const Pixel *destination = run->destination;
    for (ptrdiff_t x = 0; x < count; x += LANE_COUNT) {
        prefetch_beyond(destination, (size_t)x * sizeof(Pixel));
        Uints pixels = (Uints)(format == DIP_IMAGE_RGB || format == DIP_IMAGE_BGR
                                   ? ints_load_triples(bytes + 3 * x)
                                   : ints_load(bytes + 4 * x));
        if (format != DIP_IMAGE_RGBA && format != DIP_IMAGE_RGB)
            pixels = swap_red_and_blue(pixels);
        bool has_alpha = format == DIP_IMAGE_RGBA || format == DIP_IMAGE_BGRA;
        ints_store(out + x,
                   (Ints)(has_alpha ? premultiply(pixels, is_premultiplied) : pixels | ALPHA_BITS));
    }
}

static void convert_rgba(const ImageRun *run, int32_t count, Pixel *out)
{
    if (run->premultiplied)
        convert_colors(run, count, out, DIP_IMAGE_RGBA, true);
    else
        convert_colors(run, count, out, DIP_IMAGE_RGBA, false);
}

static void convert_bgra(const ImageRun *run, int32_t count, Pixel *out)
{
    if (run->premultiplied)
        convert_colors(run, count, out, DIP_IMAGE_BGRA, true);
    else
        convert_colors(run, count, out, DIP_IMAGE_BGRA, false);
}

static void convert_bgrx(const ImageRun *run, int32_t count, Pixel *out)
{
    convert_colors(run, count, out, DIP_IMAGE_BGRX, true);
}

static void convert_rgb(const ImageRun *run, int32_t count, Pixel *out)
{
    convert_colors(run, count, out, DIP_IMAGE_RGB, true);
}

static void convert_bgr(const ImageRun *run, int32_t count, Pixel *out)
{
    convert_colors(run, count, out, DIP_IMAGE_BGR, true);
}

/* Each lane has two pixels that lie side by side and share their chroma. */
typedef struct YuvPairs {
    Ints left, right, u, v;
} YuvPairs;

static ALWAYS_INLINE YuvPairs load_yuv(const ImageRun *run, ptrdiff_t x, dip_image_format format)
{
    if (format == DIP_IMAGE_YUYV) {
        Uints all = (Uints)ints_load(run->planes[0] + 2 * x);
        return (YuvPairs){(Ints)(all & 255), (Ints)(all >> 16 & 255), (Ints)(all >> 8 & 255),
                          (Ints)(all >> 24)};
    }
    Ints luma = ints_load_pairs(run->planes[0] + x);
    if (format == DIP_IMAGE_I420)
        return (YuvPairs){luma & 255, luma >> 8, ints_load_bytes(run->planes[1] + x / 2),
                          ints_load_bytes(run->planes[2] + x / 2)};
    Ints chroma = ints_load_pairs(run->planes[1] + x);
    return (YuvPairs){luma & 255, luma >> 8, chroma & 255, chroma >> 8};
}

/* The channels have YUV_BITS fraction bits, and may be out of range. */
static ALWAYS_INLINE Ints pack_opaque(Ints red, Ints green, Ints blue)
{
    Uints red_blue = ((Uints)(red >> YUV_BITS) & 0xffff) | (Uints)(blue >> YUV_BITS) << 16;
    return (Ints)((Uints)shorts_clamp_to_byte((Shorts)red_blue) |
                  (Uints)shorts_clamp_to_byte((Shorts)(green >> YUV_BITS)) << 8 | ALPHA_BITS);
}

/* `format` must be a constant. */
static ALWAYS_INLINE void convert_yuv(const ImageRun *given, ptrdiff_t count, Pixel *out,
                                      dip_image_format format)
{
    /* These are copies, since the compiler cannot tell that writing pixels leaves them alone. */
    const ImageRun run = *given;
    const YuvWeights weights = *given->weights;
    for (ptrdiff_t x = 0; x < count; x += (ptrdiff_t)2 * LANE_COUNT) {
        prefetch_beyond(run.destination, (size_t)x * sizeof(Pixel));
        prefetch_beyond(run.destination, (size_t)(x + LANE_COUNT) * sizeof(Pixel));
        YuvPairs pairs = load_yuv(&run, x, format);
        Ints red = ints_multiply_small(pairs.v, weights.red_v) + weights.red_bias;
        Ints green = ints_multiply_small(pairs.u, weights.green_u) +
                     ints_multiply_small(pairs.v, weights.green_v) + weights.green_bias;
        Ints blue = ints_multiply_small(pairs.u, weights.blue_u) + weights.blue_bias;
        Ints left = ints_multiply_small(pairs.left, weights.luma);
        Ints right = ints_multiply_small(pairs.right, weights.luma);
        ints_store_interleaved(out + x, pack_opaque(left + red, left + green, left + blue),
                               pack_opaque(right + red, right + green, right + blue));
    }
}

static void convert_nv12(const ImageRun *run, int32_t count, Pixel *out)
{
    convert_yuv(run, count, out, DIP_IMAGE_NV12);
}

static void convert_i420(const ImageRun *run, int32_t count, Pixel *out)
{
    convert_yuv(run, count, out, DIP_IMAGE_I420);
}

static void convert_yuyv(const ImageRun *run, int32_t count, Pixel *out)
{
    convert_yuv(run, count, out, DIP_IMAGE_YUYV);
}

static ALWAYS_INLINE bool vectors_differ(const Pixel *a, const Pixel *b)
{
    return ints_any(ints_load(a) != ints_load(b));
}

static TexelSpan compare(const Pixel *a, const Pixel *b, int32_t count)
{
    int32_t first = 0;
    int32_t end = count;
    while (end - first >= LANE_COUNT && !vectors_differ(a + first, b + first))
        first += LANE_COUNT;
    while (first < end && a[first] == b[first])
        first++;
    while (end - first >= LANE_COUNT && !vectors_differ(a + end - LANE_COUNT, b + end - LANE_COUNT))
        end -= LANE_COUNT;
    while (first < end && a[end - 1] == b[end - 1])
        end--;
    return (TexelSpan){first, end};
}

static uint32_t count_translucent(const Pixel *pixels, int32_t count)
{
    Ints opaque = {0};
    int32_t x = 0;
    for (; x + LANE_COUNT <= count; x += LANE_COUNT)
        opaque -= ints_load(pixels + x) >> 24 == -1;
    uint32_t translucent = (uint32_t)x - uints_running_sum((Uints)opaque)[LANE_COUNT - 1];
    for (; x < count; x++)
        translucent += pixel_alpha(pixels[x]) < 255;
    return translucent;
}

static const TexelKernels texel_kernels = {{[DIP_IMAGE_RGBA] = convert_rgba,
                                            [DIP_IMAGE_BGRA] = convert_bgra,
                                            [DIP_IMAGE_BGRX] = convert_bgrx,
                                            [DIP_IMAGE_RGB] = convert_rgb,
                                            [DIP_IMAGE_BGR] = convert_bgr,
                                            [DIP_IMAGE_NV12] = convert_nv12,
                                            [DIP_IMAGE_I420] = convert_i420,
                                            [DIP_IMAGE_YUYV] = convert_yuyv},
                                           compare,
                                           count_translucent};

#endif
