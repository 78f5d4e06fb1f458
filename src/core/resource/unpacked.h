/* A shader sees the texture that the program gave, even if its atlas was repacked and that texture
 * has gone. So a page that a shader reads is *unpacked*: its frames are copied back, to where they
 * lay and as they lay, onto a texture of each source's size. Other pages never pay for that. */
#ifndef DIP_CORE_RESOURCE_UNPACKED_H
#define DIP_CORE_RESOURCE_UNPACKED_H

#include "core/resource/resources.h"

/* Returns the copy that a texel of a page belongs to. The page must have copies. */
TextureCopy *dip_page_find_copy(const Texture *page, int32_t x, int32_t y);

/* Returns the unpacked source of one of a page's copies, or NULL after a failure. */
const Texture *dip_page_unpack(dip_renderer *renderer, Texture *page, const TextureCopy *copy);

#endif
