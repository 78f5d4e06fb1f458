/* Decides which of a frame record's objects share a draw call.
 *
 * Small objects that differ only in their textures are drawn together: the textures are bound side
 * by side, and each quad is told which is its own. That makes every pixel a little dearer, so it is
 * done only where it saves many calls. An object is split where one of the three mip
 * levels that its quads mix moves to another page. */
#ifndef DIP_GPU_CALLS_H
#define DIP_GPU_CALLS_H

#include "core/record/record.h"

enum {
    MOST_IMAGES = 8
};

typedef struct DrawCall {
    uint32_t object;               /* The first object, whose state all the others share. */
    uint32_t first_quad;           /* It is later than the object's first where mip pages change. */
    uint32_t quad_count;           /* The quads of all the call's objects. */
    uint32_t mip_pages[MIP_ROLES]; /* As in Minification. */
    QuadKind most_general;         /* The most general kind of quad among the objects. */
    bool is_untinted;              /* Every object is untinted. */
    uint32_t image_count;          /* There is at least one image. */
    uint32_t images[MOST_IMAGES];  /* For each image, an object that uses it. */
} DrawCall;

typedef struct DrawCalls {
    ARRAY(DrawCall) list; /* The calls in order, clears included. None spans two render targets. */
    /* The index of each quad's image. The array ends with the last call that has several images. */
    ARRAY(uint32_t) choices;
    Demand demand;
} DrawCalls;

bool dip_gpu_calls_plan(dip_renderer *renderer, DrawCalls *calls, const FrameRecord *record);
void dip_gpu_calls_free(const dip_renderer *renderer, DrawCalls *calls);

#endif
