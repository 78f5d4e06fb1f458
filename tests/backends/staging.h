/* Writes frame records of many stages by hand, for either backbuffer. It also keeps a picture of
 * what each render target ought to hold. */
#ifndef DIP_TESTS_BACKENDS_STAGING_H
#define DIP_TESTS_BACKENDS_STAGING_H

#include "core/record/backbuffer.h"
#include "support/random.h"
#include "support/rig.h"

enum {
    STAGING_SLOTS = 16,
    NOISE_SLOT = STAGING_SLOTS - 1
};

typedef struct Staging {
    dip_renderer *renderer;
    Backbuffer *backbuffer;
    Random random;
    FrameRecord record;
    /* These are by slot. The noise is as large as the backbuffer. */
    TextureState textures[STAGING_SLOTS];
    Picture expected[STAGING_SLOTS];
} Staging;

/* Opens a headless renderer, and takes over its backbuffer. `config.window` is the size. */
void staging_open(Staging *staging, dip_config config, uint64_t seed);
void staging_close(Staging *staging);

/* Puts a new target in a slot, and releases any that was there. */
void staging_target(Staging *staging, uint32_t slot, dip_size size, bool is_surface);

/* Starts a stage. Unless `dirty` is NULL, it is partial. */
void staging_stage(Staging *staging, uint32_t target, const Rect *dirty);
/* These add an object to the last stage. A copy takes its texels from (x, y) on. */
void staging_clear(Staging *staging, Rect bounds, Pixel color);
void staging_copy(Staging *staging, Rect bounds, uint32_t source, int32_t x, int32_t y);
void staging_filter(Staging *staging, uint32_t target, const FilterPass *pass);

Rect staging_random_rect(Staging *staging, dip_size within);

/* Renders the record, empties it, and returns the backbuffer. The renderer's counters are then
 * those of this frame. The quads are first put in the opposite order to their objects, unless
 * `keeps_order`. */
Picture staging_render(Staging *staging, bool keeps_order);
/* Renders, and checks the backbuffer. */
void staging_check(Staging *staging, bool keeps_order, int32_t tolerance);

#endif
