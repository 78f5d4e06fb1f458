/* The ramps of a frame record's gradients. They are made afresh for each frame, once for each set
 * of stops, on pages that the backends sample like any texture. */
#ifndef DIP_CORE_RECORD_RAMPS_H
#define DIP_CORE_RECORD_RAMPS_H

#include "core/base/table.h"
#include "core/vector/paint.h"

/* Zeroed, it is empty. */
typedef struct Ramps {
    ARRAY(Texture *) pages; /* They are in no pool, and a page's slot is its index here. */
    size_t used_pages;
    Table places;       /* By key: a page in the high half, and the first texel in the low one. */
    size_t shared;      /* The page that ramps are being added to, plus one; or zero. */
    int32_t next_texel; /* On that page, counted along its rows. */
} Ramps;

typedef struct RampRequest {
    const Paint *paint; /* NULL for a ramp of one texel, of `color`. */
    Pixel color;
    /* The ramp gets a page of its own size, since a shader can read all of its texture. */
    bool is_alone;
} RampRequest;

/* Returns the page that has a ramp, and gives the ramp's frame; or NULL after a failure. */
const Texture *dip_ramps_add(dip_renderer *renderer, Ramps *ramps, RampRequest request,
                             Rect *frame);

/* Returns the bytes of the first `page_count` pages. */
size_t dip_ramps_bytes(const Ramps *ramps, size_t page_count);
/* Empties them, but keeps their memory. */
void dip_ramps_reset(Ramps *ramps);
void dip_ramps_free(const dip_renderer *renderer, Ramps *ramps);

#endif
