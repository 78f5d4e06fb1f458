/* Keeping, hashing and writing out what the canvas was told to draw. */
#include "core/record/display_list.h"

#include "core/base/hash.h"

void dip_display_list_clear(dip_renderer *renderer, DisplayList *display_list)
{
    for (size_t i = 0; i < display_list->ops.count; i++)
        dip_texture_release(renderer, display_list->ops.items[i].texture);
    for (size_t i = 0; i < display_list->drawables.count;
         i += drawable_at(&display_list->drawables, i)->word_count)
        dip_drawable_release(renderer, drawable_at(&display_list->drawables, i));
    for (size_t i = 0; i < display_list->styles.count; i++) {
        if (display_list->styles.items[i].material)
            dip_material_release(renderer, display_list->styles.items[i].material);
    }
    display_list->ops.count = 0;
    display_list->styles.count = 0;
    display_list->vertices.count = 0;
    display_list->drawables.count = 0;
    display_list->constants.count = 0;
}

void dip_display_list_free(const dip_renderer *renderer, DisplayList *display_list)
{
    dip_free(renderer, display_list->ops.items);
    dip_free(renderer, display_list->styles.items);
    dip_free(renderer, display_list->vertices.items);
    dip_free(renderer, display_list->drawables.items);
    dip_free(renderer, display_list->constants.items);
    *display_list = (DisplayList){0};
}

static bool draw_styles_look_alike(const DrawStyle *a, const DrawStyle *b)
{
    return a->material == b->material && rect_equal(a->clip, b->clip) &&
           a->constants.first == b->constants.first && a->constants.count == b->constants.count;
}

static bool draw_styles_equal(const DrawStyle *a, const DrawStyle *b)
{
    return draw_styles_look_alike(a, b) && a->user == b->user;
}

bool dip_display_list_add_style(dip_renderer *renderer, DisplayList *display_list, DrawStyle style,
                                uint32_t *number)
{
    DrawStyle plain = display_list_style(display_list, 0);
    DrawStyle last = display_list_style(display_list, (uint32_t)display_list->styles.count);
    if (draw_styles_equal(&style, &plain) || draw_styles_equal(&style, &last)) {
        *number = draw_styles_equal(&style, &plain) ? 0 : (uint32_t)display_list->styles.count;
        return true;
    }
    DrawStyle *added = ARRAY_PUSH(renderer, display_list->styles);
    if (!added)
        return false;
    Constants constants = stored_constants(&display_list->constants, style.constants);
    style.hash = hash_word(0, style.material ? style.material->serial : 0);
    style.hash = hash_bytes(style.hash, &style.clip, sizeof style.clip);
    style.hash = hash_bytes(style.hash, constants.items, constants.count * sizeof(Constant));
    style.hash = draw_styles_look_alike(&style, &plain) ? plain.hash : style.hash;
    if (style.material)
        style.material->users++;
    *added = style;
    *number = (uint32_t)display_list->styles.count;
    return true;
}

uint64_t dip_draw_op_hash(const DisplayList *display_list, const DrawOp *op)
{
    const Drawable *drawable = draw_op_drawable(display_list, op);
    uint64_t hash = hash_word(display_list_style(display_list, op->style).hash,
                              drawable ? drawable->hash : op->texture->serial);
    if (op->shape.vertex_count == 0)
        return hash_bytes(hash, &op->shape, sizeof op->shape);
    DrawOp bare = *op;
    bare.shape.box = (Box){0};
    bare.shape.vertex_count = 1;
    return hash_bytes(hash, &bare.shape, sizeof bare.shape);
}

void dip_draw_op_write(Writer *writer, const LayerView *layer_view, const DisplayList *display_list,
                       const DrawOp *op, const Material *material)
{
    DrawStyle style = display_list_style(display_list, op->style);
    BatchState batch_state = {.kind = op->shape.vertex_count > 0 ? OBJECT_TRIANGLES : OBJECT_QUADS,
                              .texture = op->texture,
                              .material = style.material ? style.material : material,
                              .constants =
                                  stored_constants(&display_list->constants, style.constants)};
    Pixel tint = pixel_from_faded_color(op->shape.tint, op->shape.opacity * layer_view->opacity);
    if (op->drawable) {
        Pose pose = {.layer_view = layer_view,
                     .batch_state = batch_state,
                     .matrix = op->shape.matrix,
                     .position = op->shape.position,
                     .bounds = draw_op_bounds(op),
                     .tint = tint,
                     .clip = style.clip};
        dip_drawable_write(writer, draw_op_drawable(display_list, op), &pose);
        return;
    }
    if (!dip_writer_open(writer, &batch_state, 1))
        return;
    if (batch_state.kind == OBJECT_TRIANGLES) {
        Geometry geometry = {.vertices = &display_list->vertices.items[op->first_vertex],
                             .vertex_count = op->shape.vertex_count,
                             .frame = op->shape.frame,
                             .matrix = op->shape.matrix,
                             .position = op->shape.position,
                             .bounds = draw_op_bounds(op),
                             .tint = tint,
                             .clip = style.clip};
        dip_writer_add_triangles(writer, layer_view, &geometry);
        return;
    }
    Stamp stamp = place_stamp(layer_view, op->shape.matrix, op->shape.position, op->shape.box,
                              MOTION_UNKNOWN);
    stamp.frame = op->shape.frame;
    stamp.trim = op->shape.trim;
    stamp.flip = op->shape.flip;
    stamp.tint = tint;
    writer_add_stamp(writer, layer_view, layer_view_clip(layer_view, style.clip), &stamp);
}
