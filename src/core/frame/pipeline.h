/* The scene frame: from the scene, through the render list, into the backbuffer. */
#ifndef DIP_CORE_FRAME_PIPELINE_H
#define DIP_CORE_FRAME_PIPELINE_H

#include "core/frame/list.h"
#include "core/frame/script.h"
#include "core/record/backbuffer.h"
#include "core/record/raster.h"

typedef struct Pipeline {
    Backbuffer *backbuffer; /* Presentation's. NULL while there is none. */
    /* What takes damage: the backbuffer, or one of presentation's beside it, or NULL. */
    Backbuffer *tracker;
    /* Makes its GL context current outside a paint, and returns it if it is still there. */
    Backbuffer *(*bind_backbuffer)(dip_renderer *renderer);
    /* Scrolls the backbuffer from the drawn plan to the next, if it can, and reports the damage
     * that is left. The scene's own must have been reported. */
    bool (*scroll)(dip_renderer *renderer);
    Pixel clear;
    double next_change; /* When a component type next animates anything, on the scene's clock. */
    Script script;
    Hooks hooks;
    Canvases canvases;

    /* The plan whose picture the backbuffer holds, wherever it is not dirty. Damage on layers is
     * projected through it: where the next plan differs, everything is dirty anyway. */
    Plan drawn;
    Plan next;
    Plan picked; /* A pick may come in the middle of a script. */
    RenderList list;
    Writer writer;
    Words draft; /* The drawable that is being made. */
    Rasteriser rasteriser;
    FrameRecord record;
    Trace trace;
} Pipeline;

/* Sets renderer->pipeline. It needs the scene. */
bool dip_pipeline_create(dip_renderer *renderer);
void dip_pipeline_destroy(dip_renderer *renderer);

typedef struct FrameOptions {
    bool full_redraw;
    bool skips_unchanged; /* It needs a tracker. */
} FrameOptions;

/* Renders one scene frame into the backbuffer, which must have a surface of the scene's size, and
 * says whether it had to. After a failure, the next frame makes up for it. */
dip_result dip_render_scene_frame(dip_renderer *renderer, FrameOptions options, bool *rendered);

/* Writes the drawn plan into the record: all of it, or for a backbuffer that has dirty regions as
 * much as those need. Users of changed textures, materials and targets are found on the way, and
 * added to them. With `whole`, nothing is left out. */
bool dip_record_plan(dip_renderer *renderer, bool whole);

/* Notes where the objects just recorded for a render target, in `region` or with NULL in all of it,
 * show targets. */
void dip_find_targets(dip_renderer *renderer, uint32_t render_target, size_t first_object,
                      const Region *region);
/* Once every render target is recorded, tells the views that are on targets where those appear. */
void dip_map_views_on_targets(dip_renderer *renderer);

/* `backbuffer` may be NULL. The first frame in it is a full one. */
void dip_pipeline_set_backbuffer(dip_renderer *renderer, Backbuffer *backbuffer);
/* Likewise, for a backbuffer that takes no damage itself. */
void dip_pipeline_set_tracker(dip_renderer *renderer, Backbuffer *tracker);

#endif
