/* Where the canvas draws, and with what transform, clip and material. */
#include "core/components/canvas/canvas.h"

#include <diptych/shape.h>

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
    current_recorder(renderer->canvases, renderer->phase)->is_incomplete = true;
    return dip_failure(renderer);
}

dip_result dip_canvas_refuse_draft(dip_renderer *renderer)
{
    return dip_failure(renderer) == DIP_ERROR_MEMORY ? dip_canvas_run_out(renderer)
                                                     : dip_failure(renderer);
}

dip_result dip_canvas_begin(dip_renderer *renderer, dip_layer layer)
{
    const Layer *found = dip_check_open(renderer, __func__)
                             ? find_layer_or_default(renderer, __func__, layer)
                             : NULL;
    if (!found)
        return dip_failure(renderer);
    Canvases *canvases = renderer->canvases;
    size_t slot = id_slot(found->id.id);
    bool starts_over = slot < canvases->layers.count &&
                       canvases->layer_recorder.display_list == &canvases->layers.items[slot];
    if ((!starts_over && !dip_recorder_check_closed(renderer, &canvases->layer_recorder)) ||
        !ARRAY_EXTEND(renderer, canvases->layers, slot + 1))
        return dip_failure(renderer);
    dip_display_list_clear(renderer, &canvases->layers.items[slot]);
    recorder_start(&canvases->layer_recorder, &canvases->layers.items[slot]);
    return DIP_OK;
}

static dip_result set_draw_style(dip_renderer *renderer, const char *caller, Recorder *recorder,
                                 DrawStyle style)
{
    if (!dip_check_count(renderer, caller, "changes of the canvas's state",
                         recorder->display_list->styles.count + 1, DIP_MAX_CANVAS_CALLS) ||
        !dip_display_list_add_style(renderer, recorder->display_list, style,
                                    &recorder->state.style))
        return dip_canvas_run_out(renderer);
    return DIP_OK;
}

dip_result dip_canvas_set_material(dip_renderer *renderer, dip_material material)
{
    Recorder *recorder = find_recorder(renderer, __func__);
    if (!recorder)
        return dip_failure(renderer);
    DrawStyle style = display_list_style(recorder->display_list, recorder->state.style);
    style.material = material.id ? find_material(renderer, __func__, material) : NULL;
    if (material.id && !style.material)
        return dip_failure(renderer);
    return set_draw_style(renderer, __func__, recorder, style);
}

dip_result dip_canvas_set_constants(dip_renderer *renderer, const dip_constant *constants,
                                    size_t count)
{
    Recorder *recorder = find_recorder(renderer, __func__);
    ConstantList given;
    if (!recorder || !dip_constants_read(renderer, __func__, constants, count, &given))
        return dip_failure(renderer);
    DisplayList *display_list = recorder->display_list;
    DrawStyle style = display_list_style(display_list, recorder->state.style);
    if (dip_constants_equal(stored_constants(&display_list->constants, style.constants),
                            constants_in(&given)))
        return DIP_OK;
    style.constants = (ConstantRange){0};
    if (count > 0 && !dip_constants_store(renderer, &display_list->constants, constants_in(&given),
                                          &style.constants))
        return dip_canvas_run_out(renderer);
    return set_draw_style(renderer, __func__, recorder, style);
}

dip_result dip_canvas_set_clip(dip_renderer *renderer, const dip_rect *clip)
{
    Recorder *recorder = find_recorder(renderer, __func__);
    if (!recorder || (clip && !dip_check_rect(renderer, __func__, "clip", *clip)))
        return dip_failure(renderer);
    DrawStyle style = display_list_style(recorder->display_list, recorder->state.style);
    style.clip = clip ? rect_from_public(*clip) : NO_CLIP;
    return set_draw_style(renderer, __func__, recorder, style);
}

dip_result dip_canvas_clip_to(dip_renderer *renderer, const char *caller, Recorder *recorder,
                              const Drawable *drawable)
{
    DisplayList *display_list = recorder->display_list;
    DrawStyle style = display_list_style(display_list, recorder->state.style);
    if (!drawable) {
        style.clip_path = 0;
        return set_draw_style(renderer, caller, recorder, style);
    }
    const ClipPath *outer = display_list_clip_path(display_list, style.clip_path);
    if (outer && !dip_check_count(renderer, caller, "clips at once", (size_t)outer->depth + 2,
                                  DIP_MAX_CLIP_DEPTH))
        return dip_failure(renderer);
    DrawState state = {.matrix = recorder->state.matrix,
                       .position = recorder_point(recorder, drawable->origin),
                       .box = drawable->box};
    size_t words = display_list->drawables.count + drawable->word_count;
    if (!dip_check_count(renderer, caller, "bytes of shapes and text on one canvas",
                         words * sizeof(uint64_t), INT32_MAX) ||
        !dip_display_list_add_clip(renderer, display_list, &state, drawable, &style.clip_path))
        return dip_canvas_run_out(renderer);
    return set_draw_style(renderer, caller, recorder, style);
}

dip_result dip_canvas_set_user(dip_renderer *renderer, uint64_t user)
{
    Recorder *recorder = find_recorder(renderer, __func__);
    if (!recorder)
        return dip_failure(renderer);
    DrawStyle style = display_list_style(recorder->display_list, recorder->state.style);
    style.user = user;
    return set_draw_style(renderer, __func__, recorder, style);
}

dip_result dip_canvas_set_depth(dip_renderer *renderer, float z, double y)
{
    Recorder *recorder = find_recorder(renderer, __func__);
    if (!recorder || (z != INFINITY && !dip_check_finite(renderer, __func__, "z", z)) ||
        !dip_check_number(renderer, __func__, "y", y, DIP_MAX_COORDINATE))
        return dip_failure(renderer);
    DrawStyle style = display_list_style(recorder->display_list, recorder->state.style);
    style.z = z;
    style.y = y;
    return set_draw_style(renderer, __func__, recorder, style);
}

static bool check_matrix(dip_renderer *renderer, const char *caller, const char *name, Matrix m)
{
    return dip_check_pair(renderer, caller, name, m.xx, m.xy, DIP_MAX_FACTOR) &&
           dip_check_pair(renderer, caller, name, m.yx, m.yy, DIP_MAX_FACTOR);
}

static dip_result transform_recorder(dip_renderer *renderer, const char *caller, Matrix matrix,
                                     dip_point offset)
{
    Recorder *recorder = find_recorder(renderer, caller);
    if (!recorder || !check_matrix(renderer, caller, "the scale", matrix) ||
        !dip_check_position(renderer, caller, "the offset", offset))
        return dip_failure(renderer);
    matrix = matrix_multiply(recorder->state.matrix, matrix);
    offset = recorder_point(recorder, offset);
    if (!check_matrix(renderer, caller, "the canvas's whole scale", matrix) ||
        !dip_check_position(renderer, caller, "the canvas's whole offset", offset))
        return dip_failure(renderer);
    recorder->state.matrix = matrix;
    recorder->state.offset = offset;
    return DIP_OK;
}

dip_result dip_canvas_translate(dip_renderer *renderer, double x, double y)
{
    return transform_recorder(renderer, __func__, (Matrix){1, 0, 0, 1}, (dip_point){x, y});
}

dip_result dip_canvas_scale(dip_renderer *renderer, double x, double y)
{
    return transform_recorder(renderer, __func__, (Matrix){x, 0, 0, y}, (dip_point){0, 0});
}

dip_result dip_canvas_rotate(dip_renderer *renderer, double degrees)
{
    if (!dip_check_finite(renderer, __func__, "the angle", degrees))
        return dip_failure(renderer);
    dip_point turn = dip_direction(degrees);
    return transform_recorder(renderer, __func__, (Matrix){turn.x, -turn.y, turn.y, turn.x},
                              (dip_point){0, 0});
}

dip_result dip_canvas_transform(dip_renderer *renderer, const dip_transform *transform)
{
    if (!dip_check_pointer(renderer, __func__, "transform", transform))
        return dip_failure(renderer);
    return transform_recorder(renderer, __func__,
                              (Matrix){transform->xx, transform->xy, transform->yx, transform->yy},
                              (dip_point){transform->dx, transform->dy});
}

dip_result dip_canvas_save(dip_renderer *renderer)
{
    Recorder *recorder = find_recorder(renderer, __func__);
    if (!recorder || !dip_check_count(renderer, __func__, "saved states",
                                      (size_t)recorder->depth + 1, DIP_MAX_CANVAS_DEPTH))
        return dip_failure(renderer);
    recorder->saved[recorder->depth++] = recorder->state;
    return DIP_OK;
}

dip_result dip_canvas_restore(dip_renderer *renderer)
{
    Recorder *recorder = find_recorder(renderer, __func__);
    if (!recorder)
        return dip_failure(renderer);
    if (recorder->depth == recorder->state.least_depth)
        return dip_fail(renderer, DIP_ERROR_STATE, "%s: no dip_canvas_save() is left to match it",
                        __func__);
    recorder->state = recorder->saved[--recorder->depth];
    return DIP_OK;
}
