/* Keeps and hashes the canvas's draw ops, and writes them into the frame record. */
#include "core/record/display_list.h"

#include "core/base/hash.h"
#include "core/record/smooth_edges.h"

static void note_demand(DisplayList *list)
{
    demand_note(&list->demand,
                ARRAY_USED_BYTES(list->ops) + ARRAY_USED_BYTES(list->styles) +
                    ARRAY_USED_BYTES(list->clip_paths) + ARRAY_USED_BYTES(list->vertices) +
                    ARRAY_USED_BYTES(list->drawables) + ARRAY_USED_BYTES(list->constants) +
                    ARRAY_USED_BYTES(list->boxes) + ARRAY_USED_BYTES(list->groups) +
                    ARRAY_USED_BYTES(list->group_styles));
}

void dip_display_list_clear(dip_renderer *renderer, DisplayList *display_list)
{
    note_demand(display_list);
    for (size_t i = 0; i < display_list->ops.count; i++)
        dip_texture_release(renderer, display_list->ops.items[i].texture);
    for (size_t i = 0; i < display_list->drawables.count;
         i += drawable_at(&display_list->drawables, i)->word_count)
        dip_drawable_release(renderer, drawable_at(&display_list->drawables, i));
    for (size_t i = 0; i < display_list->styles.count; i++) {
        if (display_list->styles.items[i].material)
            dip_material_release(renderer, display_list->styles.items[i].material);
    }
    for (int i = 0; display_list->prints && i < CACHED_VIEWS; i++)
        display_list->prints[i].op_count = 0;
    dip_styles_release(renderer, &display_list->group_styles);
    display_list->groups.count = 0;
    display_list->has_backdrop = false;
    display_list->ops.count = 0;
    display_list->boxes.count = 0;
    display_list->styles.count = 0;
    display_list->clip_paths.count = 0;
    display_list->vertices.count = 0;
    display_list->drawables.count = 0;
    display_list->constants.count = 0;
}

void dip_display_list_end_frame(const dip_renderer *renderer, DisplayList *display_list)
{
    size_t held = ARRAY_BYTES(display_list->ops) + ARRAY_BYTES(display_list->styles) +
                  ARRAY_BYTES(display_list->clip_paths) + ARRAY_BYTES(display_list->vertices) +
                  ARRAY_BYTES(display_list->drawables) + ARRAY_BYTES(display_list->constants) +
                  ARRAY_BYTES(display_list->boxes) + ARRAY_BYTES(display_list->groups) +
                  ARRAY_BYTES(display_list->group_styles);
    note_demand(display_list);
    if (!dip_demand_has_fallen(&display_list->demand, held))
        return;
    ARRAY_TRIM(renderer, display_list->ops);
    ARRAY_TRIM(renderer, display_list->styles);
    ARRAY_TRIM(renderer, display_list->clip_paths);
    ARRAY_TRIM(renderer, display_list->vertices);
    ARRAY_TRIM(renderer, display_list->drawables);
    ARRAY_TRIM(renderer, display_list->constants);
    ARRAY_TRIM(renderer, display_list->boxes);
    ARRAY_TRIM(renderer, display_list->groups);
    ARRAY_TRIM(renderer, display_list->group_styles);
}

void dip_display_list_free(const dip_renderer *renderer, DisplayList *display_list)
{
    dip_free(renderer, display_list->ops.items);
    dip_free(renderer, display_list->styles.items);
    dip_free(renderer, display_list->clip_paths.items);
    dip_free(renderer, display_list->vertices.items);
    dip_free(renderer, display_list->drawables.items);
    dip_free(renderer, display_list->constants.items);
    dip_free(renderer, display_list->boxes.items);
    dip_free(renderer, display_list->groups.items);
    dip_free(renderer, display_list->group_styles.items);
    for (int i = 0; display_list->prints && i < CACHED_VIEWS; i++)
        dip_free(renderer, display_list->prints[i].cells.items);
    dip_free(renderer, display_list->prints);
    *display_list = (DisplayList){0};
}

static bool draw_styles_look_alike(const DrawStyle *a, const DrawStyle *b)
{
    return a->material == b->material && rect_equal(a->clip, b->clip) &&
           a->clip_path == b->clip_path && a->constants.first == b->constants.first &&
           a->constants.count == b->constants.count && a->z == b->z && a->y == b->y &&
           extras_equal(&a->extras, &b->extras);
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
    style.hash =
        hash_bytes(hash_bytes(style.hash, &style.z, sizeof style.z), &style.y, sizeof style.y);
    style.hash = hash_bytes(style.hash, &style.extras, sizeof style.extras);
    if (style.clip_path)
        style.hash =
            hash_join(style.hash, display_list_clip_path(display_list, style.clip_path)->hash);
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
    uint64_t hash = display_list_style(display_list, op->style).hash;
    if (op->opens)
        return hash_bytes(
            hash_join(hash,
                      display_group_style(display_list, draw_op_group(display_list, op))->hash),
            &op->state, offsetof(DrawState, box));
    /* A drawable's own hash takes in its box, and the canvas gives it no tint. */
    if (drawable)
        return hash_bytes(hash_join(hash, drawable->hash), &op->state, offsetof(DrawState, box));
    hash = hash_word(hash, op->texture->serial);
    DrawOp bare = *op;
    if (op->image.vertex_count > 0) {
        bare.state.box = (Box){0};
        bare.image.vertex_count = 1;
    }
    return hash_bytes(hash_bytes(hash, &bare.state, sizeof bare.state), &bare.image,
                      sizeof bare.image);
}

/* Widens one side of a solid stamp to a pixel, if it is at least a logical pixel long. */
static void keep_visible(dip_point *corner, double *x, double *y, double logical_pixel)
{
    double length = sqrt(*x * *x + *y * *y);
    if (length >= 1 || length < logical_pixel * (1 - 1e-6))
        return;
    *corner = point_subtract(*corner, point_scale((dip_point){*x, *y}, (1 / length - 1) / 2));
    *x /= length;
    *y /= length;
}

static void write_image(Writer *writer, const LayerView *layer_view, const DrawOp *op,
                        const StampExtras *extras, Rect clip)
{
    const DrawState *state = &op->state;
    Stamp stamp = place_stamp(layer_view, state->matrix, state->position,
                              box_grow(state->box, -op->image.padding), MOTION_NONE);
    double logical_pixel = layer_view->from_view.scale;
    if (logical_pixel < 1 && op->texture == writer->renderer->resources->white) {
        keep_visible(&stamp.corner, &stamp.matrix.xx, &stamp.matrix.yx, logical_pixel);
        keep_visible(&stamp.corner, &stamp.matrix.xy, &stamp.matrix.yy, logical_pixel);
    }
    stamp.padding = writer_padding(writer, op->image.padding);
    stamp.extras = extras;
    stamp.frame = op->image.frame;
    stamp.trim = op->image.trim;
    stamp.flip = op->image.flip;
    stamp.tint = draw_state_tint(state, layer_view);
    writer_add_image(writer, layer_view, clip, &stamp);
}

typedef struct TriangleRanges {
    const DrawContext *context;
    const TriangleList *all;
} TriangleRanges;

static void write_range(void *context, size_t first, size_t end, Overlap overlap)
{
    (void)overlap;
    const TriangleRanges *ranges = context;
    TriangleList part = *ranges->all;
    part.vertices += 3 * first;
    part.vertex_count = 3 * (end - first);
    dip_write_triangles(ranges->context, &part);
}

static void write_triangles(const DrawContext *context, const DisplayList *display_list,
                            const DrawOp *op)
{
    TriangleList triangles = {.vertices = &display_list->vertices.items[op->first_vertex],
                              .vertex_count = op->image.vertex_count,
                              .texture = op->texture,
                              .frame = op->image.frame};
    if (context_smooths_triangles(context))
        triangles.boundary = dip_writer_find_boundary(context->writer, triangles.vertices,
                                                      triangles.vertex_count, NULL);
    size_t count = triangles.vertex_count / 3;
    if (triangles.boundary || count < LEAST_CULLED_TRIANGLES) {
        dip_write_triangles(context, &triangles);
        return;
    }
    /* The reach is for corners that are rounded, and for multisampling. */
    Cull cull = dip_cull_start(
        context->writer, matrix_multiply(context->layer_view->matrix, context->state.matrix),
        draw_context_position(context, true), box_grow((Box){0}, 1), context->clip);
    dip_box_tree_query(&display_list->boxes.items[op->first_box], count, &cull, write_range,
                       &(TriangleRanges){context, &triangles});
}

static void write_in_clip(Writer *writer, const LayerView *layer_view,
                          const DisplayList *display_list, const DrawOp *op,
                          const Material *material, Rect clip)
{
    DrawStyle style = display_list_style(display_list, op->style);
    BatchState batch_state = {.kind = OBJECT_QUADS,
                              .texture = op->texture,
                              .material = style.material ? style.material : material,
                              .constants =
                                  stored_constants(&display_list->constants, style.constants)};
    if (!op->drawable && op->image.vertex_count == 0) {
        if (dip_writer_open(writer, &batch_state, 1))
            write_image(writer, layer_view, op, op->style ? &style.extras : NULL, clip);
        return;
    }
    DrawContext context = {writer, layer_view, op->state, batch_state, clip, false};
    if (op->drawable)
        dip_drawable_write(&context, draw_op_drawable(display_list, op), (dip_point){0, 0});
    else
        write_triangles(&context, display_list, op);
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than DIP_MAX_GROUP_DEPTH. */
void dip_draw_op_write(Writer *writer, const LayerView *layer_view, const DisplayList *display_list,
                       const DrawOp *op, OpContext context)
{
    if (writer->purpose == PURPOSE_BACKDROPS) {
        if (op->opens && display_list->has_backdrop)
            dip_display_group_write(writer, layer_view, display_list, op, context,
                                    layer_view->clip);
        return;
    }
    DrawStyle style = display_list_style(display_list, op->style);
    Rect clip = layer_view_clip(layer_view, style.clip);
    const ClipPath *clip_path = display_list_clip_path(display_list, style.clip_path);
    uint32_t outer = writer->clip;
    if (clip_path)
        dip_writer_clip(writer,
                        dip_clip_path_write(writer, layer_view, display_list, clip_path, &clip));
    if (op->opens)
        dip_display_group_write(writer, layer_view, display_list, op, context, clip);
    else if (!rect_is_empty(clip))
        write_in_clip(writer, layer_view, display_list, op, context.material, clip);
    if (clip_path)
        dip_writer_clip(writer, outer);
}

Rect dip_draw_op_clip(const DisplayList *display_list, const DrawOp *op,
                      const LayerView *layer_view)
{
    DrawStyle style = display_list_style(display_list, op->style);
    Rect pixels = layer_view_clip(layer_view, style.clip);
    for (const ClipPath *clip = display_list_clip_path(display_list, style.clip_path); clip;
         clip = display_list_clip_path(display_list, clip->outer))
        pixels =
            rect_intersect(pixels, layer_view_reach(layer_view, clip->bounds, ANTIALIASING_MARGIN));
    return pixels;
}

Rect dip_draw_op_pixels(const Resources *resources, const DisplayList *display_list,
                        const DrawOp *op, const LayerView *layer_view)
{
    if (!op->opens)
        return rect_intersect(layer_view_reach(layer_view, draw_state_bounds(&op->state),
                                               draw_op_margin(resources, display_list, op)),
                              dip_draw_op_clip(display_list, op, layer_view));
    LayerView view;
    GroupForm form = dip_display_group_form(display_list, draw_op_group(display_list, op));
    return dip_display_group_enter(display_list, op, layer_view, &view)
               ? dip_group_pixels(&view, &form)
               : (Rect){0};
}

bool dip_recorder_check_closed(dip_renderer *renderer, Recorder *recorder)
{
    if (!recorder->display_list || recorder->group_depth == 0)
        return true;
    recorder->group_depth = 0;
    recorder->display_list = NULL;
    dip_fail(renderer, DIP_ERROR_STATE, "a dip_canvas_begin_group() has no dip_canvas_end_group()");
    return false;
}

void dip_draw_op_visit_ink(const DisplayList *display_list, const DrawOp *op,
                           const LayerView *layer_view, Rect pixels, InkVisitor visit,
                           void *context)
{
    if (op->drawable) {
        dip_drawable_visit_ink(draw_op_drawable(display_list, op), &op->state, (dip_point){0, 0},
                               layer_view, pixels, visit, context);
    } else if (!op->opens && dip_ink_is_worth_finding(pixels, true)) {
        InkQuery query = layer_view_ink_query(layer_view, op->state.matrix, op->state.position,
                                              pixels, visit, context);
        if (op->image.vertex_count > 0)
            dip_ink_visit_triangles(&query, &display_list->vertices.items[op->first_vertex],
                                    op->image.vertex_count);
        else
            dip_ink_visit_box(&query, op->state.box);
    } else if (!rect_is_empty(pixels)) {
        visit(context, pixels);
    }
}
