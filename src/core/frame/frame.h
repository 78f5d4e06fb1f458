/* The scene frame: from the scene, through the render list, into a backbuffer.
 *
 * A frame has two halves. The first runs the program's callbacks, which only record a *plan*. The
 * second finds what that plan changes, records that much, and has the backbuffer render it. The
 * caller can make its GL context current again in between. */
#ifndef DIP_CORE_FRAME_FRAME_H
#define DIP_CORE_FRAME_FRAME_H

#include "core/record/backbuffer.h"

/* Sets renderer->pipeline. */
bool dip_pipeline_create(dip_renderer *renderer);
void dip_pipeline_destroy(dip_renderer *renderer);

typedef struct FrameOptions {
    SurfaceContents contents; /* What the backbuffer holds. */
    bool full_redraw;
    bool skips_unchanged;
    const Showing *next; /* The presentation that follows a rendering, if it is known. */
} FrameOptions;

/* Advances the animations, and runs the script and the hooks. dip_frame_draw() must follow, even
 * after a failure. */
void dip_frame_plan(dip_renderer *renderer);

/* Renders that plan into a backbuffer that has a surface of the scene's size, and says whether it
 * had to. A NULL backbuffer, for one that was lost, is a failure. The next frame makes up for a
 * failure. */
dip_result dip_frame_draw(dip_renderer *renderer, Backbuffer *backbuffer, FrameOptions options,
                          bool *rendered);

/* Returns when something next animates, on the scene's clock, as of the last scene frame. */
double dip_frame_next_change(const dip_renderer *renderer);

/* Whether a script or a hook runs in each frame. */
bool dip_frame_has_callbacks(const dip_renderer *renderer);

/* Does the work of dip_hook_destroy(), but does not wait for a frame that is being rendered.
 * `is_raw` says whether the hook may be in such a frame. */
dip_result dip_hook_remove(dip_renderer *renderer, const char *caller, dip_hook hook, bool *is_raw);

#endif
