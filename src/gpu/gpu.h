/* The GL backbuffer is an FBO that is redrawn whole on every scene frame. Each quad or triangle is
 * one instance, and the fragment shader evaluates its integer mapping with texelFetch(), so the
 * pixels match the bitmap backend's. */
#ifndef DIP_GPU_GPU_H
#define DIP_GPU_GPU_H

#include "core/record/backbuffer.h"

typedef struct GpuDriver {
    char name[128]; /* The driver's GL_RENDERER string. */
    bool software;  /* The driver rasterises on the CPU, where the bitmap backend is faster. */
} GpuDriver;

/* Creates a backbuffer, with no surface yet, in the current context. It serves that context only.
 * Since `auto` may go on without GL, a failure is written to `error` and not reported. */
Backbuffer *dip_gpu_create(dip_renderer *renderer, dip_gl_loader load, GpuDriver *driver,
                           dip_error *error);

#endif
