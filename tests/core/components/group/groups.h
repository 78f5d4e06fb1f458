/* Shorthands for small scenes of groups. */
#ifndef DIP_TESTS_CORE_COMPONENTS_GROUP_GROUPS_H
#define DIP_TESTS_CORE_COMPONENTS_GROUP_GROUPS_H

#include "core/base/geometry.h"
#include "core/base/memory.h"
#include "support/rig.h"

#include <stdlib.h>

#define BLACK OPAQUE(0, 0, 0)
#define RED OPAQUE(255, 0, 0)
#define GREEN OPAQUE(0, 255, 0)
#define BLUE OPAQUE(0, 0, 255)

static inline dip_node add_group(dip_renderer *renderer, dip_node_desc node, dip_group_desc desc)
{
    return (dip_node){must_exist(renderer, dip_group_create(renderer, &node, &desc).id)};
}

/* Adds a sprite of one colour. */
static inline dip_sprite add_block(dip_renderer *renderer, dip_node parent, dip_rect rect,
                                   Pixel color)
{
    return rig_sprite(renderer, (dip_sprite_desc){.texture = rig_solid_texture(renderer, rect.width,
                                                                               rect.height, color),
                                                  .parent = parent,
                                                  .position = {rect.x, rect.y}});
}

static inline Pixel painted_at(dip_renderer *renderer, int32_t x, int32_t y)
{
    Picture picture = rig_render(renderer);
    Pixel pixel = picture_at(&picture, x, y);
    picture_free(&picture);
    return pixel;
}

static inline bool is_near(Pixel a, Pixel b, int32_t levels)
{
    for (int i = 0; i < 4; i++) {
        if (abs((int32_t)pixel_channel(a, i) - (int32_t)pixel_channel(b, i)) > levels)
            return false;
    }
    return true;
}

#define ASSERT_PAINTS(renderer, x, y, color, levels)                                               \
    do {                                                                                           \
        Pixel found = painted_at(renderer, x, y);                                                  \
        ck_assert_msg(is_near(found, color, levels), "the pixel is %08x, not %08x", found, color); \
    } while (0)

static inline dip_hit pick_at(dip_renderer *renderer, double x, double y)
{
    dip_hit hit;
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){x, y}, NULL, &hit));
    return hit;
}

#endif
