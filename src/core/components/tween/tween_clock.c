/* Plays tweens: works out each one's value from the time.
 *
 * Tweens that replace each other do so at the moment when the later one begins, wherever the frames
 * fall. A sequence of them therefore plays alike at any frame rate. */
#include "core/base/hash.h"
#include "core/components/tween/tween.h"

#define SHAKES_A_SECOND 60

double dip_tween_now(const dip_renderer *renderer, const Tween *tween)
{
    const Scene *scene = renderer->scene;
    const Member *member = dip_tween_member(renderer, tween);
    return member ? layer_time(member_layer(scene, member), scene->time) : scene->time;
}

double dip_tween_share(const Tween *tween, double plays, double progress)
{
    bool is_backwards = tween->desc.alternates && fmod(plays, 2) == 1;
    return dip_ease(tween->desc.easing, is_backwards ? 1 - progress : progress);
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
    uint64_t step = (uint64_t)min_real(
        max_real(tween->elapsed + TWEEN_TIME_TOLERANCE, 0) * SHAKES_A_SECOND, 1e18);
    double reach = floor(amplitude);
    uint64_t hash = hash_word(hash_word(0, tween->desc.seed), 2 * step + axis);
    return floor(hash_fraction(hash) * (2 * reach + 1)) - reach;
}

static void show_share(dip_renderer *renderer, Tween *tween, double share)
{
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
    tween->number = value.number;
    dip_tween_set(renderer, tween, value);
}

/* A shake ends at rest, whichever way its last play runs. */
static void show_end(dip_renderer *renderer, Tween *tween)
{
    double last_play = tween->desc.kind == DIP_TWEEN_SHAKE ? 0 : max_int(tween->desc.repeats, 0);
    show_share(renderer, tween, dip_tween_share(tween, last_play, 1));
}

/* Brings a tween that is playing to a time on its clock. */
static void play(dip_renderer *renderer, Tween *tween, double time)
{
    tween->elapsed = max_real(time - tween->begins, 0);
    double elapsed = tween->elapsed + TWEEN_TIME_TOLERANCE;
    if (elapsed >= tween_total_seconds(tween)) {
        show_end(renderer, tween);
        dip_tween_retire(renderer->tweens, tween, TWEEN_COMPLETE);
        return;
    }
    double plays = floor(elapsed / tween->desc.seconds);
    show_share(renderer, tween,
               dip_tween_share(tween, plays, tween->elapsed / tween->desc.seconds - plays));
}

/* Both tweens are in one chain. */
static bool are_rivals(const dip_renderer *renderer, const Tween *tween, const Tween *other)
{
    return other != tween && tween_channel(other) == tween_channel(tween) &&
           (tween_changes(other, tween->target_id) || tween_changes(other, tween->old_id)) &&
           dip_tween_has_target(renderer, other);
}

/* A rival that is already at this moment does not set its value again, since the program may have
 * set another for the new tween to start from. */
static void replace(dip_renderer *renderer, Tween *rival, Tween *tween)
{
    if (tween->begins - rival->begins > rival->elapsed)
        play(renderer, rival, tween->begins);
    if (rival->state != TWEEN_PLAYING)
        return;
    /* A crossfade that turns back goes on from the mix that shows. */
    if (rival->old_id == tween->target_id && rival->target_id == tween->old_id)
        tween->from.number = 1 - rival->number;
    dip_tween_hand_over(renderer, rival, tween);
    dip_tween_retire(renderer->tweens, rival, TWEEN_GONE);
}

static void begin(dip_renderer *renderer, Tween *tween)
{
    for (Tween *other = *tween_chain(renderer->tweens, tween); other; other = other->next) {
        if (other->state == TWEEN_PLAYING && are_rivals(renderer, tween, other))
            replace(renderer, other, tween);
    }
    dip_tween_take_over(renderer, tween);
    if (!tween->has_from)
        tween->from = tween->before.value;
    tween->state = TWEEN_PLAYING;
}

static bool is_due(const Tween *tween, double now)
{
    return tween->state == TWEEN_WAITING && tween->begins <= now + TWEEN_TIME_TOLERANCE;
}

/* Begins a tween that is due, after those of its chain that were due before it. */
static void begin_in_turn(dip_renderer *renderer, Tween *tween, double now)
{
    while (tween->state == TWEEN_WAITING) {
        Tween *first = tween;
        for (Tween *one = *tween_chain(renderer->tweens, tween); one; one = one->next) {
            if (is_due(one, now) && one->begins <= first->begins &&
                dip_tween_has_target(renderer, one))
                first = one;
        }
        begin(renderer, first);
        play(renderer, first, first->begins);
    }
}

void dip_tween_finish(dip_renderer *renderer, Tween *tween)
{
    if (tween->state == TWEEN_WAITING) {
        tween->begins = dip_tween_now(renderer, tween);
        begin(renderer, tween);
    }
    show_end(renderer, tween);
}

/* Whether another tween is to set the target before this one does. */
static bool has_forerunner(const dip_renderer *renderer, const Tween *tween)
{
    for (const Tween *other = tween->next; other; other = other->next) {
        if (are_rivals(renderer, tween, other) && tween_changes(other, tween->target_id) &&
            other->begins <= tween->begins)
            return true;
    }
    return false;
}

void dip_tween_wind(dip_renderer *renderer, Tween *tween)
{
    double now = dip_tween_now(renderer, tween);
    tween->begins = now + tween->desc.delay_seconds;
    if (is_due(tween, now)) {
        begin_in_turn(renderer, tween, now);
    } else if (tween->has_from && !has_forerunner(renderer, tween)) {
        dip_tween_take_over(renderer, tween);
        dip_tween_hold(renderer, tween);
    }
}

void dip_tweens_play(dip_renderer *renderer)
{
    Tweens *tweens = renderer->tweens;
    for (size_t i = 0; i < tweens->all.count; i++) {
        Tween *tween = tweens->all.items[i];
        if (tween->state <= TWEEN_PLAYING && !dip_tween_has_target(renderer, tween))
            dip_tween_retire(tweens, tween, TWEEN_GONE);
        else if (tween->state == TWEEN_WAITING && is_due(tween, dip_tween_now(renderer, tween)))
            begin_in_turn(renderer, tween, dip_tween_now(renderer, tween));
    }
    for (size_t i = 0; i < tweens->all.count; i++) {
        Tween *tween = tweens->all.items[i];
        if (tween->state == TWEEN_PLAYING)
            play(renderer, tween, dip_tween_now(renderer, tween));
    }
}

/* Every value is set before any callback can look at one. A tween that a callback starts has its
 * own callback in a later frame, so a chain of them always ends. */
void dip_tweens_advance(dip_renderer *renderer)
{
    Tweens *tweens = renderer->tweens;
    dip_tweens_play(renderer);
    tweens->is_advancing = true;
    for (size_t i = 0, count = tweens->all.count; i < count; i++) {
        Tween *tween = tweens->all.items[i];
        if (tween->state != TWEEN_COMPLETE)
            continue;
        tween->state = TWEEN_GONE;
        if (dip_tween_has_target(renderer, tween))
            tween->desc.done(renderer, tween->id, tween->desc.user);
    }
    tweens->is_advancing = false;
    dip_tweens_sweep(tweens);
}
