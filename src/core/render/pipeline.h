/* The scene frame: from the scene, through the render list, into the backbuffer. */
#ifndef DIP_CORE_RENDER_PIPELINE_H
#define DIP_CORE_RENDER_PIPELINE_H

#include "core/render/backbuffer.h"
#include "core/render/list.h"

typedef struct Pipeline {
    Backbuffer *backbuffer; /* Presentation's. NULL while there is none. */
    Pixel clear;
    bool (*script)(dip_renderer *renderer, Plan *plan);

    /* The plan whose picture the backbuffer holds, wherever it is not dirty. Damage on layers is
     * projected through it: where the next plan differs, everything is dirty anyway. */
    Plan drawn;
    Plan next;
    RenderList list;
    FrameRecord record;
} Pipeline;

/* Sets renderer->pipeline. It needs the scene. */
bool dip_pipeline_create(dip_renderer *renderer);
void dip_pipeline_destroy(dip_renderer *renderer);

/* Renders one scene frame into the backbuffer, which must have a surface of the scene's size. After
 * a failure, the next frame makes up for it. */
dip_result dip_render_scene_frame(dip_renderer *renderer, bool full_redraw);

/* `backbuffer` may be NULL. The first frame in it is a full one. */
void dip_pipeline_set_backbuffer(dip_renderer *renderer, Backbuffer *backbuffer);

#endif
