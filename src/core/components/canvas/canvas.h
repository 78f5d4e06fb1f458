/* The canvas: what its state, its drawing calls and its component type share. */
#ifndef DIP_CORE_COMPONENTS_CANVAS_CANVAS_H
#define DIP_CORE_COMPONENTS_CANVAS_CANVAS_H

#include "core/frame/component.h"
#include "core/record/canvases.h"
#include "core/scene/scene.h"

/* Adds the component type that shows what was drawn on layers. It needs the pipeline. */
bool dip_canvas_add_type(dip_renderer *renderer);

void dip_canvas_refuse(dip_renderer *renderer, const char *caller);

/* For a call that has failed after its arguments were found to be sound. */
dip_result dip_canvas_run_out(dip_renderer *renderer);

/* For a call whose drawable could not be drafted. */
dip_result dip_canvas_refuse_draft(dip_renderer *renderer);

/* Adds a draw op that draws nothing yet, or returns NULL. */
DrawOp *dip_canvas_add_op(dip_renderer *renderer, const char *caller, const Recorder *recorder);

/* Narrows the clip to a copy of a drawable, or with NULL removes all such clips. */
dip_result dip_canvas_clip_to(dip_renderer *renderer, const char *caller, Recorder *recorder,
                              const Drawable *drawable);

/* Draws a copy of a drawable, moved by `position`. It is NULL after a failure. */
dip_result dip_canvas_add_drawable(dip_renderer *renderer, const char *caller,
                                   const Recorder *recorder, dip_point position,
                                   const Drawable *drawable);

/* The recorder that is drawing, or NULL after reporting that there is none. */
static inline Recorder *find_recorder(dip_renderer *renderer, const char *caller)
{
    Recorder *recorder = renderer ? current_recorder(renderer->canvases, renderer->phase) : NULL;
    if (recorder && recorder->display_list)
        return recorder;
    dip_canvas_refuse(renderer, caller);
    return NULL;
}

static inline dip_point recorder_point(const Recorder *recorder, dip_point point)
{
    point = matrix_apply(recorder->state.matrix, point);
    return (dip_point){point.x + recorder->state.offset.x, point.y + recorder->state.offset.y};
}

#endif
