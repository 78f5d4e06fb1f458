/* Gives a camera a sprite or a node to follow. core/scene/camera.c moves it from then on. */
#include "core/components/node/node.h"
#include "core/components/sprite/sprite.h"

static bool read_follow(dip_renderer *renderer, const char *caller, const dip_follow *follow,
                        Following *following)
{
    if (!CHECK_DESC(renderer, caller, "follow", follow) ||
        !dip_check_position(renderer, caller, "offset", follow->offset) ||
        !dip_check_range(renderer, caller, "lag_seconds", follow->lag_seconds, 0, DIP_MAX_FACTOR))
        return false;
    if (follow->node.id && follow->sprite.id) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: give a sprite or a node, not both", caller);
        return false;
    }
    const Member *member = follow->node.id
                               ? (const Member *)dip_node_find(renderer, caller, follow->node, NULL)
                               : (const Member *)find_sprite(renderer, caller, follow->sprite);
    if (member)
        *following =
            (Following){.desc = *follow,
                        .member = member,
                        .pool = follow->node.id ? &renderer->nodes->pool : &renderer->sprites->pool,
                        .id = follow->node.id | follow->sprite.id,
                        .position = dip_member_position(renderer->scene, member),
                        .time = renderer->scene->time};
    return member != NULL;
}

dip_result dip_view_follow(dip_renderer *renderer, dip_view view, const dip_follow *follow)
{
    View *found = edit_view(renderer, __func__, view);
    Following following = {0};
    if (!found || (follow && !read_follow(renderer, __func__, follow, &following)))
        return dip_failure(renderer);
    found->following = following;
    dip_view_catch_up(renderer->scene, found);
    return DIP_OK;
}
