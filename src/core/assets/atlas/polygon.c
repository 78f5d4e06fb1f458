/* Cuts out the frames that TexturePacker packed as polygons. Their rectangles overlap on the page,
 * so each gets a picture of its own that has only the texels under its triangles. */
#include "core/assets/atlas/reader.h"
#include "core/resource/resources.h"

#include <math.h>
#include <string.h>

enum {
    /* Finding one row of a triangle takes about as long as copying this many texels. */
    ROW_COST = 32
};

typedef struct Cutout {
    const Pixmap *page;
    Pixmap *picture;
    dip_rect rect; /* Where the picture is on the page. */
} Cutout;

/* Returns the numbers of a list item, which must have `count` of them, or NULL on failure. */
static const double *read_tuple(Reading *reading, const Element *item, uint32_t count)
{
    bool is_good = item->kind == ELEMENT_NUMBERS && item->count == count;
    for (uint32_t i = 0; is_good && i < count; i++)
        is_good = fabs(item->numbers[i]) <= DIP_MAX_FACTOR;
    if (!is_good)
        dip_reading_fail(reading, item, DIP_ERROR_FORMAT, "this must be %u numbers, of up to %g",
                         count, DIP_MAX_FACTOR);
    return is_good ? item->numbers : NULL;
}

/* Copies the texels whose centres are in the triangle or on its edge. */
static void copy_triangle(const Cutout *cutout, const dip_point corners[3], Rect bounds)
{
    for (int32_t y = bounds.top; y < bounds.bottom; y++) {
        double left = INFINITY;
        double right = -INFINITY;
        for (int i = 0; i < 3; i++) {
            dip_point from = corners[i];
            dip_point to = corners[(i + 1) % 3];
            if (from.y == to.y || (from.y - (y + 0.5)) * (to.y - (y + 0.5)) > 0)
                continue;
            double x = from.x + (to.x - from.x) * (y + 0.5 - from.y) / (to.y - from.y);
            left = min_real(left, x);
            right = max_real(right, x);
        }
        /* The margin keeps a centre on an edge that two triangles share from rounding out of both.
         */
        left = max_real(ceil(left - 0.5 - 1e-6), bounds.left);
        right = min_real(floor(right - 0.5 + 1e-6) + 1, bounds.right);
        if (left < right)
            memcpy(pixmap_at(cutout->picture, (int32_t)left - cutout->rect.x, y - cutout->rect.y),
                   pixmap_at(cutout->page, (int32_t)left, y),
                   (size_t)(right - left) * sizeof(Pixel));
    }
}

static bool count_texels(AtlasReader *reader, const Element *where, uint64_t *total, Rect area,
                         uint64_t limit)
{
    *total += rect_is_empty(area) ? 0 : rect_area(area);
    if (*total > limit)
        dip_reading_fail(&reader->reading, where, DIP_ERROR_LIMIT,
                         "the polygons cover too many texels; the limit is %llu",
                         (unsigned long long)limit);
    return !reader->reading.failed;
}

static void cut_triangle(AtlasReader *reader, const Cutout *cutout, const Element *triangle,
                         const dip_point *vertices, size_t vertex_count)
{
    const double *indexes = read_tuple(&reader->reading, triangle, 3);
    dip_point corners[3];
    Rect bounds = {0};
    for (int i = 0; i < 3; i++) {
        if (!indexes || indexes[i] < 0 || indexes[i] >= (double)vertex_count) {
            dip_reading_fail(&reader->reading, triangle, DIP_ERROR_FORMAT,
                             "the triangle has a corner that verticesUV lacks");
            return;
        }
        corners[i] = vertices[(size_t)indexes[i]];
        int32_t x = (int32_t)floor(corners[i].x);
        int32_t y = (int32_t)floor(corners[i].y);
        bounds = rect_union(bounds, (Rect){x, y, x + 1, y + 1});
    }
    bounds = rect_intersect(bounds, rect_from_public(cutout->rect));
    /* The bounding boxes of a polygon's triangles overlap, so they may cover several times its
     * area. */
    if (!rect_is_empty(bounds) &&
        count_texels(reader, triangle, &reader->triangle_texels,
                     (Rect){0, bounds.top, bounds.right - bounds.left + ROW_COST, bounds.bottom},
                     8 * (uint64_t)DIP_MAX_ATLAS_TEXELS))
        copy_triangle(cutout, corners, bounds);
}

void dip_atlas_cut_polygon(AtlasReader *reader, const Element *item, dip_frame_desc *frame)
{
    Reading *reading = &reader->reading;
    const Element *vertex = dip_first_item(reading, item, "verticesUV", "");
    const Element *triangle = dip_first_item(reading, item, "triangles", "");
    if (!vertex || !triangle || frame->rect.width == 0 || frame->rect.height == 0)
        return;
    dip_point *vertices =
        dip_reading_allocate(reading, &reading->arena, dip_count_items(vertex), sizeof *vertices);
    size_t count = 0;
    for (const double *pair; vertices && vertex && (pair = read_tuple(reading, vertex, 2)) != NULL;
         vertex = vertex->next)
        vertices[count++] = (dip_point){pair[0], pair[1]};
    dip_atlas_reader_check_place(reader, item, frame);
    if (!vertices || !count_texels(reader, item, &reader->polygon_texels,
                                   rect_from_public(frame->rect), DIP_MAX_ATLAS_TEXELS))
        return;

    dip_renderer *renderer = reading->renderer;
    dip_size size = {frame->rect.width, frame->rect.height};
    Cutout cutout = {
        .page = texture_in_slot(renderer->resources, id_slot(frame->texture.id))->state.pixmap,
        .picture = dip_pixmap_create(renderer, size, 0),
        .rect = frame->rect};
    dip_reading_check(reading, item, cutout.picture != NULL);
    if (!cutout.picture)
        return;
    for (; triangle && !reading->failed; triangle = triangle->next)
        cut_triangle(reader, &cutout, triangle, vertices, count);
    frame->rect = (dip_rect){0, 0, size.width, size.height};
    frame->texture = dip_reading_create_image(
        reading, item,
        &(dip_image){.size = size,
                     .pixels = cutout.picture->pixels,
                     .pitch = (size_t)cutout.picture->stride * sizeof(Pixel),
                     .premultiplied = true});
    dip_pixmap_release(renderer, cutout.picture);
}
