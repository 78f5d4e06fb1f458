/* Hands the items of one band to the kernels. */
#include "bitmap/bands.h"

#include "core/base/compiler.h"

enum {
    BLITS_AT_ONCE = 64,
    ITEM_PREFETCH_DISTANCE = 4,
    PREFETCH_DISTANCE = 8 /* How many items ahead to prefetch. */
};

bool dip_band_prepare_programs(dip_renderer *renderer, Bands *bands, const BandJob *job,
                               int32_t threads)
{
    uint32_t register_count = 0;
    uint32_t prologue_length = 0;
    for (size_t i = job->objects.first; job->record->effects.count > 0 && i < job->objects.end;
         i++) {
        const RenderObject *object = &job->record->objects.items[i];
        const SpanProgram *program =
            object->is_shaded ? bitmap_program(object_effect(job->record, object)->shader) : NULL;
        if (program && program->register_count > register_count)
            register_count = program->register_count;
        if (program && program->prologue_length > prologue_length)
            prologue_length = program->prologue_length;
    }
    for (int32_t i = 0; register_count > 0 && i < threads; i++) {
        if (!dip_program_scratch_reserve(renderer, &bands->scratch.items[i].program, register_count,
                                         prologue_length))
            return false;
    }
    return true;
}

void dip_band_brush(const BandJob *job, const BandItem *item, BandScratch *scratch, Brush *brush,
                    Shading *shading)
{
    const RenderObject *object = &job->record->objects.items[item->object];
    object_sampler(job->record, object, item->quad, texture_pixels(job->pages, &object->texture),
                   &brush->sampler);
    brush->blend = simplest_blend(object, &job->record->quads.items[item->quad]);
    brush->triangle = object_triangle(job->record, object, item->quad);
    brush->shading = NULL;
    const Effect *effect = object_effect(job->record, object);
    const QuadInputs *inputs = object_inputs(job->record, object, item->quad);
    brush->inputs = inputs && (object->is_shaded || inputs->flash) ? inputs : NULL;
    if (inputs && effect && effect->shader) {
        *shading = (Shading){
            effect->shader,
            effect,
            &job->record->constants.items[effect->first_constant],
            {texture_pixels(job->pages, object_image(job->record, object, inputs->image))},
            &scratch->program};
        for (int i = 0; i < DIP_MATERIAL_TEXTURES; i++)
            shading->samplers[1 + i] = texture_pixels(job->pages, &effect->textures[i]);
        brush->shading = shading;
    }
    brush->color_matrix = effect && effect->recolors ? &effect->color_matrix : NULL;
}

static void draw_item(const BandJob *job, const BandItem *item, Rect rect, BandScratch *scratch)
{
    const RenderObject *object = &job->record->objects.items[item->object];
    const Quad *quad = &job->record->quads.items[item->quad];
    dip_blend blend = simplest_blend(object, quad);
    if (quad->tint == 0 && !blend_changes_under_transparency(blend))
        return;
    Patch patch = page_patch(job->page, rect);
    if (object->kind == OBJECT_CLEAR) {
        job->kernels->fill(&patch, quad->tint, blend);
    } else if (is_one_color(object, quad)) {
        fill_color(job, &patch, one_color(job, object, quad), blend);
    } else {
        Brush brush;
        Shading shading;
        dip_band_brush(job, item, scratch, &brush, &shading);
        job->kernels->draw(&patch, quad, &brush);
    }
}

/* Finds the last item that hides the whole run, since nothing beneath it need be drawn. */
static size_t first_to_show(const BandJob *job, const BandItem *items, size_t count, Rect run)
{
    size_t i = count - 1;
    while (i > 0 && !(items[i].left <= run.left && items[i].right >= run.right &&
                      items[i].top <= run.top && items[i].bottom >= run.bottom &&
                      fills_bounds(&job->record->objects.items[items[i].object],
                                   &job->record->quads.items[items[i].quad])))
        i--;
    return i;
}

typedef struct Blits {
    Blit items[BLITS_AT_ONCE + 1];
    size_t count;
} Blits;

static void flush(const BandJob *job, Blits *blits)
{
    if (blits->count == 0)
        return;
    blits->items[blits->count] = blits->items[blits->count - 1];
    job->kernels->blit(blits->items, blits->count, job->page->pixmap->stride);
    blits->count = 0;
}

/* Points a blit at the texels that a mirrored quad shows from pixel (x, y) on. */
static void aim_mirrored(Blit *blit, const Pixmap *texture, const Quad *quad, int32_t x, int32_t y)
{
    blit->is_reversed = quad->du_dx < 0;
    x += blit->is_reversed ? blit->width - 1 : 0;
    int32_t column = nearest_texel(quad_u(quad, x, y), quad->u_shift, quad->frame_width);
    int32_t row = nearest_texel(quad_v(quad, x, y), quad->v_shift, quad->frame_height);
    blit->source = pixmap_at(texture, quad->frame_x + column, quad->frame_y + row);
    blit->source_stride = quad->dv_dy < 0 ? -texture->stride : texture->stride;
}

/* Turns items into blits while they show texels of the first item's object and there is room.
 * Returns the item that it stopped at. */
static const BandItem *add_blits(const BandJob *job, Blits *blits, const BandItem *item,
                                 const BandItem *end, Rect run)
{
    const uint32_t index = item->object;
    const RenderObject *object = &job->record->objects.items[index];
    if (object->kind != OBJECT_QUADS || object->effect)
        return item;
    const Quad *quads = job->record->quads.items;
    const Pixmap *page = job->page->pixmap;
    const Pixmap *texture = texture_pixels(job->pages, &object->texture);
    const dip_blend blend = object->blend;
    const dip_blend opaque_blend = simplest_blend(object, &(Quad){.tint = PIXEL_WHITE});
    const bool draws_transparent = blend_changes_under_transparency(blend);
    Blit *blit = &blits->items[blits->count];
    for (; item < end && item->object == index && blit < &blits->items[BLITS_AT_ONCE]; item++) {
        int32_t left = max_int(item->left, run.left);
        int32_t width = min_int(item->right, run.right) - left;
        const Quad *quad = &quads[item->quad];
        if (width <= 0)
            continue;
        if (!shows_texels(quad))
            break;
        prefetch(&quads[item[end - item > PREFETCH_DISTANCE ? PREFETCH_DISTANCE : 0].quad]);
        blit->target = pixmap_at(page, left, item->top);
        blit->tint = quad->tint;
        blit->width = (int16_t)width;
        blit->height = (int16_t)(item->bottom - item->top);
        blit->blend = (uint8_t)(pixel_alpha(quad->tint) == 255 ? opaque_blend : blend);
        if (quad->mirrored) {
            aim_mirrored(blit, texture, quad, left, item->top);
        } else {
            blit->source = pixmap_at(texture, quad->frame_x + left - quad->left,
                                     quad->frame_y + item->top - quad->top);
            blit->source_stride = texture->stride;
            blit->is_reversed = false;
        }
        blit += quad->tint != 0 || draws_transparent;
    }
    blits->count = (size_t)(blit - blits->items);
    return item;
}

/* A band's quads lie scattered over the record. */
static ALWAYS_INLINE void prefetch_item(const FrameRecord *record, const BandItem *item)
{
    const RenderObject *object = &record->objects.items[item->object];
    const Quad *quad = &record->quads.items[item->quad];
    const Mask *mask = object_mask(record, object, item->quad);
    prefetch(quad);
    prefetch(&quad->dv_dy);
    if (mask) {
        prefetch(mask);
        prefetch(&mask->warp);
    }
    if (object->is_minified) {
        const Minification *minification =
            &record->minifications
                 .items[object->first_minification + item->quad - object->first_quad];
        prefetch(minification);
        prefetch(&minification->pages[MIP_COARSE]);
    }
}

/* When textures take turns, each quad has its own object, which prefetch_item() has to read. */
static ALWAYS_INLINE void prefetch_object(const FrameRecord *record, const BandItem *item)
{
    const RenderObject *object = &record->objects.items[item->object];
    prefetch(object);
    prefetch(&object->first_quad);
    prefetch(&object->effect);
}

void dip_band_draw(const BandJob *job, const BandItem *items, size_t count, Rect run,
                   BandScratch *scratch)
{
    Blits blits;
    blits.count = 0;
    const BandItem *end = items + count;
    for (const BandItem *item = items + first_to_show(job, items, count, run); item < end;) {
        if (item->left >= run.right || item->right <= run.left) {
            item++;
            continue;
        }
        prefetch_object(job->record, &item[end - item > PREFETCH_DISTANCE ? PREFETCH_DISTANCE : 0]);
        prefetch_item(job->record,
                      &item[end - item > ITEM_PREFETCH_DISTANCE ? ITEM_PREFETCH_DISTANCE : 0]);
        if (job->record->objects.items[item->object].is_masked) {
            flush(job, &blits);
            dip_band_draw_masked(job, item, rect_intersect(item_rect(item), run), scratch);
            item++;
            continue;
        }
        if (blits.count == BLITS_AT_ONCE)
            flush(job, &blits);
        const BandItem *next = add_blits(job, &blits, item, end, run);
        if (next == item) {
            flush(job, &blits);
            draw_item(job, next++, rect_intersect(item_rect(item), run), scratch);
        }
        item = next;
    }
    flush(job, &blits);
}
