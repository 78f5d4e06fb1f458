/* The backbuffer interface: all that core and presentation know of a backend. Operations report
 * their own failures. The GL context, if there is one, is current in all of them but
 * `release_texture`. */
#ifndef DIP_CORE_RECORD_BACKBUFFER_H
#define DIP_CORE_RECORD_BACKBUFFER_H

#include "core/base/region.h"
#include "core/damage/sink.h"
#include "core/record/presentation.h"
#include "core/record/record.h"

typedef struct Backbuffer Backbuffer;

typedef struct SurfaceDesc {
    dip_size size;
    int32_t samples; /* Asked for; at least 1. */
    int32_t threads; /* At least 1. */
    dip_simd simd;
} SurfaceDesc;

/* Rectangles of the destination. They last until the next presentation. */
typedef struct Presented {
    const dip_rect *rects; /* What was written. */
    size_t count;
    const dip_rect *changed; /* What differs from the last presentation. */
    size_t changed_count;
} Presented;

typedef struct BackbufferOps {
    /* Runs on every paint. Makes a new surface if the one at hand does not meet `desc`, and says
     * so. On failure the old surface stays. */
    dip_result (*ensure)(Backbuffer *self, const SurfaceDesc *desc, bool *is_new);

    /* Takes an invalidation, and returns false once every render target is wholly dirty. NULL, like
     * the next two, in a backbuffer that redraws everything. */
    bool (*invalidate)(Backbuffer *self, const Damage *damage);
    /* Gives a target a dirty region, if it has none yet. A new one is full. */
    dip_result (*track_target)(Backbuffer *self, const TextureState *target);
    /* What the next frame has to draw of a render target. It stays dirty until `render` succeeds.
     */
    const Region *(*region)(Backbuffer *self, uint32_t render_target);

    /* Moves the surface's picture, and its dirty region with it, and dirties what that uncovers.
     * It returns as `invalidate` does. May be NULL. */
    bool (*scroll)(Backbuffer *self, int32_t x, int32_t y);

    /* Adds to the renderer's counts of draw calls and of pixels repainted. */
    dip_result (*render)(Backbuffer *self, const FrameRecord *record);

    /* Only in a backbuffer that renders on another thread. After `render`, the first takes the
     * record and leaves another in its place. The second waits until none is left to render. */
    void (*keep)(Backbuffer *self, FrameRecord *record);
    void (*finish)(Backbuffer *self);

    dip_result (*present)(Backbuffer *self, const Presentation *presentation,
                          const Destination *destination, Presented *presented);

    /* Copies out what `presentation` shows, or the surface itself if that is NULL: tightly packed
     * stored pixels, top row first, at any alignment. A presentation is cut down to the channel
     * bits of the last destination. */
    dip_result (*read)(Backbuffer *self, const Presentation *presentation, void *pixels);

    /* Reports a shader that it cannot run. May be NULL. */
    dip_result (*compile)(Backbuffer *self, const Shader *shader);

    /* The texture in this slot is gone. */
    void (*release_texture)(Backbuffer *self, uint32_t slot);

    /* If the context is lost, GL objects are forgotten instead of deleted. */
    void (*destroy)(Backbuffer *self, bool context_lost);
} BackbufferOps;

/* The first member of each backend's own struct. */
struct Backbuffer {
    const BackbufferOps *ops;
    dip_backend backend;
    int32_t samples; /* Of the current surface, and of every target. */
};

#endif
