/* Renders a frame record in bands: full-width strips, one row of cells high, drawn in place.
 *
 * A band stays in the cache while all its quads are drawn, and belongs to one thread. Since a
 * quad's mapping does not depend on the clip, neither bands nor threads change a pixel. */
#include "bitmap/bands.h"

#include <string.h>

enum {
    /* Against a pixel that is only blended. */
    MAPPED_COST = 4,
    SHADED_COST = 24
};

typedef struct Work {
    const Job *job;
    const Bands *bands;
} Work;

/* Normal blending of opaque pixels is a copy. */
static dip_blend simplest_blend(const RenderObject *object, const Quad *quad)
{
    bool opaque = object->texture.opaque && pixel_alpha(quad->tint) == 255 && !object->effect &&
                  !quad->shaded;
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

/* Counts the object's quads in each band, and returns what they cost. */
static uint64_t count_quads(Bands *bands, const Job *job, const RenderObject *object)
{
    const Effect *effect = object_effect(job->record, object);
    uint64_t dirty_pixels = (uint64_t)job->page->dirty.cell_count * CELL_SIZE * CELL_SIZE;
    uint64_t plain_cost = effect ? MAPPED_COST : 1;
    uint64_t cost = 0;
    const Quad *quads = &job->record->quads.items[object->first_quad];
    for (const Quad *quad = quads; quad < quads + object->quad_count; quad++) {
        for (int32_t band = first_band(quad); band <= last_band(quad); band++)
            bands->ends[band]++;
        uint64_t area = rect_area(quad_bounds(quad));
        cost += (area < dirty_pixels ? area : dirty_pixels) *
                (quad->kind == QUAD_COPY || quad->frame_width == 1 ? plain_cost : MAPPED_COST);
    }
    return effect && effect->shader ? cost * SHADED_COST / MAPPED_COST : cost;
}

/* Sets each band's `ends` to where its items are to begin, and returns the cost of the job. */
static uint64_t lay_out_bands(Bands *bands, const Job *job)
{
    const Region *dirty = &job->page->dirty;
    uint64_t cost = 0;
    memset(bands->ends, 0, (size_t)dirty->rows * sizeof bands->ends[0]);
    for (size_t i = job->objects.first; i < job->objects.end; i++)
        cost += count_quads(bands, job, &job->record->objects.items[i]);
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
            quad->kind <= QUAD_UPRIGHT && simplest_blend(object, quad) == DIP_BLEND_REPLACE;
        for (int32_t band = first_band(quad); band <= last_band(quad); band++) {
            bool hides = replaces && quad->top <= band * CELL_SIZE &&
                         quad->bottom >= min_int((band + 1) * CELL_SIZE, height);
            bands->items.items[bands->ends[band]++] =
                (BandItem){index, q, quad->left, quad->right, hides};
        }
    }
}

static void draw_with_effect(const Job *job, const Patch *patch, const Quad *quad, Brush brush,
                             const Effect *effect)
{
    Shading shading;
    if (effect->shader) {
        shading = (Shading){effect->shader->span,
                            {.image = pixmap_texels(brush.texture),
                             .constants = &job->record->constants.items[effect->first_constant],
                             .user = effect->shader->user}};
        for (int i = 0; i < DIP_MATERIAL_TEXTURES; i++)
            shading.inputs.textures[i] =
                pixmap_texels(texture_pixels(job->pages, &effect->textures[i]));
        brush.shading = &shading;
    }
    brush.grade = effect->graded ? &effect->grade : NULL;
    job->kernels->draw(patch, quad, &brush);
}

static void draw_item(const Job *job, const BandItem *item, Rect run)
{
    const RenderObject *object = &job->record->objects.items[item->object];
    const Quad *quad = &job->record->quads.items[item->quad];
    dip_blend blend = simplest_blend(object, quad);
    if (quad->tint == 0 && blend != DIP_BLEND_REPLACE)
        return;
    Rect rect = rect_intersect(quad_bounds(quad), run);
    const Pixmap *target = job->page->pixmap;
    Patch patch = {pixmap_at(target, rect.left, rect.top), target->stride, rect};
    if (object->kind == OBJECT_CLEAR) {
        job->kernels->fill(&patch, quad->tint, blend);
        return;
    }

    Brush brush = {.texture = texture_pixels(job->pages, &object->texture),
                   .sampler = object->sampler,
                   .blend = blend,
                   .triangle = object_triangle(job->record, object, item->quad)};
    if (object->effect) {
        draw_with_effect(job, &patch, quad, brush, object_effect(job->record, object));
    } else if (quad->kind == QUAD_UPRIGHT && quad->frame_width == 1 && quad->frame_height == 1) {
        Pixel texel = *pixmap_at(brush.texture, quad->frame_x, quad->frame_y);
        Pixel color = tint_pixel(texel, quad->tint);
        bool hides = blend == DIP_BLEND_NORMAL && pixel_alpha(color) == 255;
        job->kernels->fill(&patch, color, hides ? DIP_BLEND_REPLACE : blend);
    } else {
        job->kernels->draw(&patch, quad, &brush);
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
    const Work *work = context;
    const Bands *bands = work->bands;
    size_t start = band > 0 ? bands->ends[band - 1] : 0;
    Rect run;
    for (int32_t column = 0; dip_region_next_run(&work->job->page->dirty, band, &column, &run);)
        draw_run(work->job, &bands->items.items[start], bands->ends[band] - start, run);
}

bool dip_render_bands(dip_renderer *renderer, Bands *bands, const Crew *crew, const Job *job)
{
    uint64_t cost = lay_out_bands(bands, job);
    if (!ARRAY_RESERVE(renderer, bands->items, bands->items.count))
        return false;
    for (size_t i = job->objects.first; i < job->objects.end; i++)
        list_quads(bands, job->record, (uint32_t)i, job->page->pixmap->size.height);
    dip_workers_run(crew_for(crew, cost), job->page->dirty.rows, draw_band, &(Work){job, bands});
    return true;
}
