/* Drawing a frame record into a surface. */
#ifndef DIP_GPU_DRAWING_H
#define DIP_GPU_DRAWING_H

#include "gpu/instances.h"
#include "gpu/programs.h"
#include "gpu/surface.h"
#include "gpu/textures.h"

/* What lasts from one frame to the next. All zero, it is ready. */
typedef struct Drawing {
    Textures textures;
    DrawCalls calls;
    Instances instances;
} Drawing;

/* If a texture, a program or the quads cannot be had, the surface keeps its last frame. */
dip_result dip_gpu_draw(const GpuContext *context, Programs *programs, Drawing *drawing,
                        const Surface *surface, const FrameRecord *record);

/* Deletes GL's objects, but frees no memory. */
void dip_gpu_drawing_delete(const GpuContext *context, const Drawing *drawing);

#endif
