/* The backbuffer interface: all that core and presentation know of a backend. A backbuffer only
 * fills pixels: it is told what to draw, and where, by a frame record. Operations report their own
 * failures. The GL context, if there is one, is current in all of them but `release_texture`. */
#ifndef DIP_CORE_RECORD_BACKBUFFER_H
#define DIP_CORE_RECORD_BACKBUFFER_H

#include "core/record/presentation.h"
#include "core/record/record.h"

typedef struct Backbuffer Backbuffer;

typedef struct SurfaceDesc {
    dip_size size;
    int32_t samples; /* The samples for each pixel that are asked for; at least 1. */
    int32_t threads; /* For a backbuffer on another thread, whose renderer has its own workers. */
    dip_simd simd;
} SurfaceDesc;

/* The rectangles of the destination that a presentation touched. They last until the next one. */
typedef struct Presented {
    const dip_rect *rects; /* What was written. */
    size_t count;
    const dip_rect *changed; /* What differs from the last presentation. */
    size_t changed_count;
} Presented;

/* The arguments of a presentation. */
typedef struct Showing {
    const Presentation *presentation;
    const Destination *destination;
} Showing;

/* Says how many of the frames that a backbuffer was given are on its surface. */
typedef enum SurfaceContents {
    SURFACE_CURRENT, /* The surface shows the last frame. */
    SURFACE_BEHIND, /* The last frame is waiting for another thread, and the next may replace it. */
    SURFACE_NEW     /* The surface shows no frame yet. */
} SurfaceContents;

typedef struct BackbufferOps {
    /* Runs on every paint. Makes a new surface if the one at hand does not meet `desc`. On failure
     * the old surface stays. */
    dip_result (*ensure)(Backbuffer *self, const SurfaceDesc *desc, SurfaceContents *contents);

    /* Renders a frame, and adds to the renderer's counts of draw calls and of pixels repainted. A
     * backbuffer that renders on another thread takes this record, and leaves another in its place
     * for the caller to reset. Unless `next` is NULL, success is followed by that presentation, so
     * the backbuffer may start on it. A failure leaves the targets that keep their contents as they
     * were, or else sets `lost_targets`. */
    dip_result (*render)(Backbuffer *self, FrameRecord *record, const Showing *next);

    dip_result (*present)(Backbuffer *self, const Presentation *presentation,
                          const Destination *destination, Presented *presented);

    /* Copies out what `presentation` shows, or the surface itself if that is NULL: tightly packed
     * stored pixels, top row first, at any alignment. A presentation is cut down to the channel
     * bits of the last destination. */
    dip_result (*read)(Backbuffer *self, const Presentation *presentation, void *pixels);

    /* Copies out, in the same way, a target that has been drawn on. */
    dip_result (*read_target)(Backbuffer *self, uint32_t slot, void *pixels);

    /* Compiles a shader, and reports it if this backend cannot run it. */
    dip_result (*compile)(Backbuffer *self, const Shader *shader);

    /* Tells the backend that the texture in this slot was destroyed. */
    void (*release_texture)(Backbuffer *self, uint32_t slot);

    /* If the context is lost, GL objects are forgotten instead of deleted. */
    void (*destroy)(Backbuffer *self, bool context_lost);
} BackbufferOps;

/* The first member of each backend's own struct. */
struct Backbuffer {
    const BackbufferOps *ops;
    dip_backend backend;
    int32_t samples;   /* The samples for each pixel of the current surface and of every target. */
    bool lost_targets; /* No target's contents can be trusted. The caller resets this. */
};

#endif
