/* Draws the surface on rectangles of a destination.
 *
 * The filter is separable: each source row is stretched sideways once, however many destination
 * rows use it. When shrinking, the source rows under a destination row are averaged first. The
 * destination is only ever written, and only inside the rectangles. */
#include "bitmap/compose.h"

#include "core/base/compiler.h"
#include "core/base/workers.h"

#include <string.h>

enum {
    STRIP_ROWS = 48, /* One task composes this many rows. */
    LINE_WIDE_PIXELS = LINE_BYTES / sizeof(WidePixel),
    ROWS_PER_THREAD = 3,
    PIECE = 256 /* A row is dithered or turned this many pixels at a time. */
};

#define MARK_FILL 0x28280028U
#define MARK_EDGE 0xc0c000c0U

typedef struct ComposeJob {
    Composition what;
    /* These are valid only if the presentation averages. */
    const AreaTable *column_areas, *row_areas;
    WidePixel *scratch;
    size_t row_length; /* The length of one scratch row. */
} ComposeJob;

/* One thread's work on one rectangle. */
typedef struct ComposeRows {
    const ComposeJob *job;
    Rect rect;
    Rect image;          /* The part of `rect` that is not margin: empty, or as wide as `rect`. */
    Pixel *pixels;       /* The row being put together, from rect.left on. */
    int32_t pixels_tap;  /* The row tap that `pixels` holds, or -1. */
    WidePixel *wide[2];  /* The stretched source rows: one even and one odd. */
    int32_t wide_row[2]; /* The source row that each of `wide` holds, or -1. */
} ComposeRows;

Rect dip_turn_rect(const Destination *destination, Rect upright)
{
    int32_t width = destination->size.width;
    int32_t height = destination->size.height;
    switch (destination->rotation) {
    case DIP_ROTATION_90:
        return (Rect){width - upright.bottom, upright.left, width - upright.top, upright.right};
    case DIP_ROTATION_180:
        return (Rect){width - upright.right, height - upright.bottom, width - upright.left,
                      height - upright.top};
    case DIP_ROTATION_270:
        return (Rect){upright.top, height - upright.right, upright.bottom, height - upright.left};
    default:
        return upright;
    }
}

static uint8_t *destination_pixel(const Destination *destination, int32_t x, int32_t y)
{
    Rect turned = dip_turn_rect(destination, (Rect){x, y, x + 1, y + 1});
    return destination->pixels + (size_t)turned.top * destination->pitch +
           (size_t)turned.left * format_bytes(destination->format);
}

/* Converts a piece of a row, and stores its pixels along the rotated row. */
static ALWAYS_INLINE void store_turned(const Composition *what, const Pixel *pixels, int32_t count,
                                       uint8_t *out, size_t pixel_bytes)
{
    const Destination *destination = what->destination;
    ptrdiff_t pitch = (ptrdiff_t)destination->pitch;
    ptrdiff_t step = destination->rotation == DIP_ROTATION_90 ? pitch : -pitch;
    if (destination->rotation == DIP_ROTATION_180)
        step = -(ptrdiff_t)pixel_bytes;
    uint8_t converted[PIECE * sizeof(Pixel)];
    what->kernels->convert(converted, pixels, count, destination->format);
    for (int32_t i = 0; i < count; i++)
        memcpy(out + i * step, converted + (size_t)i * pixel_bytes, pixel_bytes);
}

/* Whether a row of pixels goes into a row of the destination with no more than a conversion. */
static bool stores_directly(const Composition *what)
{
    return what->destination->rotation == DIP_ROTATION_0 && !what->dither;
}

static void store_row(const ComposeRows *rows, const Pixel *pixels, int32_t y)
{
    const Composition *what = &rows->job->what;
    const Destination *destination = what->destination;
    int32_t most = stores_directly(what) ? DIP_MAX_SIZE : PIECE;
    Pixel dithered[PIECE];
    for (int32_t x = rows->rect.left; x < rows->rect.right; x += most) {
        int32_t count = min_int(rows->rect.right - x, most);
        const Pixel *piece = pixels + (x - rows->rect.left);
        uint8_t *out = destination_pixel(destination, x, y);
        if (what->dither) {
            dip_dither_row(what->dither, dithered, piece, count, x, y);
            piece = dithered;
        }
        if (destination->rotation == DIP_ROTATION_0)
            what->kernels->convert(out, piece, count, destination->format);
        else if (format_bytes(destination->format) == sizeof(Pixel))
            store_turned(what, piece, count, out, sizeof(Pixel));
        else
            store_turned(what, piece, count, out, sizeof(uint16_t));
    }
}

/* Blends a colour over the columns of the row from `left` up to `right`. */
static void paint_span(const ComposeRows *rows, int32_t left, int32_t right, Pixel color,
                       dip_blend blend)
{
    Rect span = {max_int(left, rows->rect.left), 0, min_int(right, rows->rect.right), 1};
    if (!rect_is_empty(span))
        rows->job->what.kernels->fill(
            &(Patch){rows->pixels + (span.left - rows->rect.left), 0, span}, color, blend);
}

static const int32_t *column_taps(const ComposeRows *rows)
{
    const Presentation *presentation = rows->job->what.presentation;
    return presentation->column_taps + (rows->image.left - presentation->fitting.image.left);
}

static const WidePixel *widened(ComposeRows *rows, int32_t source_row)
{
    int32_t parity = source_row % 2;
    if (rows->wide_row[parity] != source_row) {
        rows->wide_row[parity] = source_row;
        rows->job->what.kernels->widen(rows->wide[parity],
                                       pixmap_at(rows->job->what.surface, 0, source_row),
                                       column_taps(rows), rows->image.right - rows->image.left);
    }
    return rows->wide[parity];
}

static void mix_row(ComposeRows *rows, int32_t tap, void *out, dip_pixel_format format)
{
    int32_t weight = tap % WEIGHT_ONE;
    const WidePixel *above = widened(rows, tap >> WEIGHT_BITS);
    const WidePixel *below = weight > 0 ? widened(rows, (tap >> WEIGHT_BITS) + 1) : above;
    rows->job->what.kernels->mix_rows(out, above, below, weight,
                                      rows->image.right - rows->image.left, format);
}

static void stretch_row(ComposeRows *rows, int32_t tap)
{
    const ComposeJob *job = rows->job;
    Pixel *out = rows->pixels;
    if (job->what.presentation->mixes)
        mix_row(rows, tap, out, DIP_FORMAT_RGBA);
    else
        job->what.kernels->stretch(out, pixmap_at(job->what.surface, 0, tap >> WEIGHT_BITS),
                                   column_taps(rows), rows->image.right - rows->image.left);
}

/* Averages one row of a shrunk image by area. `y` counts from the image's top. */
static void shrink_row(const ComposeRows *rows, int32_t y)
{
    const ComposeJob *job = rows->job;
    const Pixmap *surface = job->what.surface;
    int32_t count = rows->image.right - rows->image.left;
    AreaTaps down = area_table_at(job->row_areas, y);
    AreaTaps across = area_table_at(job->column_areas,
                                    rows->image.left - job->what.presentation->fitting.image.left);
    int32_t left = across.first[0];
    int32_t right =
        min_int(across.first[count - 1] + job->column_areas->reach, surface->size.width);
    Pixel *averaged = (Pixel *)rows->wide[0];
    job->what.kernels->average_rows(averaged + left, pixmap_at(surface, left, *down.first),
                                    surface->stride, &down, right - left);
    job->what.kernels->average_columns(rows->pixels, averaged, &across, count);
}

static void mark_row(ComposeRows *rows, int32_t y)
{
    RectList marks = rows->job->what.marks;
    for (size_t i = 0; i < marks.count; i++) {
        Rect mark = marks.items[i];
        if (y < mark.top || y >= mark.bottom)
            continue;
        bool is_edge = y == mark.top || y == mark.bottom - 1;
        paint_span(rows, mark.left + 1, mark.right - 1, is_edge ? MARK_EDGE : MARK_FILL,
                   DIP_BLEND_NORMAL);
        paint_span(rows, mark.left, mark.left + 1, MARK_EDGE, DIP_BLEND_NORMAL);
        paint_span(rows, mark.right - 1, mark.right, MARK_EDGE, DIP_BLEND_NORMAL);
        rows->pixels_tap = -1;
    }
}

static const Pixel *compose_row(ComposeRows *rows, int32_t y)
{
    const Composition *what = &rows->job->what;
    const Fitting *fitting = &what->presentation->fitting;
    if (rect_is_empty(rows->image) || y < rows->image.top || y >= rows->image.bottom) {
        paint_span(rows, rows->rect.left, rows->rect.right, what->presentation->clear,
                   DIP_BLEND_REPLACE);
        rows->pixels_tap = -1;
        return rows->pixels;
    }
    if (is_unscaled(what->presentation) && what->marks.count == 0)
        return pixmap_at(what->surface, rows->rect.left - fitting->whole.left,
                         y - fitting->whole.top);

    if (what->presentation->averages) {
        shrink_row(rows, y - fitting->image.top);
    } else {
        int32_t tap = what->presentation->row_taps[y - fitting->image.top];
        if (tap != rows->pixels_tap)
            stretch_row(rows, tap);
        rows->pixels_tap = tap;
    }
    mark_row(rows, y);
    return rows->pixels;
}

static void compose_rect(const ComposeJob *job, Rect rect, int32_t thread)
{
    WidePixel *scratch = job->scratch + (size_t)thread * ROWS_PER_THREAD * job->row_length;
    const Composition *what = &job->what;
    Rect image = what->presentation->fitting.image;
    ComposeRows rows = {
        .job = job,
        .rect = rect,
        .image = rect_intersect(rect, image),
        .pixels = (Pixel *)scratch,
        .pixels_tap = -1,
        .wide = {scratch + job->row_length, scratch + 2 * job->row_length},
        .wide_row = {-1, -1},
    };
    /* Mixing straight into place lets the arithmetic go on while the memory is fetched. */
    bool is_direct = what->presentation->mixes && rect_equal(rows.image, rect) &&
                     what->marks.count == 0 && stores_directly(what);
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        if (is_direct)
            mix_row(&rows, what->presentation->row_taps[y - image.top],
                    destination_pixel(what->destination, rect.left, y), what->destination->format);
        else
            store_row(&rows, compose_row(&rows, y), y);
    }
}

static void compose_strip(void *context, int32_t strip, int32_t thread)
{
    const ComposeJob *job = context;
    int32_t top = strip * STRIP_ROWS;
    Rect image = job->what.presentation->fitting.image;
    /* The side margins are composed apart from the image. */
    const int32_t columns[] = {0, image.left, image.right, DIP_MAX_SIZE};
    for (size_t i = 0; i < job->what.rects.count; i++) {
        for (size_t part = 0; part + 1 < COUNT_OF(columns); part++) {
            Rect rect =
                rect_intersect(job->what.rects.items[i],
                               (Rect){columns[part], top, columns[part + 1], top + STRIP_ROWS});
            if (!rect_is_empty(rect))
                compose_rect(job, rect, thread);
        }
    }
}

static bool update_areas(dip_renderer *renderer, ComposeScratch *scratch, const Fitting *fitting)
{
    return dip_area_table_update(renderer, &scratch->column_areas, fitting, false) &&
           dip_area_table_update(renderer, &scratch->row_areas, fitting, true);
}

/* Estimates the cost in the unit of dip_threads_for(). */
static uint64_t cost_of(const Composition *composition)
{
    const Presentation *presentation = composition->presentation;
    uint64_t pixels = 0;
    for (size_t i = 0; i < composition->rects.count; i++)
        pixels += rect_area(composition->rects.items[i]);
    if (!presentation->averages)
        return presentation->mixes || composition->dither ? pixels : pixels / 2;
    uint64_t numerator = (uint64_t)presentation->fitting.numerator;
    uint64_t denominator = (uint64_t)presentation->fitting.denominator;
    return pixels + pixels * denominator * denominator / (numerator * numerator);
}

bool dip_compose(dip_renderer *renderer, ComposeScratch *scratch, const Composition *composition)
{
    const Fitting *fitting = &composition->presentation->fitting;
    int32_t width = fitting->destination.width;
    if (composition->presentation->averages) {
        if (!update_areas(renderer, scratch, fitting))
            return false;
        /* A wide pixel has room for two plain ones. */
        width = max_int(width, (fitting->source.width + scratch->column_areas.reach) / 2);
    }
    size_t row_length = ((size_t)width / LINE_WIDE_PIXELS + 1) * LINE_WIDE_PIXELS + ROW_SLACK;
    int32_t threads = dip_threads_for(renderer, cost_of(composition));
    size_t needed = (size_t)threads * ROWS_PER_THREAD * row_length + LINE_WIDE_PIXELS;
    if (!ARRAY_EXTEND(renderer, scratch->rows, needed))
        return false;
    size_t misalignment = (uintptr_t)scratch->rows.items / sizeof(WidePixel) % LINE_WIDE_PIXELS;

    ComposeJob job = {.what = *composition,
                      .column_areas = &scratch->column_areas,
                      .row_areas = &scratch->row_areas,
                      .scratch = scratch->rows.items + LINE_WIDE_PIXELS - misalignment,
                      .row_length = row_length};
    dip_workers_run(renderer, threads, (fitting->destination.height + STRIP_ROWS - 1) / STRIP_ROWS,
                    compose_strip, &job);
    return true;
}

void dip_compose_unscaled(const Composition *composition, Rect part)
{
    const ComposeJob job = {.what = *composition};
    const ComposeRows rows = {.job = &job,
                              .rect = dip_presentation_map(composition->presentation, part)};
    const Destination *destination = composition->destination;
    if (rect_is_empty(rows.rect))
        return;
    Rect whole = composition->presentation->fitting.whole;
    const Pixel *pixels =
        pixmap_at(composition->surface, rows.rect.left - whole.left, rows.rect.top - whole.top);
    uint8_t *out = destination_pixel(destination, rows.rect.left, rows.rect.top);
    for (int32_t y = rows.rect.top; y < rows.rect.bottom;
         y++, pixels += composition->surface->stride) {
        if (stores_directly(composition))
            composition->kernels->convert(out + (size_t)(y - rows.rect.top) * destination->pitch,
                                          pixels, rows.rect.right - rows.rect.left,
                                          destination->format);
        else
            store_row(&rows, pixels, y);
    }
}

void dip_compose_scratch_free(const dip_renderer *renderer, ComposeScratch *scratch)
{
    dip_free(renderer, scratch->rows.items);
    dip_free(renderer, scratch->column_areas.entries.items);
    dip_free(renderer, scratch->row_areas.entries.items);
}
