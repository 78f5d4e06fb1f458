/* Textures that several maps, atlases or fonts use at once.
 *
 * Each is found by a hash of what it was made from, so the path of a file does not matter, and a
 * file that has changed is another texture. The whole texture is shared, with its mip levels and a
 * backend's copy. That is safe because the program never gets its id, and so cannot update it. It
 * goes with its last user, as any texture does.
 *
 * An atlas does give out ids, so it takes a clone: a texture of its own that shares only the
 * pixels, until it is first written. */
#ifndef DIP_CORE_RESOURCE_SHARED_TEXTURES_H
#define DIP_CORE_RESOURCE_SHARED_TEXTURES_H

#include "core/resource/resources.h"

/* Zero if there is none. A texture that has no id gets a new one, which the caller must destroy. */
dip_texture dip_shared_texture_find(Resources *resources, uint64_t source_hash, bool *is_new_id);

/* The texture's texels must never change again. */
bool dip_shared_texture_add(dip_renderer *renderer, uint64_t source_hash, Texture *texture);

/* Makes a clone of a shared texture. The caller must destroy its id. */
dip_texture dip_shared_texture_clone(dip_renderer *renderer, Texture *shared);

#endif
