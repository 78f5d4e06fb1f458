/* Plays tweens: works out each one's value from the time, and when it next needs a frame. */
#include "core/base/hash.h"
#include "core/components/tween/tween.h"
#include "core/frame/pipeline.h"
#include "core/frame/visibility.h"
#include "core/vector/path.h"

/* A clock that has summed sixty sixtieths has reached a second, however they were rounded. */
#define TIME_TOLERANCE 1e-9
#define SHAKES_A_SECOND 60
#define MOST_OVERSHOOT 0.5 /* No easing goes further beyond an end, as a share of the way. */

/* Returns NULL if the tween is on the scene's clock. */
static const Layer *clock_layer(const dip_renderer *renderer, const Tween *tween)
{
    const Member *member = dip_tween_member(renderer, tween);
    return member ? member_layer(renderer->scene, member) : NULL;
}

/* A tween whose target has changed layers goes on from where it was. */
static void read_clock(const dip_renderer *renderer, Tween *tween, bool is_new)
{
    const Layer *layer = clock_layer(renderer, tween);
    double now = layer ? layer_time(layer, renderer->scene->time) : renderer->scene->time;
    if (is_new || (layer && layer->id.id != tween->clock.id))
        tween->begins = now - tween->elapsed;
    tween->clock = layer ? layer->id : (dip_layer){0};
    tween->elapsed = now - tween->begins;
}

static double total_seconds(const dip_tween_desc *desc)
{
    return desc->repeats == DIP_FOREVER ? INFINITY : desc->seconds * (desc->repeats + 1.0);
}

static double between(double from, double to, double share)
{
    return share == 1 ? to : from + (to - from) * share;
}

static uint8_t level_between(uint8_t from, uint8_t to, double share)
{
    return (uint8_t)(clamp_real(between(from, to, share), 0, 255) + 0.5);
}

/* It is uniform over the whole pixels within the amplitude. */
static double shake_offset(const Tween *tween, uint64_t axis, double amplitude)
{
    uint64_t step =
        (uint64_t)min_real(max_real(tween->elapsed + TIME_TOLERANCE, 0) * SHAKES_A_SECOND, 1e18);
    double reach = floor(amplitude);
    return floor(hash_fraction(hash_word(hash_word(hash_word(0, tween->desc.seed), step), axis)) *
                 (2 * reach + 1)) -
           reach;
}

static void show_progress(dip_renderer *renderer, const Tween *tween, double progress)
{
    double share = dip_ease(tween->desc.easing, progress);
    dip_tween_value from = tween->from;
    dip_tween_value to = tween->desc.to;
    dip_tween_value value = {
        between(from.number, to.number, share),
        {between(from.point.x, to.point.x, share), between(from.point.y, to.point.y, share)},
        {level_between(from.color.r, to.color.r, share),
         level_between(from.color.g, to.color.g, share),
         level_between(from.color.b, to.color.b, share),
         level_between(from.color.a, to.color.a, share)}};
    if (tween->desc.kind == DIP_TWEEN_SHAKE) {
        double amplitude = to.number * clamp_real(1 - share, 0, 1);
        value.point =
            (dip_point){shake_offset(tween, 0, amplitude), shake_offset(tween, 1, amplitude)};
    }
    dip_tween_set(renderer, tween, value);
}

/* Ends the other tweens that are playing on this one's channel of a target. */
static void replace_others(Tweens *tweens, const Tween *tween, uint64_t target_id)
{
    if (id_slot(target_id) >= tweens->by_slot[tween->target].count)
        return;
    for (Tween *other = *tweens_of_slot(tweens, tween->target, target_id); other;
         other = other->next) {
        if (other != tween && other->state == TWEEN_PLAYING && other->target_id == target_id &&
            tween_channel(other) == tween_channel(tween))
            dip_tween_retire(tweens, other, TWEEN_GONE);
    }
}

/* One that has shown its `from` during a delay has already noted what a cancel goes back to. */
static void begin(dip_renderer *renderer, Tween *tween, bool has_waited)
{
    replace_others(renderer->tweens, tween, tween->target_id);
    if (tween->desc.kind == DIP_TWEEN_CROSSFADE)
        replace_others(renderer->tweens, tween,
                       tween->target == TARGET_LAYER ? tween->desc.old_layer.id
                                                     : tween->desc.old_view.id);
    const Tween waiting = *tween;
    dip_tween_take_over(renderer, tween);
    if (!tween->has_from) {
        tween->from = tween->before;
    } else if (has_waited) {
        tween->before = waiting.before;
        tween->old_opacity = waiting.old_opacity;
    }
    tween->state = TWEEN_PLAYING;
}

void dip_tween_finish(dip_renderer *renderer, Tween *tween)
{
    const dip_tween_desc *desc = &tween->desc;
    if (tween->state == TWEEN_WAITING)
        begin(renderer, tween, true);
    bool ends_backwards =
        desc->alternates && desc->repeats > 0 && desc->repeats % 2 && desc->kind != DIP_TWEEN_SHAKE;
    show_progress(renderer, tween, ends_backwards ? 0 : 1);
}

static void play(dip_renderer *renderer, Tween *tween, bool has_waited)
{
    const dip_tween_desc *desc = &tween->desc;
    double elapsed = tween->elapsed + TIME_TOLERANCE;
    if (elapsed < 0)
        return;
    if (tween->state == TWEEN_WAITING)
        begin(renderer, tween, has_waited);
    if (elapsed >= total_seconds(desc)) {
        dip_tween_finish(renderer, tween);
        dip_tween_retire(renderer->tweens, tween, TWEEN_COMPLETE);
        return;
    }
    double plays = floor(elapsed / desc->seconds);
    double progress = tween->elapsed / desc->seconds - plays;
    show_progress(renderer, tween,
                  desc->alternates && fmod(plays, 2) == 1 ? 1 - progress : progress);
}

void dip_tween_wind(dip_renderer *renderer, Tween *tween)
{
    tween->elapsed = -tween->desc.delay_seconds;
    read_clock(renderer, tween, true);
    if (tween->has_from && tween->elapsed + TIME_TOLERANCE < 0) {
        dip_tween_take_over(renderer, tween);
        show_progress(renderer, tween, 0);
    }
    play(renderer, tween, false);
}

void dip_tweens_advance(dip_renderer *renderer)
{
    Tweens *tweens = renderer->tweens;
    size_t count = tweens->all.count;
    tweens->is_advancing = true;
    for (size_t i = 0; i < count; i++) {
        Tween *tween = tweens->all.items[i];
        if (tween->state <= TWEEN_PLAYING && !dip_tween_has_target(renderer, tween))
            dip_tween_retire(tweens, tween, TWEEN_GONE);
        if (tween->state > TWEEN_PLAYING)
            continue;
        read_clock(renderer, tween, false);
        play(renderer, tween, true);
    }
    /* Every value is set before any callback can look at one. */
    for (size_t i = 0; i < count; i++) {
        Tween *tween = tweens->all.items[i];
        if (tween->state != TWEEN_COMPLETE)
            continue;
        tween->state = TWEEN_GONE;
        tween->desc.done(renderer, tween->id, tween->desc.user);
    }
    tweens->is_advancing = false;
    dip_tweens_sweep(tweens);
}

/* Returns a box of the layer that a member stays within while its playing tweens run. */
static Box swept_bounds(const Tweens *tweens, const Tween *tween, const Member *member)
{
    Box extent = box_translate(member_bounds(member), -member->position.x, -member->position.y);
    Box places = box_translate((Box){0}, member->position.x, member->position.y);
    for (const Tween *one = *tweens_of_slot(tweens, tween->target, tween->target_id); one;
         one = one->next) {
        if (one->state != TWEEN_PLAYING)
            continue;
        dip_point beyond =
            point_scale(point_subtract(one->desc.to.point, one->from.point), MOST_OVERSHOOT);
        if (one->desc.kind == DIP_TWEEN_SCALE)
            return EVERYWHERE; /* From a scale of nothing, the bounds say nothing. */
        if (one->desc.kind == DIP_TWEEN_ROTATION)
            extent =
                box_grow((Box){0}, point_length((dip_point){max_real(-extent.left, extent.right),
                                                            max_real(-extent.top, extent.bottom)}));
        if (one->desc.kind == DIP_TWEEN_POSITION)
            places = box_from_public((dip_box){one->from.point.x - beyond.x,
                                               one->from.point.y - beyond.y, 4 * beyond.x,
                                               4 * beyond.y});
    }
    return box_add(places, extent);
}

static bool may_show(const dip_renderer *renderer, const Tween *tween)
{
    const Scene *scene = renderer->scene;
    const Member *member = dip_tween_member(renderer, tween);
    if (tween->target == TARGET_LAYER)
        return scene_layer(scene, id_slot(tween->target_id))->visible;
    if (!member) /* A script can draw a view that is hidden. */
        return ((const View *)pool_at(&scene->views, id_slot(tween->target_id)))->visible ||
               renderer->pipeline->script.run;
    /* These can show far from their own bounds: by a parent, a camera, particles or a shadow. */
    bool is_unbounded = member_has_parent(member) || member->kind >= MEMBERS_EMITTERS;
    for (size_t i = 0; i < scene->view_order.count; i++) {
        const Member *followed = view_in_order(scene, i)->following.member;
        if (followed && member_root(scene, followed) == member_root(scene, member))
            return true;
    }
    return dip_plan_has_room_for(renderer, renderer->pipeline->shown, member,
                                 is_unbounded ? EVERYWHERE
                                              : swept_bounds(renderer->tweens, tween, member));
}

/* A tween that does not show still has to end on time, since the program may be waiting for that.
 */
static double wait_for(const dip_renderer *renderer, const Tween *tween)
{
    if (tween->state > TWEEN_PLAYING || !dip_tween_has_target(renderer, tween))
        return INFINITY;
    double wait = -tween->elapsed;
    if (tween->state == TWEEN_PLAYING)
        wait = may_show(renderer, tween) ? 0 : total_seconds(&tween->desc) - tween->elapsed;
    const Layer *layer = clock_layer(renderer, tween);
    return layer ? layer_wait(layer, wait) : wait;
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
