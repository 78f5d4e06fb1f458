/* A surface is an RGBA8 framebuffer that can be sampled: the backbuffer, or a target. Row 0 is the
 * top, against GL's custom, so that gl_FragCoord is the pixel and glReadPixels() gives the top row
 * first. */
#ifndef DIP_GPU_SURFACE_H
#define DIP_GPU_SURFACE_H

#include "gpu/context.h"

/* A zeroed Surface has no GL objects. */
typedef struct Surface {
    dip_size size;
    int32_t samples;
    GLuint texture, framebuffer;
    /* A multisampled surface is drawn here, then resolved. */
    GLuint sample_buffer, sample_framebuffer;
    Rect unresolved; /* The bounds of the samples that are newer than the texture. */
    uint64_t frame;  /* The last frame that drew objects on it. */
} Surface;

/* Returns the largest count of samples that the driver has, up to `asked`. It may be 1. */
int32_t dip_gpu_supported_samples(const GpuContext *context, int32_t asked);

static inline bool surface_matches(const Surface *surface, dip_size size, int32_t samples)
{
    return size_equal(surface->size, size) && surface->samples == samples;
}

/* Puts a new surface in the place of the old one, if any. On failure the old one stays. */
dip_result dip_gpu_surface_replace(GpuContext *context, Surface *surface, dip_size size,
                                   int32_t samples);
void dip_gpu_surface_delete(const GpuContext *context, const Surface *surface);

/* Returns the framebuffer to draw on. */
static inline GLuint surface_framebuffer(const Surface *surface)
{
    return surface->samples > 1 ? surface->sample_framebuffer : surface->framebuffer;
}

/* Binds the surface for drawing, with a full viewport. */
void dip_gpu_surface_bind(const GpuContext *context, const Surface *surface);
/* Makes the surface transparent. The scissor test must be off. */
void dip_gpu_surface_clear(const GpuContext *context, const Surface *surface);

static inline void surface_note_drawn(Surface *surface, Rect drawn)
{
    if (surface->samples > 1)
        surface->unresolved = rect_union(surface->unresolved, drawn);
}

/* Brings a part of the surface's texture up to date with the samples that were drawn. It may bind
 * other framebuffers. The scissor test must be off. */
void dip_gpu_surface_resolve(const GpuContext *context, Surface *surface, Rect wanted);
dip_result dip_gpu_surface_read(const GpuContext *context, const Surface *surface, void *pixels);

#endif
