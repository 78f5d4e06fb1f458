/* Takes a decoder's rows into a pixmap: to 8-bit sRGB, premultiplied, shrunk, and turned upright.
 */
#include "core/assets/image/box_filter.h"
#include "core/assets/image/decoding.h"
#include "core/assets/image/profile.h"
#include "core/base/geometry.h"

#include <string.h>

/* The longest side of an image that `max_size` shrinks. It is the most that a JPEG or a GIF can
 * have. */
#define LONGEST_FITTED_SIDE 65535

/* What an EXIF orientation does to the stored picture: the mirrorings first. */
typedef struct Orientation {
    bool mirrors_x, mirrors_y, transposes;
} Orientation;

static const Orientation orientations[] = {
    [1] = {false, false, false}, [2] = {true, false, false}, [3] = {true, true, false},
    [4] = {false, true, false},  [5] = {false, false, true}, [6] = {false, true, true},
    [7] = {true, true, true},    [8] = {true, false, true},
};

struct Rows {
    dip_size stored, incoming, fitted; /* The sizes before the picture is turned. */
    Orientation orientation;
    RowLayout layout;
    ColorTransform *transform; /* NULL if the colours stay as they are. */
    BoxFilter *filter;         /* NULL if the rows come at the fitted size. */
    Pixel *row;
    int32_t rows_written;
};

static dip_size turned(dip_size size, Orientation orientation)
{
    return orientation.transposes ? (dip_size){size.height, size.width} : size;
}

static int32_t scaled_side(int64_t side, int64_t numerator, int64_t denominator)
{
    return max_int(1, (int32_t)((side * numerator + denominator / 2) / denominator));
}

/* A side of zero in `bounds` is no bound. */
static dip_size fit_within(dip_size size, dip_size bounds)
{
    int32_t width = bounds.width > 0 ? min_int(bounds.width, size.width) : size.width;
    int32_t height = bounds.height > 0 ? min_int(bounds.height, size.height) : size.height;
    if ((int64_t)width * size.height <= (int64_t)height * size.width)
        return (dip_size){width, scaled_side(size.height, width, size.width)};
    return (dip_size){scaled_side(size.width, height, size.height), height};
}

static void spend_budget(Decoding *decoding, int64_t pixels)
{
    PixelBudget *budget = decoding->budget;
    decoding->budget = NULL;
    if (budget && (budget->used += pixels) > budget->limit)
        dip_codec_abandon(decoding->call, DIP_ERROR_LIMIT,
                          "the file's images have too many pixels; the limit is %lld",
                          (long long)budget->limit);
}

dip_size dip_rows_plan(Decoding *decoding, int64_t width, int64_t height)
{
    CodecCall *call = decoding->call;
    if (width <= 0 || height <= 0)
        dip_codec_abandon(call, DIP_ERROR_FORMAT, "the image has no pixels");
    Rows *rows = decoding->rows = codec_allocate(call, sizeof *rows);
    if (decoding->metadata == METADATA_APPLIED)
        rows->orientation = orientations[dip_exif_orientation(decoding->exif)];

    dip_size fit = turned(decoding->options.max_size, rows->orientation);
    bool can_fit = width <= LONGEST_FITTED_SIDE && height <= LONGEST_FITTED_SIDE &&
                   width * height <= DIP_MAX_SIZE * DIP_MAX_SIZE;
    if (can_fit) {
        rows->stored = (dip_size){(int32_t)width, (int32_t)height};
        rows->fitted = fit_within(rows->stored, fit);
    } else if (fit.width > 0 || fit.height > 0) {
        dip_codec_abandon(call, DIP_ERROR_LIMIT,
                          "the image is %lldx%lld; one to fit may have %d pixels, and %d a side",
                          (long long)width, (long long)height, DIP_MAX_SIZE * DIP_MAX_SIZE,
                          LONGEST_FITTED_SIDE);
    }
    if (!can_fit || rows->fitted.width > DIP_MAX_SIZE || rows->fitted.height > DIP_MAX_SIZE)
        dip_codec_abandon(call, DIP_ERROR_LIMIT, "the image is %lldx%lld; a side may be at most %d",
                          (long long)width, (long long)height, DIP_MAX_SIZE);
    spend_budget(decoding, width * height);
    return rows->fitted;
}

void dip_rows_begin(Decoding *decoding, RowFormat format)
{
    Rows *rows = decoding->rows;
    int32_t reduction = max_int(1, format.reduction);
    dip_size whole = format.is_fitted ? rows->fitted : rows->stored;
    rows->layout = format.layout;
    rows->incoming = (dip_size){(whole.width + reduction - 1) / reduction,
                                (whole.height + reduction - 1) / reduction};
    rows->row = codec_allocate(decoding->call, (size_t)rows->incoming.width * sizeof(Pixel));
    if (decoding->profile.size > 0 && wants_profile(decoding))
        rows->transform = dip_color_transform_create(decoding, format);
    if (whole.width != rows->fitted.width || whole.height != rows->fitted.height)
        rows->filter = dip_box_filter_create(decoding->call, whole, reduction, rows->fitted);
    decoding->pixmap =
        dip_pixmap_create(decoding->renderer, turned(rows->fitted, rows->orientation), 0);
    if (!decoding->pixmap)
        dip_codec_abandon(decoding->call, DIP_ERROR_MEMORY, "out of memory");
}

/* Without a profile, inks are taken to be the opposites of red, green and blue. */
static void unpack(RowLayout layout, const uint8_t *bytes, Pixel *row, int32_t width)
{
    if (layout == ROW_RGBA8) {
        memcpy(row, bytes, (size_t)width * sizeof *row);
    } else if (layout == ROW_RGBA16) {
        for (int32_t x = 0; x < width; x++, bytes += 8)
            row[x] = pixel_pack(bytes[0], bytes[2], bytes[4], bytes[6]);
    } else {
        for (int32_t x = 0; x < width; x++, bytes += 4) {
            uint32_t black = bytes[3];
            row[x] = pixel_pack(divide_255(bytes[0] * black), divide_255(bytes[1] * black),
                                divide_255(bytes[2] * black), 255);
        }
    }
}

static void premultiply(Pixel *row, int32_t width)
{
    for (int32_t x = 0; x < width; x++) {
        dip_color color;
        memcpy(&color, &row[x], sizeof color);
        if (color.a < 255)
            row[x] = pixel_from_color(color);
    }
}

static void unpremultiply(Pixel *row, int32_t width)
{
    for (int32_t x = 0; x < width; x++) {
        dip_color color = pixel_to_color(row[x]);
        memcpy(&row[x], &color, sizeof color);
    }
}

static void convert(const Decoding *decoding, const uint8_t *bytes)
{
    const Rows *rows = decoding->rows;
    int32_t width = rows->incoming.width;
    unpack(rows->layout, bytes, rows->row, width);
    if (rows->transform) {
        /* A profile describes straight colours. */
        if (is_premultiplied(decoding, rows->layout)) {
            unpremultiply(rows->row, width);
            bytes = (const uint8_t *)rows->row;
        }
        dip_color_transform_apply(rows->transform, bytes, rows->row, width);
        premultiply(rows->row, width);
    } else if (!decoding->options.premultiplied && !decoding->options.is_data) {
        premultiply(rows->row, width);
    }
}

static void write_upright(Rows *rows, const Pixel *row, const Pixmap *pixmap)
{
    Orientation orientation = rows->orientation;
    dip_size size = rows->fitted;
    ptrdiff_t column_step = orientation.transposes ? pixmap->stride : 1;
    ptrdiff_t row_step = orientation.transposes ? 1 : pixmap->stride;
    int32_t y = rows->rows_written++;
    Pixel *first = pixmap->pixels + (orientation.mirrors_y ? size.height - 1 - y : y) * row_step;
    if (orientation.mirrors_x) {
        first += (size.width - 1) * column_step;
        column_step = -column_step;
    }
    for (int32_t x = 0; x < size.width; x++)
        first[x * column_step] = row[x];
}

void dip_rows_add(Decoding *decoding, const uint8_t *row)
{
    Rows *rows = decoding->rows;
    convert(decoding, row);
    const Pixel *result = rows->filter ? dip_box_filter_add(rows->filter, rows->row) : rows->row;
    if (result)
        write_upright(rows, result, decoding->pixmap);
}

void dip_rows_add_all(Decoding *decoding, const uint8_t *pixels)
{
    const Rows *rows = decoding->rows;
    size_t pitch = (size_t)rows->incoming.width * (rows->layout == ROW_RGBA16 ? 8 : 4);
    for (int32_t y = 0; y < rows->incoming.height; y++)
        dip_rows_add(decoding, pixels + (size_t)y * pitch);
}
