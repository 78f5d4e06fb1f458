/* Which of a frame record's objects share a draw call.
 *
 * Small objects that differ only in their textures are drawn together: the textures are bound side
 * by side, and each quad is told which is its own. That makes every pixel a little dearer, so it is
 * done only where it saves many calls. An object whose mip levels lie on several pages is split. */
#ifndef DIP_GPU_CALLS_H
#define DIP_GPU_CALLS_H

#include "core/record/record.h"

enum {
    MOST_IMAGES = 8
};

typedef struct DrawCall {
    uint32_t object;              /* The first. Its state is that of them all. */
    uint32_t first_quad;          /* Later than the object's, if its quads change mip page. */
    uint32_t quad_count;          /* Of them all. */
    uint32_t mip_page;            /* As in Minification. */
    QuadKind most_general;        /* Likewise. */
    bool is_untinted;             /* Likewise. */
    uint32_t image_count;         /* At least one. */
    uint32_t images[MOST_IMAGES]; /* For each, an object that has it. */
} DrawCall;

typedef struct DrawCalls {
    ARRAY(DrawCall) list; /* In order. A clear is one too, and none spans two render targets. */
    /* By quad, which image is its own. It ends with the last call that has several. */
    ARRAY(uint32_t) choices;
} DrawCalls;

bool dip_gpu_calls_plan(dip_renderer *renderer, DrawCalls *calls, const FrameRecord *record);
void dip_gpu_calls_free(const dip_renderer *renderer, DrawCalls *calls);

#endif
