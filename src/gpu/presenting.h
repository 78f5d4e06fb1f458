/* Drawing a surface on a destination. No pixel passes through the CPU. */
#ifndef DIP_GPU_PRESENTING_H
#define DIP_GPU_PRESENTING_H

#include "gpu/programs.h"
#include "gpu/surface.h"

/* What lasts from one presentation to the next. All zero, it is ready. */
typedef struct Presenting {
    GLuint vertex_array;
    GLuint taps; /* A texture: the columns' taps in row 0, and the rows' in row 1. */
    bool has_taps;
    uint64_t taps_serial;
    Surface averaged_rows; /* When shrinking: as wide as the backbuffer, as high as the image. */
    GLint shrink_location; /* Of the averaging program's uniform. */
    Surface offscreen;     /* The destination when there is no other, or when it is to be read. */
} Presenting;

/* Draws on the host's framebuffer, or on `presenting->offscreen` if the destination asks. */
dip_result dip_gpu_present(const GpuContext *context, Programs *programs, Presenting *presenting,
                           const Surface *surface, const Presentation *presentation,
                           const Destination *destination);

void dip_gpu_presenting_delete(const GpuContext *context, const Presenting *presenting);

#endif
