/* Creates and destroys the built-in component types. */
#include "core/components/components.h"

#include "core/components/canvas/canvas.h"
#include "core/components/node/node.h"
#include "core/components/path/paths.h"
#include "core/components/sprite/sprite.h"
#include "core/components/svg/svg.h"
#include "core/components/tween/tween.h"
#include "core/text/font.h"

bool dip_components_create(dip_renderer *renderer)
{
    return dip_atlases_create(renderer) && dip_fonts_create(renderer) &&
           dip_paths_create(renderer) && dip_svgs_create(renderer) &&
           dip_sprites_create(renderer) && dip_nodes_create(renderer) &&
           dip_canvas_add_type(renderer) && dip_tweens_create(renderer);
}

void dip_components_destroy(dip_renderer *renderer)
{
    dip_tweens_destroy(renderer);
    dip_nodes_destroy(renderer);
    dip_sprites_destroy(renderer);
    dip_svgs_destroy(renderer);
    dip_paths_destroy(renderer);
    dip_fonts_destroy(renderer);
    dip_atlases_destroy(renderer);
}
