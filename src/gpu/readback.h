/* Reads back what a GL destination shows, for screenshots. */
#ifndef DIP_GPU_READBACK_H
#define DIP_GPU_READBACK_H

#include "gpu/presenting.h"

/* Copies out `presentation` of `surface`, with only the channel bits that `shown_on` has. */
dip_result dip_gpu_read_presentation(GpuContext *context, Programs *programs,
                                     Presenting *presenting, const Surface *surface,
                                     const Presentation *presentation, const Destination *shown_on,
                                     void *pixels);

#endif
