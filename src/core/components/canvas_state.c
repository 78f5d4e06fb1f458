/* Where the canvas draws, and with what transform, clip and material. */
#include "core/components/canvas.h"

void dip_canvas_refuse(dip_renderer *renderer, const char *caller)
{
    static const char *const advice[] = {
        [PHASE_OPEN] = "call dip_canvas_begin() first, and again after each paint",
        [PHASE_RECORDING] = "an animate callback cannot use it",
        [PHASE_DRAWING] = "here it can only follow dip_batch_select(), in a batch callback"};
    if (renderer)
        dip_fail(renderer, DIP_ERROR_STATE, "%s: the canvas has nowhere to draw; %s", caller,
                 advice[renderer->phase]);
}

dip_result dip_canvas_run_out(dip_renderer *renderer)
{
    /* Within a frame, the paint fails too, rather than show a picture with something missing. */
    Pipeline *pipeline = renderer->pipeline;
    pipeline->canvases.entry_is_incomplete |= renderer->phase == PHASE_DRAWING;
    pipeline->script.failed |= renderer->phase == PHASE_RECORDING;
    return dip_failure(renderer);
}

dip_result dip_canvas_begin(dip_renderer *renderer, dip_layer layer)
{
    const Layer *found = dip_check_open(renderer, __func__)
                             ? find_layer_or_default(renderer, __func__, layer)
                             : NULL;
    if (!found)
        return dip_failure(renderer);
    Canvases *canvases = &renderer->pipeline->canvases;
    size_t slot = id_slot(found->id.id);
    if (!ARRAY_EXTEND(renderer, canvases->layers, slot + 1))
        return dip_failure(renderer);
    dip_sketch_clear(renderer, &canvases->layers.items[slot]);
    pen_start(&canvases->layer_pen, &canvases->layers.items[slot]);
    return DIP_OK;
}

static dip_result set_ink(dip_renderer *renderer, const char *caller, Pen *pen, Ink ink)
{
    if (!dip_check_count(renderer, caller, "changes of the canvas's state",
                         pen->sketch->inks.count + 1, DIP_MAX_CANVAS_CALLS) ||
        !dip_sketch_add_ink(renderer, pen->sketch, ink, &pen->state.ink))
        return dip_canvas_run_out(renderer);
    return DIP_OK;
}

dip_result dip_canvas_set_material(dip_renderer *renderer, dip_material material)
{
    Pen *pen = find_pen(renderer, __func__);
    if (!pen)
        return dip_failure(renderer);
    Ink ink = sketch_ink(pen->sketch, pen->state.ink);
    ink.material = material.id ? find_material(renderer, __func__, material) : NULL;
    if (material.id && !ink.material)
        return dip_failure(renderer);
    return set_ink(renderer, __func__, pen, ink);
}

dip_result dip_canvas_set_constants(dip_renderer *renderer, const dip_constant *constants,
                                    size_t count)
{
    Pen *pen = find_pen(renderer, __func__);
    ConstantList given;
    if (!pen || !dip_constants_read(renderer, __func__, constants, count, &given))
        return dip_failure(renderer);
    Sketch *sketch = pen->sketch;
    Ink ink = sketch_ink(sketch, pen->state.ink);
    if (dip_constants_equal(stored_constants(&sketch->constants, ink.constants),
                            constants_in(&given)))
        return DIP_OK;
    ink.constants = (ConstantRange){0};
    if (count > 0 &&
        !dip_constants_store(renderer, &sketch->constants, constants_in(&given), &ink.constants))
        return dip_canvas_run_out(renderer);
    return set_ink(renderer, __func__, pen, ink);
}

dip_result dip_canvas_set_clip(dip_renderer *renderer, const dip_rect *clip)
{
    Pen *pen = find_pen(renderer, __func__);
    if (!pen || (clip && !dip_check_rect(renderer, __func__, "clip", *clip)))
        return dip_failure(renderer);
    Ink ink = sketch_ink(pen->sketch, pen->state.ink);
    ink.clip = clip ? rect_from_public(*clip) : NO_CLIP;
    return set_ink(renderer, __func__, pen, ink);
}

dip_result dip_canvas_set_user(dip_renderer *renderer, uint64_t user)
{
    Pen *pen = find_pen(renderer, __func__);
    if (!pen)
        return dip_failure(renderer);
    Ink ink = sketch_ink(pen->sketch, pen->state.ink);
    ink.user = user;
    return set_ink(renderer, __func__, pen, ink);
}

static bool check_matrix(dip_renderer *renderer, const char *caller, const char *name, Matrix m)
{
    return dip_check_pair(renderer, caller, name, m.xx, m.xy, DIP_MAX_FACTOR) &&
           dip_check_pair(renderer, caller, name, m.yx, m.yy, DIP_MAX_FACTOR);
}

static dip_result transform_pen(dip_renderer *renderer, const char *caller, Matrix matrix,
                                dip_point offset)
{
    Pen *pen = find_pen(renderer, caller);
    if (!pen || !check_matrix(renderer, caller, "the scale", matrix) ||
        !dip_check_position(renderer, caller, "the offset", offset))
        return dip_failure(renderer);
    matrix = matrix_multiply(pen->state.matrix, matrix);
    offset = pen_point(pen, offset);
    if (!check_matrix(renderer, caller, "the canvas's whole scale", matrix) ||
        !dip_check_position(renderer, caller, "the canvas's whole offset", offset))
        return dip_failure(renderer);
    pen->state.matrix = matrix;
    pen->state.offset = offset;
    return DIP_OK;
}

dip_result dip_canvas_translate(dip_renderer *renderer, double x, double y)
{
    return transform_pen(renderer, __func__, (Matrix){1, 0, 0, 1}, (dip_point){x, y});
}

dip_result dip_canvas_scale(dip_renderer *renderer, double x, double y)
{
    return transform_pen(renderer, __func__, (Matrix){x, 0, 0, y}, (dip_point){0, 0});
}

dip_result dip_canvas_rotate(dip_renderer *renderer, double degrees)
{
    if (!dip_check_finite(renderer, __func__, "the angle", degrees))
        return dip_failure(renderer);
    dip_point turn = dip_direction(degrees);
    return transform_pen(renderer, __func__, (Matrix){turn.x, -turn.y, turn.y, turn.x},
                         (dip_point){0, 0});
}

dip_result dip_canvas_transform(dip_renderer *renderer, const dip_transform *transform)
{
    if (!dip_check_pointer(renderer, __func__, "transform", transform))
        return dip_failure(renderer);
    return transform_pen(renderer, __func__,
                         (Matrix){transform->xx, transform->xy, transform->yx, transform->yy},
                         (dip_point){transform->dx, transform->dy});
}

dip_result dip_canvas_save(dip_renderer *renderer)
{
    Pen *pen = find_pen(renderer, __func__);
    if (!pen || !dip_check_count(renderer, __func__, "saved states", (size_t)pen->depth + 1,
                                 DIP_MAX_CANVAS_DEPTH))
        return dip_failure(renderer);
    pen->saved[pen->depth++] = pen->state;
    return DIP_OK;
}

dip_result dip_canvas_restore(dip_renderer *renderer)
{
    Pen *pen = find_pen(renderer, __func__);
    if (!pen)
        return dip_failure(renderer);
    if (pen->depth == 0)
        return dip_fail(renderer, DIP_ERROR_STATE, "%s: no dip_canvas_save() is left to match it",
                        __func__);
    pen->state = pen->saved[--pen->depth];
    return DIP_OK;
}
