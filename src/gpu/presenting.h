/* The GL backend's presentation draws its surface on a destination, and no pixel passes through the
 * CPU. One pass stretches through the presentation's taps, or two passes shrink by area. A dither
 * is one more. */
#ifndef DIP_GPU_PRESENTING_H
#define DIP_GPU_PRESENTING_H

#include "gpu/programs.h"
#include "gpu/surface.h"

enum {
    KNOWN_FRAMEBUFFERS = 8 /* A program may take several in turn. */
};

/* A host's framebuffer that was found complete at this size. */
typedef struct KnownFramebuffer {
    GLuint name;
    dip_size size;
} KnownFramebuffer;

/* The GL objects that last between presentations. Zeroed, the struct is ready for use. */
typedef struct Presenting {
    GLuint vertex_array;
    GLuint taps;        /* A texture: the columns' taps in row 0, and the rows' in row 1. */
    GLsizei taps_width; /* It is zero while the texture cannot be trusted. */
    uint64_t taps_serial;
    /* The first shrinking pass: as wide as the surface, as high as the image. */
    Surface averaged_rows;
    Surface undithered; /* What the destination would show if it had 8 bits a channel. */
    Surface offscreen;  /* The destination when there is no other, or when it is to be read. */
    KnownFramebuffer known[KNOWN_FRAMEBUFFERS];
    size_t next_known; /* The entry to replace next. */
} Presenting;

/* Draws on the host's framebuffer, or on `presenting->offscreen` if the destination asks. `depth`
 * matters only to a presentation that dithers. */
dip_result dip_gpu_present(GpuContext *context, Programs *programs, Presenting *presenting,
                           const Surface *surface, const Presentation *presentation,
                           const Destination *destination, ChannelBits depth);

void dip_gpu_presenting_delete(const GpuContext *context, const Presenting *presenting);

#endif
