/* Writes the inputs of quads that flash or have a shader. A quad is described in its own texture's
 * terms as it is added. When its object is closed, that is put in the terms of the texture that the
 * program gave, which differ if an atlas was repacked. */
#include "core/record/writer.h"
#include "core/resource/unpacked.h"

static void set_frame(QuadInputs *inputs, Rect frame, Rect kept)
{
    inputs->frame_x = (int16_t)frame.left;
    inputs->frame_y = (int16_t)frame.top;
    inputs->frame_width = (uint16_t)(frame.right - frame.left);
    inputs->frame_height = (uint16_t)(frame.bottom - frame.top);
    inputs->kept_left = (uint16_t)kept.left;
    inputs->kept_top = (uint16_t)kept.top;
    inputs->kept_right = (uint16_t)kept.right;
    inputs->kept_bottom = (uint16_t)kept.bottom;
}

static void set_own_frame(QuadInputs *inputs, Rect frame, Trim trim)
{
    set_frame(inputs, frame,
              rect_translate(trimmed_rect(rect_size(frame), trim), frame.left, frame.top));
    inputs->upright_x = inputs->frame_x;
    inputs->upright_y = inputs->frame_y;
}

/* A minified quad's mapping starts at its window, which may lie outside what trimming kept. */
static void set_inset(const Writer *writer, uint32_t quad, const Stamp *stamp, QuadInputs *inputs)
{
    const Minification *minification = object_minification(writer->record, writer->object, quad);
    int32_t x = minification ? minification->quad_start.x - minification->kept_start.x : 0;
    int32_t y = minification ? minification->quad_start.y - minification->kept_start.y : 0;
    inputs->inset_x = (uint16_t)(stamp->padding + stamp->trim.left + x);
    inputs->inset_y = (uint16_t)(stamp->padding + stamp->trim.top + y);
}

void dip_writer_describe(Writer *writer, size_t first, const Stamp *stamp)
{
    FrameRecord *record = writer->record;
    RenderObject *object = writer->object;
    QuadInputs inputs = {.padding = (uint16_t)stamp->padding};
    if (stamp->extras) {
        inputs.values = stamp->extras->values;
        inputs.flash = pixel_from_color(stamp->extras->flash);
    }
    if (first == record->quads.count || writer->failed || !(object->is_shaded || inputs.flash))
        return;
    size_t end = object->first_inputs + record->quads.count - object->first_quad;
    writer->failed = writer->is_fork || !ARRAY_EXTEND(writer->renderer, record->inputs, end);
    if (writer->failed)
        return;
    object->has_inputs = true;
    set_own_frame(&inputs, stamp->frame, stamp->trim);
    for (size_t i = first; i < record->quads.count; i++) {
        if (stamp->padding > 0)
            set_inset(writer, (uint32_t)i, stamp, &inputs);
        record->inputs.items[object->first_inputs + i - object->first_quad] = inputs;
        /* A backend may take a copy, flipped or not, to need nothing but its tint. */
        record->quads.items[i].mirrored = false;
        if (record->quads.items[i].kind == QUAD_COPY)
            record->quads.items[i].kind = QUAD_UPRIGHT;
    }
    if (object->most_general == QUAD_COPY)
        object->most_general = QUAD_UPRIGHT;
}

/* Returns the number that QuadInputs has for an unpacked image, or zero after a failure. */
static uint32_t hold_unpacked(Writer *writer, Texture *page, const TextureCopy *copy)
{
    TextureStates *held = &writer->record->unpacked;
    const Texture *image = dip_page_unpack(writer->renderer, page, copy);
    if (!image || !ARRAY_RESERVE(writer->renderer, *held, held->count + 1))
        return 0;
    if (held->count == 0 || held->items[held->count - 1].pixmap != image->state.pixmap) {
        dip_pixmap_retain(image->state.pixmap);
        held->items[held->count++] = image->state;
    }
    return (uint32_t)held->count;
}

static bool unpack_inputs(Writer *writer, const RenderObject *object, const Quad *quad,
                          QuadInputs *inputs)
{
    Texture *page = texture_in_slot(writer->renderer->resources, object->texture.slot);
    const TextureCopy *copy = dip_page_find_copy(page, quad->frame_x, quad->frame_y);
    if (inputs->frame_width == 0)
        set_own_frame(inputs, texture_copy_map(copy, copy->source), (Trim){0});
    Rect frame = rect_from_public(
        (dip_rect){inputs->frame_x, inputs->frame_y, inputs->frame_width, inputs->frame_height});
    frame = texture_copy_unmap(copy, frame);
    Rect kept = rect_intersect(frame, copy->source);
    set_frame(inputs, frame, rect_is_empty(kept) ? (Rect){0} : kept);
    inputs->quarter_turns = (uint16_t)copy->quarter_turns;
    if (!shader_reads_image(object_effect(writer->record, object)->shader))
        return true;
    inputs->image = hold_unpacked(writer, page, copy);
    return inputs->image != 0;
}

bool dip_writer_finish_inputs(Writer *writer, const RenderObject *object)
{
    FrameRecord *record = writer->record;
    if (!ARRAY_EXTEND(writer->renderer, record->inputs,
                      (size_t)object->first_inputs + object->quad_count))
        return false;
    if (!object->is_shaded || writer->purpose != PURPOSE_RENDER)
        return true;
    bool is_repacked = writer->batch_state.texture->imported.count > 0;
    for (uint32_t i = 0; i < object->quad_count; i++) {
        QuadInputs *inputs = &record->inputs.items[object->first_inputs + i];
        if (is_repacked && !unpack_inputs(writer, object, &object_quads(record, object)[i], inputs))
            return false;
        if (inputs->frame_width == 0)
            set_own_frame(inputs, rect_of_size(object->texture.pixmap->size), (Trim){0});
    }
    return true;
}
