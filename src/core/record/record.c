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
    if (object->effect) {
        const Effect *effect = &record->effects.items[--record->effects.count];
        record->constants.count = effect->first_constant;
        release_effect(renderer, effect);
    }
}

void dip_record_reset(const dip_renderer *renderer, FrameRecord *record)
{
    while (record->objects.count > 0)
        dip_record_drop_object(renderer, record);
    for (size_t i = 0; i < record->targets.count; i++)
        dip_pixmap_release(renderer, record->targets.items[i].texture.pixmap);
    while (record->mip_pages.count > 0)
        dip_pixmap_release(renderer, record->mip_pages.items[--record->mip_pages.count].pixmap);
    record->quads.count = 0;
    record->triangles.count = 0;
    record->targets.count = 0;
    record->raw_hooks.count = 0;
    record->dirty_rects.count = 0;
    record->is_partial = false;
    record->scroll = (Scroll){0};
}

void dip_record_free(const dip_renderer *renderer, FrameRecord *record)
{
    dip_record_reset(renderer, record);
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
