/* Reads back what a GL destination shows, for screenshots. */
#ifndef DIP_GPU_READBACK_H
#define DIP_GPU_READBACK_H

#include "gpu/presenting.h"

/* Binds a destination, and asks GL for its depth. One that has been deleted counts as RGBA8. */
ChannelBits dip_gpu_query_bits(const GpuContext *context, const Destination *destination);

/* Copies out `presentation` of `surface`, with only the channel bits that `shown_on` has. */
dip_result dip_gpu_read_presentation(GpuContext *context, Programs *programs,
                                     Presenting *presenting, const Surface *surface,
                                     const Presentation *presentation, const Destination *shown_on,
                                     void *pixels);

#endif
