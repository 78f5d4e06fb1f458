/* Works out how long an on-demand renderer may sleep before a tween needs a frame. */
#include "core/components/sprite/sprite.h"
#include "core/components/tween/tween.h"
#include "core/frame/pipeline.h"
#include "core/frame/visibility.h"
#include "core/vector/path.h"

#define MOST_OVERSHOOT 0.5 /* No easing goes further beyond an end, as a share of the way. */
#define SHORTEST_SLEEP_SECONDS 0.02

/* Returns a box that a playing tween's point stays within for the next so many seconds. */
static Box points_ahead(const Tween *tween, double seconds)
{
    const dip_tween_desc *desc = &tween->desc;
    bool is_monotonic = desc->easing < DIP_EASE_IN_BACK;
    double first = is_monotonic ? 0 : -MOST_OVERSHOOT;
    double last = 1 - first;
    double plays = floor((tween->elapsed + TWEEN_TIME_TOLERANCE) / desc->seconds);
    double until = min_real(tween->elapsed + seconds, tween_total_seconds(tween));
    if (is_monotonic && until <= (plays + 1) * desc->seconds + TWEEN_TIME_TOLERANCE) {
        first = dip_tween_share(tween, plays, tween->elapsed / desc->seconds - plays);
        last = dip_tween_share(tween, plays, until / desc->seconds - plays);
    }
    dip_point from = tween->from.point;
    dip_point way = point_subtract(desc->to.point, from);
    return box_translate(box_union(box_translate((Box){0}, way.x * first, way.y * first),
                                   box_translate((Box){0}, way.x * last, way.y * last)),
                         from.x, from.y);
}

/* Returns the distance from the origin to a box's farthest corner. */
static double farthest_reach(Box box)
{
    return point_length(
        (dip_point){max_real(-box.left, box.right), max_real(-box.top, box.bottom)});
}

/* Returns a box that the target stays within for so many seconds, under all of its tweens. */
static Box bounds_ahead(const dip_renderer *renderer, const Tween *tween, double seconds)
{
    const Member *member = dip_tween_member(renderer, tween);
    Box places = box_translate((Box){0}, member->position.x, member->position.y);
    Box scales = box_translate((Box){0}, member->scale.x, member->scale.y);
    bool changes_shape = false;
    for (const Tween *one = *tween_chain(renderer->tweens, tween); one; one = one->next) {
        if (one->state != TWEEN_PLAYING || one->target_id != tween->target_id)
            continue;
        if (one->desc.kind == DIP_TWEEN_POSITION)
            places = box_union(places, points_ahead(one, seconds));
        if (one->desc.kind == DIP_TWEEN_SCALE)
            scales = box_union(scales, points_ahead(one, seconds));
        changes_shape |= one->desc.kind == DIP_TWEEN_SCALE || one->desc.kind == DIP_TWEEN_ROTATION;
    }
    Box content = member->kind == MEMBERS_SPRITES
                      ? dip_sprite_frames_box(renderer->sprites, (const Sprite *)member)
                      : ((const Node *)member)->box;
    double scale =
        max_real(max_real(-scales.left, scales.right), max_real(-scales.top, scales.bottom));
    return box_add(places,
                   box_pad(changes_shape ? box_grow((Box){0}, farthest_reach(content) * scale)
                                         : matrix_apply_box(member_matrix(member), content)));
}

/* A move or a turn cannot bring out a member that is transparent, but the other kinds can. */
static bool shows_within(const dip_renderer *renderer, const Tween *tween, double seconds)
{
    const Member *member = dip_tween_member(renderer, tween);
    const Plan *plan = renderer->pipeline->shown;
    Box bounds = bounds_ahead(renderer, tween, seconds);
    return tween->desc.kind == DIP_TWEEN_POSITION || tween->desc.kind == DIP_TWEEN_ROTATION
               ? dip_plan_may_show(renderer, plan, member, bounds)
               : dip_plan_has_room_for(renderer, plan, member, bounds);
}

static bool is_followed(const Scene *scene, const Member *member)
{
    for (size_t i = 0; i < scene->view_order.count; i++) {
        const Member *followed = view_in_order(scene, i)->following.member;
        if (followed && member_root(scene, followed) == member_root(scene, member))
            return true;
    }
    return false;
}

/* Returns for how much of the time that it has left a member's tween is sure not to show. */
static double member_wait(const dip_renderer *renderer, const Tween *tween, double left)
{
    const Member *member = dip_tween_member(renderer, tween);
    if (is_followed(renderer->scene, member))
        return 0;
    /* These can show far from their own bounds: by particles, children or a shadow. */
    if (member->kind >= MEMBERS_EMITTERS)
        return dip_plan_has_room_for(renderer, renderer->pipeline->shown, member, EVERYWHERE)
                   ? 0
                   : left;
    if (!shows_within(renderer, tween, left))
        return left;
    /* A member that is on its way into view is looked at again before it can get there. */
    double wait = min_real(left, tween->desc.seconds) / 2;
    while (wait >= SHORTEST_SLEEP_SECONDS && shows_within(renderer, tween, wait))
        wait /= 2;
    return wait >= SHORTEST_SLEEP_SECONDS ? wait : 0;
}

/* Whether a picture is faded or wiped away, and this tween is not of a kind to bring it back. */
static bool stays_blank(const Transition *transition, const Tween *tween)
{
    return (transition->opacity == 0 || transition->reveal == 0) &&
           tween_channel(tween) != DIP_TWEEN_FADE && tween_channel(tween) != DIP_TWEEN_WIPE;
}

/* A script can draw a view that is hidden. */
static bool view_may_show(const dip_renderer *renderer, const View *view, const Tween *tween)
{
    return (view->visible || renderer->pipeline->script.run) &&
           (tween->target != TARGET_VIEW || !stays_blank(&view->transition, tween));
}

static bool picture_may_show(const dip_renderer *renderer, const Tween *tween, uint64_t id)
{
    const Scene *scene = renderer->scene;
    if (!pool_has(dip_tween_pool(renderer, tween->target), id))
        return false;
    if (tween->target == TARGET_VIEW)
        return view_may_show(renderer, pool_at(&scene->views, id_slot(id)), tween);
    const Layer *layer = scene_layer(scene, id_slot(id));
    for (size_t i = 0; i < scene->view_order.count; i++) {
        const View *view = view_in_order(scene, i);
        /* A layer's offset moves a camera that follows one of its members. */
        if (view_may_show(renderer, view, tween) &&
            ((view_shows(view, layer) && !stays_blank(&layer->transition, tween)) ||
             dip_followed_layer(scene, &view->following) == layer))
            return true;
    }
    return false;
}

/* A tween that does not show still ends on time, since the program may be waiting for that. */
static double wait_for(const dip_renderer *renderer, const Tween *tween)
{
    if (tween->state > TWEEN_PLAYING || !dip_tween_has_target(renderer, tween))
        return INFINITY;
    const Member *member = dip_tween_member(renderer, tween);
    double wait = tween->begins - dip_tween_now(renderer, tween);
    if (tween->state == TWEEN_PLAYING) {
        wait += tween_total_seconds(tween);
        if (member)
            wait = member_wait(renderer, tween, wait);
        else if (picture_may_show(renderer, tween, tween->target_id) ||
                 picture_may_show(renderer, tween, tween->old_id))
            wait = 0;
    }
    return member ? layer_wait(member_layer(renderer->scene, member), wait) : wait;
}

void dip_tweens_end_frame(dip_renderer *renderer, bool may_sleep)
{
    const Tweens *tweens = renderer->tweens;
    double *next_change = &renderer->pipeline->next_change;
    renderer->owes_frame = false;
    for (size_t i = 0; may_sleep && i < tweens->all.count; i++) {
        const Tween *tween = tweens->all.items[i];
        renderer->owes_frame |= tween->state == TWEEN_COMPLETE;
        if (*next_change > renderer->scene->time)
            *next_change =
                min_real(*next_change, renderer->scene->time + wait_for(renderer, tween));
    }
}
