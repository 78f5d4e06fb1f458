/* Renders a frame record in bands: full-width strips, one row of cells high, drawn in place.
 *
 * A band stays in the cache while all its quads are drawn, and belongs to one thread. Since a
 * quad's mapping does not depend on the clip, neither bands nor threads change a pixel. */
#include "bitmap/bands.h"

#include "bitmap/dirty.h"

#include <string.h>

enum {
    MAPPED_COST = 4 /* Against a pixel that is only blended. */
};

typedef struct Job {
    const Bands *bands;
    const Kernels *kernels;
    const FrameRecord *record;
    const Region *dirty;
    Pixmap *target;
} Job;

/* Normal blending of opaque pixels is a copy. */
static dip_blend simplest_blend(const RenderObject *object, const Quad *quad)
{
    bool opaque = object->texture.opaque && pixel_alpha(quad->tint) == 255;
    return object->blend == DIP_BLEND_NORMAL && opaque ? DIP_BLEND_REPLACE : object->blend;
}

static int32_t first_band(const Quad *quad)
{
    return quad->top >> CELL_SHIFT;
}

static int32_t last_band(const Quad *quad)
{
    return (quad->bottom - 1) >> CELL_SHIFT;
}

/* Sets each band's `ends` to where its items are to begin, and returns the cost of the frame. */
static uint64_t lay_out_bands(Bands *bands, const FrameRecord *record, const Region *dirty)
{
    uint64_t dirty_pixels = (uint64_t)dirty->cell_count * CELL_SIZE * CELL_SIZE;
    uint64_t cost = 0;
    memset(bands->ends, 0, (size_t)dirty->rows * sizeof bands->ends[0]);
    for (size_t i = 0; i < record->quads.count; i++) {
        const Quad *quad = &record->quads.items[i];
        for (int32_t band = first_band(quad); band <= last_band(quad); band++)
            bands->ends[band]++;
        uint64_t area = rect_area(quad_bounds(quad));
        cost += (area < dirty_pixels ? area : dirty_pixels) *
                (quad->kind == QUAD_COPY || quad->frame_width == 1 ? 1 : MAPPED_COST);
    }
    bands->items.count = 0;
    for (int32_t band = 0; band < dirty->rows; band++) {
        size_t count = bands->ends[band];
        bands->ends[band] = bands->items.count;
        bands->items.count += count;
    }
    return cost;
}

static void list_quads(Bands *bands, const FrameRecord *record, uint32_t index, int32_t height)
{
    const RenderObject *object = &record->objects.items[index];
    for (uint32_t q = object->first_quad; q < object->first_quad + object->quad_count; q++) {
        const Quad *quad = &record->quads.items[q];
        bool replaces =
            quad->kind != QUAD_OBLIQUE && simplest_blend(object, quad) == DIP_BLEND_REPLACE;
        for (int32_t band = first_band(quad); band <= last_band(quad); band++) {
            bool hides = replaces && quad->top <= band * CELL_SIZE &&
                         quad->bottom >= min_int((band + 1) * CELL_SIZE, height);
            bands->items.items[bands->ends[band]++] =
                (BandItem){index, q, quad->left, quad->right, hides};
        }
    }
}

static void draw_item(const Job *job, const BandItem *item, Rect run)
{
    const RenderObject *object = &job->record->objects.items[item->object];
    const Quad *quad = &job->record->quads.items[item->quad];
    dip_blend blend = simplest_blend(object, quad);
    if (quad->tint == 0 && blend != DIP_BLEND_REPLACE)
        return;
    Rect rect = rect_intersect(quad_bounds(quad), run);
    Patch patch = {pixmap_at(job->target, rect.left, rect.top), job->target->stride, rect};
    const Pixmap *texture = object->texture.pixmap;

    if (object->kind == OBJECT_CLEAR) {
        job->kernels->fill(&patch, quad->tint, blend);
    } else if (quad->kind == QUAD_UPRIGHT && quad->frame_width == 1 && quad->frame_height == 1) {
        Pixel texel = *pixmap_at(texture, quad->frame_x, quad->frame_y);
        job->kernels->fill(&patch, tint_pixel(texel, quad->tint), blend);
    } else {
        job->kernels->draw(&patch, quad, &(Brush){texture, object->sampler, blend});
    }
}

static void draw_run(const Job *job, const BandItem *items, size_t count, Rect run)
{
    /* Nothing beneath the last quad that hides the whole run need be drawn. */
    size_t first = count - 1;
    while (first > 0 && !(items[first].hides && items[first].left <= run.left &&
                          items[first].right >= run.right))
        first--;
    for (size_t i = first; i < count; i++) {
        if (items[i].left < run.right && items[i].right > run.left)
            draw_item(job, &items[i], run);
    }
}

static void draw_band(void *context, int32_t band, int32_t thread)
{
    (void)thread;
    const Job *job = context;
    size_t start = band > 0 ? job->bands->ends[band - 1] : 0;
    Rect run;
    for (int32_t column = 0; dip_region_next_run(job->dirty, band, &column, &run);)
        draw_run(job, &job->bands->items.items[start], job->bands->ends[band] - start, run);
}

bool dip_render_bands(dip_renderer *renderer, Bands *bands, const Crew *crew,
                      const FrameRecord *record, const Region *dirty, Pixmap *target)
{
    uint64_t cost = lay_out_bands(bands, record, dirty);
    if (!ARRAY_RESERVE(renderer, bands->items, bands->items.count))
        return false;
    for (uint32_t i = 0; i < record->objects.count; i++)
        list_quads(bands, record, i, target->size.height);

    Job job = {bands, crew->kernels, record, dirty, target};
    dip_workers_run(crew_for(crew, cost), dirty->rows, draw_band, &job);
    return true;
}
