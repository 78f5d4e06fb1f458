/* The mip levels that have been made of one texture's frames.
 *
 * Each level of a frame is stored once, on a page that the backends read like a texture. All the
 * levels that a frame can have add up to three times its size. A level is averaged in tiles, each
 * when a quad first reaches it, so art that is never shrunk pays nothing. An update of the texture
 * only marks tiles as stale.
 *
 * A level follows from the texture alone, so the cache never affects a picture. Before a page is
 * added, those that the last two scene frames did not need are evicted, down to the texture's
 * size. */
#ifndef DIP_CORE_RESOURCE_MIP_CACHE_H
#define DIP_CORE_RESOURCE_MIP_CACHE_H

#include "core/resource/mipmap.h"
#include "core/resource/texture_state.h"

typedef struct MipCache MipCache;

/* A frame of a texture. Its bytes are hashed, so it must have no padding. */
typedef struct MipFrame {
    ShortPoint origin; /* Where the texels that trimming kept begin in the texture. */
    ShortPoint size;
    ShortPoint kept_start, kept_size; /* Where those texels are in the untrimmed frame. */
} MipFrame;

typedef struct MipRequest {
    const TextureState *texture;
    MipFrame frame;
    Rect sampled;        /* The part of the frame in which the quad's samples lie. */
    TextureStates *held; /* The pages of the frame record. */
    bool only_reads;     /* Unless all is built and held already, it fails without a report. */
    bool is_partial; /* The fetch sets this if other parts of the levels are still to be built. */
} MipRequest;

/* Builds the parts of the levels that a quad reads, sets the `places` and `pages` of
 * `minification`, and adds those pages to the held ones. `*cache` is created if it is NULL. */
bool dip_mip_cache_fetch(dip_renderer *renderer, MipCache **cache, MipRequest *request,
                         Minification *minification);

/* Marks the levels of a rectangle of the texture as stale. `cache` may be NULL, here and below. */
void dip_mip_cache_invalidate(MipCache *cache, Rect changed);

void dip_mip_cache_destroy(const dip_renderer *renderer, MipCache *cache);

#endif
