/* Empties and frees frame records, releasing the textures and shaders that they hold. */
#include "core/record/record.h"

enum {
    SMALL_VECTOR_BYTES = 256 << 10 /* No less is worth giving back. */
};

static void release_effect(const dip_renderer *renderer, const Effect *effect)
{
    dip_shader_release(renderer, effect->shader);
    for (int i = 0; i < DIP_MATERIAL_TEXTURES; i++)
        dip_pixmap_release(renderer, effect->textures[i].pixmap);
}

void dip_record_drop_object(const dip_renderer *renderer, FrameRecord *record)
{
    const RenderObject *object = &record->objects.items[--record->objects.count];
    dip_pixmap_release(renderer, object->texture.pixmap);
    record->minifications.count = object->first_minification;
    record->masks.count = object->first_mask;
    if (object->effect) {
        const Effect *effect = &record->effects.items[--record->effects.count];
        record->constants.count = effect->first_constant;
        release_effect(renderer, effect);
    }
}

void dip_record_release_textures(const dip_renderer *renderer, FrameRecord *record)
{
    while (record->objects.count > 0)
        dip_record_drop_object(renderer, record);
    for (size_t i = 0; i < record->targets.count; i++)
        dip_pixmap_release(renderer, record->targets.items[i].texture.pixmap);
    while (record->mip_pages.count > 0)
        dip_pixmap_release(renderer, record->mip_pages.items[--record->mip_pages.count].pixmap);
    record->targets.count = 0;
}

static void free_vectors(const dip_renderer *renderer, FrameRecord *record)
{
    dip_free(renderer, record->masks.items);
    dip_free(renderer, record->mask_data.points.items);
    dip_free(renderer, record->mask_data.nodes.items);
    dip_free(renderer, record->mask_data.operands.items);
    dip_free(renderer, record->mask_data.held.items);
    dip_ramps_free(renderer, &record->ramps);
    record->masks.items = NULL;
    record->masks.capacity = 0;
    record->mask_data = (MaskData){0};
}

/* Masks and ramps can take far more in one frame than in the next. */
static bool is_underused(const FrameRecord *record)
{
    const MaskData *data = &record->mask_data;
    const Ramps *ramps = &record->ramps;
    size_t held = ARRAY_BYTES(record->masks) + ARRAY_BYTES(data->points) +
                  ARRAY_BYTES(data->nodes) + ARRAY_BYTES(data->operands) +
                  dip_ramps_bytes(ramps, ramps->pages.count);
    size_t used = (record->quads.count + data->operands.count) * sizeof(Mask) +
                  data->points.count * sizeof(FixedPoint) + data->nodes.count * sizeof(EdgeNode) +
                  dip_ramps_bytes(ramps, ramps->used_pages);
    return held > SMALL_VECTOR_BYTES && used < held / 4;
}

static void reset_vectors(dip_renderer *renderer, FrameRecord *record)
{
    MaskData *data = &record->mask_data;
    record->underused_resets = is_underused(record) ? record->underused_resets + 1 : 0;
    for (size_t i = 0; i < data->held.count; i++)
        dip_cache_release(renderer, &data->held.items[i]->entry);
    data->points.count = data->nodes.count = data->operands.count = data->held.count = 0;
    dip_ramps_reset(&record->ramps);
    if (record->underused_resets > CACHE_MEMORY_FRAMES)
        free_vectors(renderer, record);
}

void dip_record_reset(dip_renderer *renderer, FrameRecord *record)
{
    dip_record_release_textures(renderer, record);
    reset_vectors(renderer, record);
    renderer->records_reset++;
    record->quads.count = 0;
    record->triangles.count = 0;
    record->raw_hooks.count = 0;
    record->dirty_rects.count = 0;
    record->is_partial = false;
    record->scroll = (Scroll){0};
}

void dip_record_free(const dip_renderer *renderer, FrameRecord *record)
{
    dip_record_release_textures(renderer, record);
    free_vectors(renderer, record);
    dip_free(renderer, record->objects.items);
    dip_free(renderer, record->quads.items);
    dip_free(renderer, record->triangles.items);
    dip_free(renderer, record->minifications.items);
    dip_free(renderer, record->mip_pages.items);
    dip_free(renderer, record->effects.items);
    dip_free(renderer, record->constants.items);
    dip_free(renderer, record->targets.items);
    dip_free(renderer, record->raw_hooks.items);
    dip_free(renderer, record->dirty_rects.items);
}
