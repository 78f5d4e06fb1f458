/* The reference kernels: one pixel at a time, written to be plainly right. */
#include "bitmap/kernels/kernels.h"

#include "core/record/presentation.h"

#define LANE_COUNT 1
#include "bitmap/kernels/filter_kernels.h"
#include "bitmap/kernels/shading_kernel.h"

static ALWAYS_INLINE Ints read_texels(const Pixmap *pixmap, Ints columns, Ints rows)
{
    return (Ints)(Uints){*pixmap_at(pixmap, columns[0], rows[0])};
}

static ALWAYS_INLINE Ints read_taps(const Pixmap *pixmap, Ints x_taps, Ints y_taps)
{
    const Pixel *texels = pixmap_at(pixmap, x_taps[0] >> WEIGHT_BITS, y_taps[0] >> WEIGHT_BITS);
    return (Ints)(Uints){bilinear(texels, pixmap->stride, (uint32_t)x_taps[0] % WEIGHT_ONE,
                                  (uint32_t)y_taps[0] % WEIGHT_ONE)};
}

/* Outside additive blending, a sum overflows only for data textures, whose colours can exceed
 * alpha. */
static uint32_t add_saturated(uint32_t a, uint32_t b)
{
    return a + b < 255 ? a + b : 255;
}

static uint32_t blend_channel(uint32_t source, uint32_t alpha, uint32_t target, dip_blend blend)
{
    switch (blend) {
    case DIP_BLEND_NORMAL:
        return add_saturated(source, divide_255(target * (255 - alpha)));
    case DIP_BLEND_ADD:
        return add_saturated(source, target);
    case DIP_BLEND_MULTIPLY:
        return divide_255(target * add_saturated(source, 255 - alpha));
    case DIP_BLEND_SCREEN:
        return source + divide_255(target * (255 - source));
    case DIP_BLEND_ERASE:
        return divide_255(target * (255 - alpha));
    case DIP_BLEND_KEEP_INSIDE:
        return divide_255(target * alpha);
    default:
        return source;
    }
}

static Pixel blend_pixel(Pixel source, Pixel target, dip_blend blend)
{
    Pixel blended = 0;
    for (int i = 0; i < 4; i++)
        blended |= blend_channel(pixel_channel(source, i), pixel_alpha(source),
                                 pixel_channel(target, i), blend)
                   << 8 * i;
    return blended;
}

static void fill(const Patch *patch, Pixel color, dip_blend blend)
{
    Pixel *row = patch->pixels;
    for (int32_t y = patch->rect.top; y < patch->rect.bottom; y++, row += patch->stride) {
        for (int32_t x = 0; x < patch->rect.right - patch->rect.left; x++)
            row[x] = blend == DIP_BLEND_REPLACE ? color : blend_pixel(color, row[x], blend);
    }
}

static void blit(const Blit *blits, size_t count, ptrdiff_t stride)
{
    for (const Blit *one = blits; one < blits + count; one++) {
        for (ptrdiff_t y = 0; y < one->height; y++) {
            Pixel *target = one->target + y * stride;
            const Pixel *source = one->source + y * one->source_stride;
            for (int32_t x = 0; x < one->width; x++) {
                Pixel texel = source[one->is_reversed ? one->width - 1 - x : x];
                Pixel tinted = one->tint == PIXEL_WHITE ? texel : tint_pixel(texel, one->tint);
                target[x] = blend_pixel(tinted, target[x], one->blend);
            }
        }
    }
}

static void blit_masked(const Patch *patch, const MaskedBlit *blit)
{
    dip_size size = rect_size(patch->rect);
    for (ptrdiff_t y = 0; y < size.height; y++) {
        Pixel *target = patch->pixels + y * patch->stride;
        for (int32_t x = 0; x < size.width; x++) {
            Pixel level = blit->levels[y * blit->level_stride + x] * 0x01010101U;
            Pixel source = blit->source ? blit->source[y * blit->source_stride + x] : blit->color;
            source = tint_pixel(source, level);
            if (blit->blend == DIP_BLEND_KEEP_INSIDE)
                source = blend_pixel(source, ~level, DIP_BLEND_ADD);
            target[x] = blit->blend == DIP_BLEND_REPLACE
                            ? blend_pixel(source, tint_pixel(target[x], ~level), DIP_BLEND_ADD)
                            : blend_pixel(source, target[x], blit->blend);
        }
    }
}

/* Draws pixels that are all covered, from (x, y) to the right. */
static void draw_span(Pixel *target, const Quad *quad, const Brush *brush, int32_t x, int32_t y,
                      int32_t count)
{
    Pixel colors[LONGEST_SPAN];
    int32_t discarded[LONGEST_SPAN];
    for (int32_t i = 0; i < count; i++) {
        colors[i] = sample_pixel(&brush->sampler, quad, x + i, y);
        discarded[i] = false;
    }
    if (brush->shading)
        shade_runs(quad, brush, &(PixelRun){x, y, count}, 1, colors, discarded);
    const ColorMatrix flash = flash_matrix(brush->inputs ? brush->inputs->flash : 0);
    for (int32_t i = 0; i < count; i++) {
        if (discarded[i])
            continue;
        Pixel tint = tint_at_pixel(quad, brush->triangle, x + i, y);
        Pixel source = tint == PIXEL_WHITE ? colors[i] : tint_pixel(colors[i], tint);
        if (brush->color_matrix)
            source = recolor_pixel(brush->color_matrix, source);
        if (brush->inputs && brush->inputs->flash)
            source = recolor_pixel(&flash, source);
        target[i] = blend_pixel(source, target[i], brush->blend);
    }
}

static void draw(const Patch *patch, const Quad *quad, const Brush *brush)
{
    Rect rect = patch->rect;
    Pixel *row = patch->pixels;
    const Quad padded = quad_with_padding(*quad, brush->inputs);
    for (int32_t y = rect.top; y < rect.bottom; y++, row += patch->stride) {
        for (int32_t x = rect.left, count = 0; x < rect.right; x += max_int(count, 1)) {
            count = 0;
            while (count < LONGEST_SPAN && x + count < rect.right &&
                   covers_pixel(&padded, brush->triangle, x + count, y))
                count++;
            if (count > 0)
                draw_span(row + (x - rect.left), quad, brush, x, y, count);
        }
    }
}

static void stretch(Pixel *out, const Pixel *row, const int32_t *taps, int32_t count)
{
    for (int32_t x = 0; x < count; x++)
        out[x] = row[taps[x] >> WEIGHT_BITS];
}

static void widen(WidePixel *out, const Pixel *row, const int32_t *taps, int32_t count)
{
    for (int32_t x = 0; x < count; x++) {
        const Pixel *pair = &row[taps[x] >> WEIGHT_BITS];
        uint32_t weight = (uint32_t)taps[x] % WEIGHT_ONE;
        out[x] = 0;
        for (int i = 0; i < 4; i++) {
            uint64_t sum = pixel_channel(pair[0], i) * (WEIGHT_ONE - weight) +
                           pixel_channel(pair[1], i) * weight;
            out[x] |= sum << 16 * i;
        }
    }
}

static void convert(uint8_t *out, const Pixel *row, int32_t count, dip_pixel_format format)
{
    for (int32_t x = 0; x < count; x++) {
        uint32_t r = pixel_channel(row[x], 0);
        uint32_t g = pixel_channel(row[x], 1);
        uint32_t b = pixel_channel(row[x], 2);
        if (format == DIP_FORMAT_RGB565 || format == DIP_FORMAT_RGB565_SWAPPED) {
            uint32_t word = divide_255(r * 31) << 11 | divide_255(g * 63) << 5 | divide_255(b * 31);
            *out++ = (uint8_t)(format == DIP_FORMAT_RGB565 ? word : word >> 8);
            *out++ = (uint8_t)(format == DIP_FORMAT_RGB565 ? word >> 8 : word);
        } else {
            *out++ = (uint8_t)(format == DIP_FORMAT_RGBA ? r : b);
            *out++ = (uint8_t)g;
            *out++ = (uint8_t)(format == DIP_FORMAT_RGBA ? b : r);
            *out++ = (uint8_t)(format == DIP_FORMAT_XRGB ? 255 : pixel_alpha(row[x]));
        }
    }
}

static void mix_rows(uint8_t *out, const WidePixel *above, const WidePixel *below, int32_t weight,
                     int32_t count, dip_pixel_format format)
{
    for (int32_t x = 0; x < count; x++, out += format_bytes(format)) {
        Pixel mixed = 0;
        for (int i = 0; i < 4; i++) {
            int32_t sum = (uint16_t)(above[x] >> 16 * i) * (WEIGHT_ONE - weight) +
                          (uint16_t)(below[x] >> 16 * i) * weight;
            mixed |= (uint32_t)(sum + BILINEAR_ROUNDING) >> 2 * WEIGHT_BITS << 8 * i;
        }
        convert(out, &mixed, 1, format);
    }
}

/* Averages one pixel's footprint, whose texels lie `step` apart. */
static Pixel average(const Pixel *texels, ptrdiff_t step, const AreaTaps *taps, int32_t pixel)
{
    uint32_t sums[4] = {0};
    for (const int32_t *pair = taps->weights + pixel; *pair; pair += taps->stride) {
        for (uint32_t weights = (uint32_t)*pair; weights; weights >>= 16, texels += step) {
            for (int i = 0; i < 4; i++)
                sums[i] += pixel_channel(*texels, i) * (weights & 0xffff);
        }
    }
    Pixel mean = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t scaled = sums[i] * (uint32_t)taps->scale[pixel];
        mean |= (scaled + (1U << (AREA_SCALE_BITS - 1))) >> AREA_SCALE_BITS << 8 * i;
    }
    return mean;
}

static void average_rows(Pixel *out, const Pixel *top, ptrdiff_t stride, const AreaTaps *taps,
                         int32_t count)
{
    for (int32_t x = 0; x < count; x++)
        out[x] = average(top + x, stride, taps, 0);
}

static void average_columns(Pixel *out, const Pixel *row, const AreaTaps *taps, int32_t count)
{
    for (int32_t x = 0; x < count; x++)
        out[x] = average(row + taps->first[x], 1, taps, x);
}

const Kernels *dip_scalar_kernels(void)
{
    static const Kernels kernels = {fill,    blit,         blit_masked,     draw,
                                    NULL,    stretch,      widen,           mix_rows,
                                    convert, average_rows, average_columns, &filter_kernels};
    return &kernels;
}
