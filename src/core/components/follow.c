/* Gives a camera a sprite, a node or a point to follow. core/scene/camera.c moves it from then on.
 */
#include "core/components/node/node.h"
#include "core/components/sprite/sprite.h"
#include "core/components/tween/tween.h"

static bool check_follow(dip_renderer *renderer, const char *caller, const dip_follow *follow)
{
    if (!CHECK_DESC(renderer, caller, "follow", follow) ||
        !dip_check_position(renderer, caller, "offset", follow->offset) ||
        !dip_check_range(renderer, caller, "lag_seconds", follow->lag_seconds, 0, DIP_MAX_FACTOR) ||
        (follow->point && !dip_check_position(renderer, caller, "point", *follow->point)) ||
        !dip_check_limit(renderer, caller, "dead_zone", follow->dead_zone.x, 0,
                         DIP_MAX_COORDINATE) ||
        !dip_check_limit(renderer, caller, "dead_zone", follow->dead_zone.y, 0,
                         DIP_MAX_COORDINATE) ||
        !dip_check_enum(renderer, caller, "axes", follow->axes, DIP_FOLLOW_Y))
        return false;
    if ((follow->sprite.id != 0) + (follow->node.id != 0) + (follow->point != NULL) <= 1)
        return true;
    dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: give only one of a sprite, a node and a point",
             caller);
    return false;
}

static bool read_follow(dip_renderer *renderer, const char *caller, const dip_follow *follow,
                        Following *following)
{
    if (!check_follow(renderer, caller, follow))
        return false;
    *following = (Following){.is_active = true, .desc = *follow, .time = renderer->scene->time};
    if (follow->point) {
        following->position = following->point = *follow->point;
        return true;
    }
    following->member = follow->node.id
                            ? (const Member *)dip_node_find(renderer, caller, follow->node, NULL)
                            : (const Member *)find_sprite(renderer, caller, follow->sprite);
    following->pool = follow->node.id ? &renderer->nodes->pool : &renderer->sprites->pool;
    following->id = follow->node.id | follow->sprite.id;
    if (following->member)
        following->position = dip_member_position(renderer->scene, following->member);
    return following->member != NULL;
}

/* Makes the new following start from where the camera was last shown, if it is to glide or has a
 * dead zone to keep. */
static void carry_on(const Scene *scene, const View *view, Following *following)
{
    const Following *old = &view->following;
    bool is_other = old->is_active && (!following->member || old->pool != following->pool ||
                                       old->id != following->id ||
                                       !point_equal(old->desc.offset, following->desc.offset));
    if (following->desc.jumps || !(is_other || view->was_panned))
        return;
    View held = *view;
    held.is_held = true;
    dip_point camera = dip_view_resolve(scene, &held, view_surface(scene, view)).camera.position;
    const Layer *layer = dip_followed_layer(scene, following);
    following->position =
        (dip_point){camera.x * layer->parallax.x - layer->offset.x - following->desc.offset.x,
                    camera.y * layer->parallax.y - layer->offset.y - following->desc.offset.y};
    /* A target that is given in every frame must lose no time, but a camera at rest has none
     * owing. */
    if (old->is_active)
        following->time = max_real(old->time, scene->time - LONGEST_FRAME_SECONDS);
}

dip_result dip_view_follow(dip_renderer *renderer, dip_view view, const dip_follow *follow)
{
    View *found = edit_view(renderer, __func__, view);
    Following following = {0};
    if (!found || (follow && !read_follow(renderer, __func__, follow, &following)))
        return dip_failure(renderer);
    if (follow) {
        carry_on(renderer->scene, found, &following);
        dip_tweens_end_pan(renderer->tweens, view);
        found->was_panned = false;
    }
    found->following = following;
    dip_view_catch_up(renderer->scene, found);
    return DIP_OK;
}
