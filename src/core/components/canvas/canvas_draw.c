/* The canvas's drawing calls. Each adds one draw op to the recorder's display list. */
#include "core/components/atlas/atlas.h"
#include "core/components/canvas/canvas.h"
#include "core/components/mesh/vertices.h"

/* A white draw op in the recorder's draw style, for the caller to finish; or NULL. */
static DrawOp *add_draw_op(dip_renderer *renderer, const char *caller, const Recorder *recorder,
                           Texture *texture, Matrix matrix, dip_point position)
{
    DisplayList *display_list = recorder->display_list;
    if (display_list->ops.count == DIP_MAX_CANVAS_CALLS &&
        !dip_check_count(renderer, caller, "drawing calls", display_list->ops.count + 1,
                         DIP_MAX_CANVAS_CALLS))
        return NULL;
    DrawOp *op = ARRAY_PUSH(renderer, display_list->ops);
    if (!op)
        return NULL;
    *op = (DrawOp){.state = {.matrix = matrix_multiply(recorder->state.matrix, matrix),
                             .position = recorder_point(recorder, position),
                             .box = {0, 0, 1, 1},
                             .tint = color_or_white(NULL),
                             .opacity = 1},
                   .image.frame = {0, 0, 1, 1},
                   .texture = texture,
                   .style = recorder->state.style,
                   .within = recorder->state.group};
    texture->users++;
    return op;
}

DrawOp *dip_canvas_add_op(dip_renderer *renderer, const char *caller, const Recorder *recorder)
{
    return add_draw_op(renderer, caller, recorder, renderer->resources->white, (Matrix){1, 0, 0, 1},
                       (dip_point){0, 0});
}

static bool check_stamp(dip_renderer *renderer, const char *caller, const dip_stamp *stamp)
{
    return CHECK_DESC(renderer, caller, "stamp", stamp) &&
           dip_check_position(renderer, caller, "position", stamp->position) &&
           (!stamp->size || dip_check_factors(renderer, caller, "size", *stamp->size)) &&
           dip_check_factors(renderer, caller, "pivot", stamp->pivot) &&
           (!stamp->scale || dip_check_factors(renderer, caller, "scale", *stamp->scale)) &&
           dip_check_finite(renderer, caller, "rotation", stamp->rotation_degrees) &&
           dip_check_enum(renderer, caller, "flip", stamp->flip, DIP_FLIP_XY) &&
           (!stamp->opacity || dip_check_finite(renderer, caller, "opacity", *stamp->opacity)) &&
           dip_check_vec4(renderer, caller, "values", stamp->values) &&
           (!stamp->material.id || find_material(renderer, caller, stamp->material));
}

static Matrix stamp_matrix(const dip_stamp *stamp, dip_rect frame)
{
    Matrix matrix = matrix_scale_and_turn(stamp->scale ? *stamp->scale : (dip_vec2){1, 1},
                                          short_direction(stamp->rotation_degrees));
    if (!stamp->size)
        return matrix;
    return matrix_multiply(matrix, (Matrix){(double)stamp->size->x / frame.width, 0, 0,
                                            (double)stamp->size->y / frame.height});
}

/* Replaces the canvas's style with one of the stamp's own, if it needs that. */
static bool choose_stamp_style(dip_renderer *renderer, DisplayList *display_list,
                               const dip_stamp *stamp, uint32_t *style)
{
    StampExtras extras = {vec4_without_negative_zero(stamp->values),
                          stamp->flash ? *stamp->flash : (dip_color){0}};
    if (!stamp->material.id && extras_equal(&extras, &(StampExtras){0}))
        return true;
    DrawStyle own = display_list_style(display_list, *style);
    own.extras = extras;
    if (stamp->material.id)
        own.material = material_in_slot(renderer->resources, id_slot(stamp->material.id));
    return dip_display_list_add_style(renderer, display_list, own, style);
}

dip_result dip_canvas_image(dip_renderer *renderer, const dip_stamp *stamp)
{
    const Recorder *recorder = find_recorder(renderer, __func__);
    if (!recorder || !check_stamp(renderer, __func__, stamp))
        return dip_failure(renderer);
    AtlasFrame frame;
    if (!dip_frame_resolve(renderer, __func__, stamp->texture, stamp->frame, stamp->atlas_frame,
                           &frame))
        return dip_failure(renderer);
    if (rect_is_empty(frame.rect))
        return DIP_OK;

    uint32_t style = recorder->state.style;
    if (!choose_stamp_style(renderer, recorder->display_list, stamp, &style))
        return dip_canvas_run_out(renderer);
    const Material *material =
        style ? recorder->display_list->styles.items[style - 1].material : NULL;
    material = material ? material : recorder->material;
    dip_rect texels = rect_to_public(frame.rect);
    DrawOp *op = add_draw_op(renderer, __func__, recorder, frame.texture,
                             stamp_matrix(stamp, texels), stamp->position);
    if (!op)
        return dip_canvas_run_out(renderer);
    bool has_pivot = stamp->own_pivot || stamp->pivot.x != 0 || stamp->pivot.y != 0;
    op->style = style;
    op->image.padding = material ? material->padding : 0;
    op->state.box = box_grow(
        box_about_pivot(texels.width, texels.height, has_pivot ? stamp->pivot : frame.pivot),
        op->image.padding);
    op->image.frame = frame.rect;
    op->image.trim = frame.trim;
    op->image.flip = (uint16_t)stamp->flip;
    op->is_stretched = stamp->size != NULL;
    op->is_atlas_frame = stamp->atlas_frame.atlas.id != 0;
    op->state.tint = color_or_white(stamp->tint);
    op->state.opacity = stamp->opacity ? clamp_opacity(*stamp->opacity) : 1;
    return DIP_OK;
}

/* Fills the parallelogram that has the matrix's columns for sides, from `corner`. */
static dip_result add_solid(dip_renderer *renderer, const char *caller, const Recorder *recorder,
                            Matrix sides, dip_point corner, dip_color color)
{
    DrawOp *op = add_draw_op(renderer, caller, recorder, renderer->resources->white, sides, corner);
    if (!op)
        return dip_canvas_run_out(renderer);
    op->state.tint = color;
    return DIP_OK;
}

dip_result dip_canvas_rect(dip_renderer *renderer, dip_box box, dip_color color)
{
    const Recorder *recorder = find_recorder(renderer, __func__);
    if (!recorder || !dip_check_box(renderer, __func__, "the box", box))
        return dip_failure(renderer);
    return add_solid(renderer, __func__, recorder, (Matrix){box.width, 0, 0, box.height},
                     (dip_point){box.x, box.y}, color);
}

static bool check_width(dip_renderer *renderer, const char *caller, float width)
{
    if (width < 0) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: the width is %g; it cannot be negative", caller,
                 (double)width);
        return false;
    }
    return dip_check_number(renderer, caller, "the width", width, DIP_MAX_FACTOR);
}

dip_result dip_canvas_line(dip_renderer *renderer, dip_point from, dip_point to, float width,
                           dip_color color)
{
    const Recorder *recorder = find_recorder(renderer, __func__);
    if (!recorder || !dip_check_position(renderer, __func__, "from", from) ||
        !dip_check_position(renderer, __func__, "to", to) ||
        !check_width(renderer, __func__, width))
        return dip_failure(renderer);
    dip_point run = {to.x - from.x, to.y - from.y};
    double length = sqrt(run.x * run.x + run.y * run.y);
    dip_point cap = length > 0 ? (dip_point){run.x / length * width, run.y / length * width}
                               : (dip_point){width, 0};
    return add_solid(
        renderer, __func__, recorder, (Matrix){run.x + cap.x, -cap.y, run.y + cap.y, cap.x},
        (dip_point){from.x - (cap.x - cap.y) / 2, from.y - (cap.y + cap.x) / 2}, color);
}

static void bound_triangles(Box *tree, const dip_vertex *vertices, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Box box = NO_BOX;
        for (size_t corner = 3 * i; corner < 3 * i + 3; corner++)
            box = box_take_in(box, vertices[corner].position);
        box_tree_add(tree, i, box);
    }
    dip_box_tree_build(tree, count);
}

static dip_result add_triangles(dip_renderer *renderer, const char *caller,
                                const Recorder *recorder, const CheckedTriangles *triangles,
                                dip_point position)
{
    if (triangles->corner_count == 0)
        return DIP_OK;
    DisplayList *display_list = recorder->display_list;
    Vertices *vertices = &display_list->vertices;
    size_t count = triangles->corner_count / 3;
    size_t box_count = count >= LEAST_CULLED_TRIANGLES ? dip_box_tree_size(count) : 0;
    size_t total = vertices->count + triangles->corner_count;
    DrawOp *op = NULL;
    if (dip_check_count(renderer, caller, "corners on one canvas", total, INT32_MAX) &&
        ARRAY_RESERVE(renderer, *vertices, total) &&
        ARRAY_RESERVE(renderer, display_list->boxes, display_list->boxes.count + box_count))
        op = add_draw_op(renderer, caller, recorder, triangles->texture, (Matrix){1, 0, 0, 1},
                         position);
    if (!op)
        return dip_canvas_run_out(renderer);
    op->state.box = triangles->box;
    op->image.frame = triangles->frame;
    op->image.vertex_count = (uint32_t)triangles->corner_count;
    op->first_vertex = (uint32_t)vertices->count;
    for (size_t i = 0; i < triangles->corner_count; i++)
        vertices->items[vertices->count++] = *triangles_corner(triangles, i);
    op->first_box = (uint32_t)display_list->boxes.count;
    display_list->boxes.count += box_count;
    if (box_count > 0)
        bound_triangles(&display_list->boxes.items[op->first_box],
                        &vertices->items[op->first_vertex], count);
    return DIP_OK;
}

dip_result dip_canvas_triangles(dip_renderer *renderer, const dip_triangles *triangles)
{
    const Recorder *recorder = find_recorder(renderer, __func__);
    CheckedTriangles checked;
    if (!recorder || !dip_triangles_check(renderer, __func__, triangles, &checked))
        return dip_failure(renderer);
    return add_triangles(renderer, __func__, recorder, &checked, (dip_point){0, 0});
}

/* As triangles, since four rectangles that are turned or snapped could overlap or leave a seam. */
dip_result dip_canvas_outline(dip_renderer *renderer, dip_box box, float width, dip_color color)
{
    static const uint16_t ring[] = {0, 1, 4, 4, 1, 5, 1, 2, 5, 5, 2, 6,
                                    2, 3, 6, 6, 3, 7, 3, 0, 7, 7, 0, 4};
    const Recorder *recorder = find_recorder(renderer, __func__);
    if (!recorder || !dip_check_box(renderer, __func__, "the box", box) ||
        !check_width(renderer, __func__, width))
        return dip_failure(renderer);
    dip_vec2 size = {(float)fabs(box.width), (float)fabs(box.height)};
    dip_vec2 inset = {fminf(width, size.x / 2), fminf(width, size.y / 2)};
    dip_vertex vertices[8];
    for (int i = 0; i < 8; i++) {
        dip_vec2 in = i < 4 ? (dip_vec2){0, 0} : inset;
        bool right = (i + 1) & 2;
        bool bottom = i & 2;
        vertices[i] =
            (dip_vertex){.position = {right ? size.x - in.x : in.x, bottom ? size.y - in.y : in.y},
                         .color = color};
    }
    dip_triangles given = {.vertices = vertices, .short_indices = ring};
    CheckedTriangles checked = {
        &given, COUNT_OF(ring), renderer->resources->white, {0, 0, 1, 1}, {0, 0, size.x, size.y}};
    Box upright = box_from_public(box);
    return add_triangles(renderer, __func__, recorder, &checked,
                         (dip_point){upright.left, upright.top});
}

dip_result dip_canvas_add_drawable(dip_renderer *renderer, const char *caller,
                                   const Recorder *recorder, dip_point position,
                                   const Drawable *drawable)
{
    if (!drawable)
        return dip_canvas_refuse_draft(renderer);
    Words *words = &recorder->display_list->drawables;
    size_t total = words->count + drawable->word_count;
    position = (dip_point){position.x + drawable->origin.x, position.y + drawable->origin.y};
    DrawOp *op = NULL;
    if (dip_check_count(renderer, caller, "bytes of shapes and text on one canvas",
                        total * sizeof(uint64_t), INT32_MAX) &&
        ARRAY_RESERVE(renderer, *words, total))
        op = add_draw_op(renderer, caller, recorder, renderer->resources->white,
                         (Matrix){1, 0, 0, 1}, position);
    if (!op)
        return dip_canvas_run_out(renderer);
    op->state.box = drawable->box;
    op->drawable = (uint32_t)words->count + 1;
    dip_drawable_keep(words, drawable);
    return DIP_OK;
}
