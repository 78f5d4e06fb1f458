/* Tweens. Each has a target, a value to start from and one to end at. Its value at any moment
 * follows from the time alone, so it can be left alone while the renderer sleeps.
 *
 * A tween sets its target through the same code as a program does. That is no edit of the
 * program's, though, so it does not keep an on-demand renderer awake: dip_tweens_end_frame() says
 * how long that is needed. */
#ifndef DIP_CORE_COMPONENTS_TWEEN_TWEEN_H
#define DIP_CORE_COMPONENTS_TWEEN_TWEEN_H

#include "core/scene/group.h"

#include <diptych/tween.h>

/* A clock that has summed sixty sixtieths has reached a second, however they were rounded. */
#define TWEEN_TIME_TOLERANCE 1e-9

typedef enum TweenTarget {
    TARGET_SPRITE,
    TARGET_NODE,
    TARGET_LAYER,
    TARGET_VIEW,
    TWEEN_TARGETS
} TweenTarget;

typedef enum TweenState {
    TWEEN_WAITING,
    TWEEN_PLAYING,
    TWEEN_COMPLETE, /* Its callback has yet to run. */
    TWEEN_GONE
} TweenState;

/* What a target had until a tween set it. */
typedef struct Untweened {
    dip_tween_value value;
    Transition transition; /* A layer's or a view's, for the direction and the centres. */
} Untweened;

typedef struct Tween {
    dip_tween id;
    dip_tween_desc desc; /* Its defaults are filled in, and `from` and `center` are not used. */
    TweenTarget target;
    uint64_t target_id;
    uint64_t old_id; /* What a crossfade replaces, or zero. */
    TweenState state;
    bool has_from;
    bool has_set; /* The target has been given a value, and `before` has been noted. */
    dip_tween_value from;
    Untweened before;
    double old_opacity; /* The opacity that `old_id` had when the crossfade began. */
    dip_vec2 center;

    double begins;      /* When its delay ends, on its clock. */
    double elapsed;     /* The time since then, when it last set its target. */
    double number;      /* The number that it then set. */
    struct Tween *next; /* The next older tween in its chain: see tween_chain(). */
} Tween;

typedef struct Tweens {
    Pool pool;
    ARRAY(Tween *) all; /* Oldest first. Those that are gone stay until the list is next swept. */
    size_t gone_count;
    ARRAY(Tween *) chains[TWEEN_TARGETS];
    bool is_advancing;
} Tweens;

/* Sets renderer->tweens. */
bool dip_tweens_create(dip_renderer *renderer);
void dip_tweens_destroy(dip_renderer *renderer);

/* Brings every tween to the scene's time. */
void dip_tweens_play(dip_renderer *renderer);
/* Does the same, and then calls back for those that are complete. */
void dip_tweens_advance(dip_renderer *renderer);
/* If the program may sleep, tells the pipeline when a tween next needs a frame. */
void dip_tweens_end_frame(dip_renderer *renderer, bool may_sleep);

/* Ends the pan that a view's camera is making, if there is one. */
void dip_tweens_end_pan(Tweens *tweens, dip_view view);
/* Carries a member's tweens over to a clock that is `lead` seconds ahead. */
void dip_tweens_retime(const dip_renderer *renderer, const Member *member, double lead);

/* ---- tween.c ---- */

/* Makes the tween's id stale, and takes it off its target. */
void dip_tween_retire(Tweens *tweens, Tween *tween, TweenState state);
void dip_tweens_sweep(Tweens *tweens);

/* ---- tween_clock.c ---- */

/* Reads a tween's clock: its member's layer's, or else the scene's. */
double dip_tween_now(const dip_renderer *renderer, const Tween *tween);
/* Returns how much of the way a tween has come, at a progress through one of its plays. */
double dip_tween_share(const Tween *tween, double plays, double progress);
/* Starts a new tween's clock, and plays its first moment. */
void dip_tween_wind(dip_renderer *renderer, Tween *tween);
/* Gives the target the value that the last play ends with. */
void dip_tween_finish(dip_renderer *renderer, Tween *tween);

/* ---- tween_targets.c ---- */

const Pool *dip_tween_pool(const dip_renderer *renderer, TweenTarget target);
bool dip_tween_has_target(const dip_renderer *renderer, const Tween *tween);
/* Returns NULL unless the target is a sprite or a node. */
const Member *dip_tween_member(const dip_renderer *renderer, const Tween *tween);
/* Notes what the target has now, and readies it for the tween. */
void dip_tween_take_over(dip_renderer *renderer, Tween *tween);
/* Gives the target its `from` for the delay. A crossfade only hides its target. */
void dip_tween_hold(dip_renderer *renderer, const Tween *tween);
/* Gives its final value to a picture of a crossfade that the next tween does not take over. */
void dip_tween_hand_over(const dip_renderer *renderer, const Tween *tween, const Tween *next);
/* A shake's value is its offset, as a point. */
void dip_tween_set(dip_renderer *renderer, const Tween *tween, dip_tween_value value);
/* Gives the target back what it had. */
void dip_tween_undo(dip_renderer *renderer, const Tween *tween);

/* Tweens of one target and one channel replace each other. */
static inline dip_tween_kind tween_channel(const Tween *tween)
{
    switch (tween->desc.kind) {
    case DIP_TWEEN_SHAKE:
        return DIP_TWEEN_SLIDE;
    case DIP_TWEEN_IRIS:
        return DIP_TWEEN_WIPE;
    case DIP_TWEEN_CROSSFADE:
        return DIP_TWEEN_FADE;
    default:
        return tween->desc.kind;
    }
}

/* Whether a tween changes what has this id, among things of its target's kind. */
static inline bool tween_changes(const Tween *tween, uint64_t id)
{
    return id != 0 && (id == tween->target_id || id == tween->old_id);
}

static inline double tween_total_seconds(const Tween *tween)
{
    const dip_tween_desc *desc = &tween->desc;
    return desc->repeats == DIP_FOREVER ? INFINITY : desc->seconds * (desc->repeats + 1.0);
}

/* A chain holds the tweens that may replace each other. The slot of each member has one. All layers
 * share one, and so do all views, since a crossfade changes two of them. */
static inline size_t tween_chain_index(TweenTarget target, uint64_t id)
{
    return target <= TARGET_NODE ? id_slot(id) : 0;
}

static inline Tween **tween_chain(const Tweens *tweens, const Tween *tween)
{
    return &tweens->chains[tween->target].items[tween_chain_index(tween->target, tween->target_id)];
}

#endif
