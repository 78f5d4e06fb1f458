/* The mip levels that have been made of one texture's frames.
 *
 * A level is made when a quad first needs it, so art that is never shrunk pays nothing. The levels
 * that one quad mixes lie side by side on a page, which the backends read like a texture. An update
 * of the texture only marks what is stale, and the next use makes that part again.
 *
 * A level follows from the texture alone, so the cache never affects a picture. Its pages may take
 * as much memory as the texture does, and more only for what the last two scene frames needed. */
#ifndef DIP_CORE_RESOURCE_MIP_CACHE_H
#define DIP_CORE_RESOURCE_MIP_CACHE_H

#include "core/resource/mipmap.h"
#include "core/resource/texture_state.h"

typedef struct MipCache MipCache;

/* Makes the levels that `minification` mixes, of the frame whose kept texels begin at `origin` in
 * the texture, and sets its places and its page. The page is added to `held`, the pages of the
 * frame record. `*cache` is made if it is NULL. */
bool dip_mip_cache_fetch(dip_renderer *renderer, MipCache **cache, const TextureState *texture,
                         ShortPoint origin, TextureStates *held, Minification *minification);

/* Marks the levels of a rectangle of the texture as stale. `cache` may be NULL, as below. */
void dip_mip_cache_invalidate(MipCache *cache, Rect changed);

void dip_mip_cache_destroy(const dip_renderer *renderer, MipCache *cache);

#endif
