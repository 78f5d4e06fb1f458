/* Empties and frees frame records, releasing the textures and shaders that they hold. */
#include "core/record/record.h"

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
    record->inputs.count = object->first_inputs;
    if (object->effect) {
        const Effect *effect = &record->effects.items[--record->effects.count];
        record->constants.count = effect->first_constant;
        release_effect(renderer, effect);
    }
}

void dip_record_release_textures(const dip_renderer *renderer, FrameRecord *record)
{
    while (record->objects.count > 0)
        dip_pixmap_release(renderer, record->objects.items[--record->objects.count].texture.pixmap);
    while (record->parked.count > 0)
        dip_pixmap_release(renderer, record->parked.items[--record->parked.count].texture.pixmap);
    while (record->effects.count > 0)
        release_effect(renderer, &record->effects.items[--record->effects.count]);
    while (record->stages.count > 0)
        dip_pixmap_release(renderer, record->stages.items[--record->stages.count].target.pixmap);
    while (record->mip_pages.count > 0)
        dip_pixmap_release(renderer, record->mip_pages.items[--record->mip_pages.count].pixmap);
    while (record->unpacked.count > 0)
        dip_pixmap_release(renderer, record->unpacked.items[--record->unpacked.count].pixmap);
    record->minifications.count = record->masks.count = record->constants.count = 0;
    record->inputs.count = 0;
}

static size_t held_bytes(const FrameRecord *record)
{
    const MaskData *data = &record->mask_data;
    return ARRAY_BYTES(record->objects) + ARRAY_BYTES(record->parked) +
           ARRAY_BYTES(record->stages) + ARRAY_BYTES(record->filters) + ARRAY_BYTES(record->quads) +
           ARRAY_BYTES(record->triangles) + ARRAY_BYTES(record->minifications) +
           ARRAY_BYTES(record->inputs) + ARRAY_BYTES(record->masks) + ARRAY_BYTES(data->points) +
           ARRAY_BYTES(data->nodes) + ARRAY_BYTES(data->operands) + ARRAY_BYTES(data->blurred) +
           dip_ramps_bytes(&record->ramps, record->ramps.pages.count);
}

static size_t bytes_for_quads(size_t quads, size_t capacity, size_t item_size)
{
    return (quads < capacity ? quads : capacity) * item_size;
}

/* A window's thread has removed the objects by now, with their masks, inputs and minifications.
 * There are no more of each than there are quads. */
static size_t used_bytes(const FrameRecord *record)
{
    const MaskData *data = &record->mask_data;
    size_t quads = record->quads.count;
    return ARRAY_USED_BYTES(record->quads) + ARRAY_USED_BYTES(record->filters) +
           ARRAY_USED_BYTES(record->triangles) +
           bytes_for_quads(quads, record->objects.capacity, sizeof(RenderObject)) +
           bytes_for_quads(quads, record->minifications.capacity, sizeof(Minification)) +
           bytes_for_quads(quads, record->inputs.capacity, sizeof(QuadInputs)) +
           bytes_for_quads(quads, record->masks.capacity, sizeof(Mask)) +
           ARRAY_USED_BYTES(data->points) + ARRAY_USED_BYTES(data->nodes) +
           ARRAY_USED_BYTES(data->operands) + ARRAY_USED_BYTES(data->blurred) +
           dip_ramps_bytes(&record->ramps, record->ramps.used_pages);
}

void dip_record_reset(dip_renderer *renderer, FrameRecord *record)
{
    MaskData *data = &record->mask_data;
    demand_note(&record->demand, used_bytes(record));
    dip_record_release_textures(renderer, record);
    for (size_t i = 0; i < data->held.count; i++)
        dip_cache_release(renderer, &data->held.items[i]->entry);
    data->points.count = data->nodes.count = data->operands.count = data->held.count = 0;
    data->blurred.count = 0;
    dip_ramps_reset(&record->ramps);
    while (record->blocks.count > 0)
        dip_cache_release(renderer, &record->blocks.items[--record->blocks.count]->entry);
    renderer->records_reset++;
    record->quads.count = 0;
    record->triangles.count = 0;
    record->filters.count = record->nestings.count = 0;
    record->raw_hooks.count = 0;
    record->dirty_rects.count = 0;
    record->is_partial = record->uses_kept_pictures = false;
    record->scroll = (Scroll){0};
}

void dip_record_end_frame(dip_renderer *renderer, FrameRecord *record)
{
    dip_record_reset(renderer, record);
    if (dip_demand_has_fallen(&record->demand, held_bytes(record)))
        dip_record_free(renderer, record);
}

void dip_record_free(const dip_renderer *renderer, FrameRecord *record)
{
    dip_record_release_textures(renderer, record);
    dip_ramps_free(renderer, &record->ramps);
    dip_free(renderer, record->objects.items);
    dip_free(renderer, record->quads.items);
    dip_free(renderer, record->blocks.items);
    dip_free(renderer, record->triangles.items);
    dip_free(renderer, record->minifications.items);
    dip_free(renderer, record->mip_pages.items);
    dip_free(renderer, record->inputs.items);
    dip_free(renderer, record->unpacked.items);
    dip_free(renderer, record->masks.items);
    dip_free(renderer, record->mask_data.points.items);
    dip_free(renderer, record->mask_data.nodes.items);
    dip_free(renderer, record->mask_data.operands.items);
    dip_free(renderer, record->mask_data.blurred.items);
    dip_free(renderer, record->mask_data.held.items);
    dip_free(renderer, record->effects.items);
    dip_free(renderer, record->constants.items);
    dip_free(renderer, record->stages.items);
    dip_free(renderer, record->filters.items);
    dip_free(renderer, record->nestings.items);
    dip_free(renderer, record->parked.items);
    dip_free(renderer, record->raw_hooks.items);
    dip_free(renderer, record->dirty_rects.items);
    *record = (FrameRecord){0};
}
