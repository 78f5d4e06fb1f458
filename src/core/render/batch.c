/* Writes render objects into the frame record. */
#include "core/render/component.h"

static RenderObject *open_object(dip_renderer *renderer, FrameRecord *record,
                                 const Texture *texture, size_t quad_count)
{
    if (!ARRAY_RESERVE(renderer, record->quads, record->quads.count + quad_count))
        return NULL;
    RenderObject *object = ARRAY_PUSH(renderer, record->objects);
    if (!object)
        return NULL;
    *object = (RenderObject){.kind = OBJECT_CLEAR, .first_quad = (uint32_t)record->quads.count};
    if (texture) {
        object->kind = OBJECT_QUADS;
        object->texture = texture->state;
        object->texture_changed = texture->changed_frame == renderer->resources->frame;
        dip_pixmap_retain(texture->state.pixmap);
    }
    return object;
}

bool dip_batch_open(const Batch *batch, const Texture *texture, size_t quad_count)
{
    RenderObject *object = open_object(batch->renderer, batch->record, texture, quad_count);
    if (!object)
        return false;
    object->blend = batch->material->blend;
    object->sampler = batch->material->sampler;
    object->material_changed = batch->material->changed_frame == batch->renderer->resources->frame;
    return true;
}

void dip_batch_close(const Batch *batch)
{
    FrameRecord *record = batch->record;
    RenderObject *object = &record->objects.items[record->objects.count - 1];
    object->quad_count = (uint32_t)record->quads.count - object->first_quad;
    if (object->quad_count == 0) {
        dip_pixmap_release(batch->renderer, object->texture.pixmap);
        record->objects.count--;
    }
}

bool dip_record_fill(dip_renderer *renderer, FrameRecord *record, Rect rect, Pixel color,
                     dip_blend blend)
{
    bool replaces = blend == DIP_BLEND_REPLACE || pixel_alpha(color) == 255;
    if (rect_is_empty(rect) || (color == 0 && !replaces))
        return true;
    RenderObject *object =
        open_object(renderer, record, replaces ? NULL : renderer->resources->white, 1);
    if (!object)
        return false;
    object->blend = replaces ? DIP_BLEND_REPLACE : DIP_BLEND_NORMAL;
    object->sampler = DIP_SAMPLER_NEAREST;
    object->quad_count = 1;
    object->most_general = QUAD_UPRIGHT;
    record->quads.items[record->quads.count++] = dip_solid_quad(rect, color);
    return true;
}
