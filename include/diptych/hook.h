/** @file
 * Post-scene hooks: drawing over the finished scene, before it is presented.
 *
 * Hooks run on each scene frame that has a view, and never when a frame is only presented again:
 * first the canvas hooks, then the raw ones, each oldest first. What they draw lasts one frame.
 */
#ifndef DIPTYCH_HOOK_H
#define DIPTYCH_HOOK_H

#include "config.h"

#define DIP_MAX_HOOKS 256

DIP_BEGIN_DECLS

/** The backbuffer itself. It is valid during the callback. */
typedef struct dip_raw_surface {
    dip_backend backend;
    dip_size size;
    /** The hook's rectangle in the backbuffer's own pixels, cut down to the surface. Change nothing
     * outside it. */
    dip_rect rect;

    /** Bitmap: the top left pixel of the surface. */
    dip_pixel *pixels;
    ptrdiff_t stride; /**< Bitmap: pixels from one row to the next. */

    /** Gpu: the context is current and this framebuffer is bound, with a full viewport and the
     * scissor test set to `rect`. Its row 0 is the top of the picture. It has no depth or stencil
     * buffer. With MSAA it is multisampled, so it must be blitted before it can be read. Change any
     * state you like: the renderer restores its own. */
    uint32_t framebuffer;
    void *(*load)(const char *name); /**< Finds a GL function. */
    DIP_RESERVED(4);
} dip_raw_surface;

/** A hook needs one of the two callbacks, and may have both. */
typedef struct dip_hook_desc {
    /** Draws with the canvas. It may edit the scene as a render script may. */
    void (*canvas)(dip_renderer *renderer, void *user);
    /** Draws on the backbuffer directly. Editing the scene from it is refused. */
    void (*raw)(const dip_raw_surface *surface, void *user);
    /** Where `raw` draws, in logical pixels. The rectangle is repainted on every scene frame.
     * Default: the whole picture. */
    const dip_rect *rect;
    void *user;
    DIP_RESERVED(4);
} dip_hook_desc;

/** Adds a hook.
 * @fails ARGUMENT, MEMORY, LIMIT, STATE.
 * @ownership Yours until dip_hook_destroy(). It keeps the callbacks and `user`.
 * @thread The renderer's. */
DIP_API dip_hook dip_hook_create(dip_renderer *renderer, const dip_hook_desc *desc);

/** Removes a hook.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Ends the id. @thread The renderer's. */
DIP_API dip_result dip_hook_destroy(dip_renderer *renderer, dip_hook hook);

/** Sets where the raw callback draws. NULL means the whole picture.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_hook_set_rect(dip_renderer *renderer, dip_hook hook, const dip_rect *rect);

DIP_END_DECLS
#endif
