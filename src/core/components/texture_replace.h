/* Gives a texture another image, of any size. It is here, above the components, because each of
 * them keeps frames that have to stay inside their textures. */
#ifndef DIP_CORE_COMPONENTS_TEXTURE_REPLACE_H
#define DIP_CORE_COMPONENTS_TEXTURE_REPLACE_H

#include "core/resource/resources.h"

/* Makes the texture one more owner of the texels, in place of its own. No scene frame may be in
 * progress. A failure changes nothing. */
bool dip_texture_replace_texels(dip_renderer *renderer, const char *caller, Texture *texture,
                                Texels texels);

#endif
