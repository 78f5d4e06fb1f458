/* Gives a camera a sprite to follow. core/scene/camera.c moves it from then on. */
#include "core/components/sprite/sprite.h"

dip_result dip_view_follow(dip_renderer *renderer, dip_view view, const dip_follow *follow)
{
    View *found = edit_view(renderer, __func__, view);
    if (!found)
        return dip_failure(renderer);
    Following following = {0};
    if (follow) {
        const Sprite *sprite = find_sprite(renderer, __func__, follow->sprite);
        if (!sprite || !CHECK_DESC(renderer, __func__, "follow", follow) ||
            !dip_check_position(renderer, __func__, "offset", follow->offset) ||
            !dip_check_range(renderer, __func__, "lag_seconds", follow->lag_seconds, 0,
                             DIP_MAX_FACTOR))
            return dip_failure(renderer);
        following = (Following){.desc = *follow,
                                .member = &sprite->member,
                                .pool = &renderer->sprites->pool,
                                .position = sprite->member.position,
                                .time = renderer->scene->time};
    }
    found->following = following;
    dip_view_catch_up(renderer->scene, found);
    return DIP_OK;
}
