/* The canvas: what its state, its drawing calls and its component type share. */
#ifndef DIP_CORE_COMPONENTS_CANVAS_H
#define DIP_CORE_COMPONENTS_CANVAS_H

#include "core/render/pipeline.h"

/* Adds the component type that shows what was drawn on layers. It needs the pipeline. */
bool dip_canvas_add_type(dip_renderer *renderer);

void dip_canvas_refuse(dip_renderer *renderer, const char *caller);

/* For a call that has failed after its arguments were found to be sound. */
dip_result dip_canvas_run_out(dip_renderer *renderer);

/* Draws a copy of an artwork, moved by `position`. It is NULL after a failure. */
dip_result dip_canvas_add_artwork(dip_renderer *renderer, const char *caller, const Pen *pen,
                                  dip_point position, const Artwork *artwork);

/* The pen that is drawing, or NULL after reporting that there is none. */
static inline Pen *find_pen(dip_renderer *renderer, const char *caller)
{
    Pen *pen = renderer ? current_pen(&renderer->pipeline->canvases, renderer->phase) : NULL;
    if (pen && pen->sketch)
        return pen;
    dip_canvas_refuse(renderer, caller);
    return NULL;
}

static inline dip_point pen_point(const Pen *pen, dip_point point)
{
    point = matrix_apply(pen->state.matrix, point);
    return (dip_point){point.x + pen->state.offset.x, point.y + pen->state.offset.y};
}

#endif
