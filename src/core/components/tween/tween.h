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

typedef struct Tween {
    dip_tween id;
    dip_tween_desc desc; /* Its defaults are filled in, and `from` and `center` are not used. */
    TweenTarget target;
    uint64_t target_id;
    TweenState state;
    bool has_from;
    dip_tween_value from, before; /* The second is what the target had until the tween set it. */
    double old_opacity;           /* The same for what a crossfade replaces. */
    dip_vec2 center;

    dip_layer clock;    /* The layer whose clock the tween is on, or zero for the scene's. */
    double begins;      /* When its delay ends, on that clock. */
    double elapsed;     /* The time since then, when it was last moved on. */
    struct Tween *next; /* The next tween whose target has the same kind and slot. */
} Tween;

typedef struct Tweens {
    Pool pool;
    ARRAY(Tween *) all; /* Oldest first. Those that are gone stay until the list is next swept. */
    size_t gone_count;
    ARRAY(Tween *) by_slot[TWEEN_TARGETS];
    bool is_advancing;
} Tweens;

/* Sets renderer->tweens. */
bool dip_tweens_create(dip_renderer *renderer);
void dip_tweens_destroy(dip_renderer *renderer);

/* Brings every tween to the scene's time, and calls back for those that are complete. */
void dip_tweens_advance(dip_renderer *renderer);
/* If the program may sleep, tells the pipeline when a tween next needs a frame. */
void dip_tweens_end_frame(dip_renderer *renderer, bool may_sleep);

/* ---- tween.c ---- */

/* Makes the tween's id stale, and takes it off its target. */
void dip_tween_retire(Tweens *tweens, Tween *tween, TweenState state);
void dip_tweens_sweep(Tweens *tweens);

/* ---- tween_clock.c ---- */

/* Starts a new tween's clock, and plays its first moment. */
void dip_tween_wind(dip_renderer *renderer, Tween *tween);
/* Gives the target the value that the last play ends with. */
void dip_tween_finish(dip_renderer *renderer, Tween *tween);

/* ---- tween_targets.c ---- */

const Pool *dip_tween_pool(const dip_renderer *renderer, TweenTarget target);
/* Whether the target still exists, and has not been taken away: following ends a pan. */
bool dip_tween_has_target(const dip_renderer *renderer, const Tween *tween);
/* Returns NULL unless the target is a sprite or a node. */
const Member *dip_tween_member(const dip_renderer *renderer, const Tween *tween);
/* Notes what the target has now, and readies it for the tween. */
void dip_tween_take_over(dip_renderer *renderer, Tween *tween);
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
        return DIP_TWEEN_OPACITY;
    default:
        return tween->desc.kind;
    }
}

static inline Tween **tweens_of_slot(const Tweens *tweens, TweenTarget target, uint64_t id)
{
    return &tweens->by_slot[target].items[id_slot(id)];
}

#endif
