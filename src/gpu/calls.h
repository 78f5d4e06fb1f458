/* Decides which of a frame record's objects share a draw call.
 *
 * Small objects that differ only in their textures are drawn together from the shared page, and
 * each quad is told where its frame is there. That takes a second copy of their texels, so it is
 * done only where it saves many calls. An object is split where one of the three mip levels that
 * its quads mix moves to another page. */
#ifndef DIP_GPU_CALLS_H
#define DIP_GPU_CALLS_H

#include "gpu/shared_page.h"

typedef struct DrawCall {
    uint32_t object;               /* The first object, whose state all the others share. */
    uint32_t first_quad;           /* It is later than the object's first where an image changes. */
    uint32_t quad_count;           /* The quads of all the call's objects. */
    uint32_t mip_pages[MIP_ROLES]; /* As in Minification. */
    uint32_t image;                /* As in QuadInputs. */
    QuadKind most_general;         /* The most general kind of quad among the objects. */
    bool is_untinted;              /* Every object is untinted. */
    bool is_shared; /* It samples the shared page, and not the first object's texture. */
} DrawCall;

typedef struct DrawCalls {
    ARRAY(DrawCall) list; /* The calls in order, clears included. None spans two stages. */
    /* For each quad of a shared call, its place on the page. The array ends with the last one. */
    ARRAY(uint32_t) places;
    Demand demand;
} DrawCalls;

/* Plans a frame's calls, and adds the regions that they need to the page. */
bool dip_gpu_calls_plan(const GpuContext *context, DrawCalls *calls, SharedPage *page,
                        const FrameRecord *record);
void dip_gpu_calls_free(const dip_renderer *renderer, DrawCalls *calls);

#endif
