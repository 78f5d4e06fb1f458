/* The tracker: the part of a backbuffer that turns damage into dirty regions. The bitmap backbuffer
 * is one that also has pixels. Alone, it finds what has changed for a backbuffer that cannot. */
#ifndef DIP_BITMAP_TRACKER_H
#define DIP_BITMAP_TRACKER_H

#include "bitmap/refresh.h"
#include "core/record/backbuffer.h"

typedef struct Tracker {
    Backbuffer base;
    dip_renderer *renderer;
    bool has_pixels;
    Pages pages;
    RefreshQueues queues;
} Tracker;

/* It is the first member of a new block of `size` zeroed bytes. NULL on failure. */
Tracker *dip_tracker_allocate(dip_renderer *renderer, size_t size, const BackbufferOps *ops);
/* Frees that block too. */
void dip_tracker_free(Tracker *tracker);

/* As in BackbufferOps. */
bool dip_tracker_invalidate(Backbuffer *self, const Damage *damage);
dip_result dip_tracker_track_target(Backbuffer *self, const TextureState *target);
const Region *dip_tracker_region(Backbuffer *self, uint32_t render_target);
void dip_tracker_release_texture(Backbuffer *self, uint32_t slot);

#endif
