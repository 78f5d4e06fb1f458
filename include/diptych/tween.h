/** @file
 * Tweens: a value that changes over time by itself. One descriptor moves a sprite or a node, pans
 * and zooms a camera, and runs the transitions of a layer or a view.
 *
 * Tweens move on just before each `frame` callback. Those of a sprite or a node run on its layer's
 * clock, and all others on dip_time()'s. When a tween begins, after its delay, it replaces the one
 * that was changing the same thing. A tween ends when its target is destroyed.
 *
 * On demand, the renderer stays awake while a tween shows, and sleeps through the rest of it. A
 * group, an emitter, a light or a caster counts as showing unless it or its layer is hidden.
 *
 * Conversions and picks see a layer or a view where its transitions have put it. */
#ifndef DIPTYCH_TWEEN_H
#define DIPTYCH_TWEEN_H

#include "base.h"

#define DIP_MAX_TWEENS 16777216
#define DIP_MAX_MAGNIFICATION 1000
#define DIP_FOREVER (-1) /**< As dip_tween_desc::repeats. */

DIP_BEGIN_DECLS

/** The id of a tween. It goes stale when the tween ends. */
typedef struct dip_tween {
    uint64_t id;
} dip_tween;

/** How a value gets from its start to its end. `IN` starts slowly, and `OUT` ends slowly. */
typedef enum dip_easing {
    DIP_EASE_LINEAR = 0,
    DIP_EASE_SMOOTHSTEP = 1,
    DIP_EASE_IN_QUAD = 2,
    DIP_EASE_OUT_QUAD = 3,
    DIP_EASE_IN_OUT_QUAD = 4,
    DIP_EASE_IN_CUBIC = 5,
    DIP_EASE_OUT_CUBIC = 6,
    DIP_EASE_IN_OUT_CUBIC = 7,
    DIP_EASE_IN_QUART = 8,
    DIP_EASE_OUT_QUART = 9,
    DIP_EASE_IN_OUT_QUART = 10,
    DIP_EASE_IN_QUINT = 11,
    DIP_EASE_OUT_QUINT = 12,
    DIP_EASE_IN_OUT_QUINT = 13,
    DIP_EASE_IN_SINE = 14,
    DIP_EASE_OUT_SINE = 15,
    DIP_EASE_IN_OUT_SINE = 16,
    DIP_EASE_IN_BACK = 17, /**< It overshoots once. */
    DIP_EASE_OUT_BACK = 18,
    DIP_EASE_IN_OUT_BACK = 19,
    DIP_EASE_IN_ELASTIC = 20, /**< It overshoots like a spring. */
    DIP_EASE_OUT_ELASTIC = 21,
    DIP_EASE_IN_OUT_ELASTIC = 22,
    DIP_EASE_IN_BOUNCE = 23,
    DIP_EASE_OUT_BOUNCE = 24,
    DIP_EASE_IN_OUT_BOUNCE = 25
} dip_easing;

/** What a tween changes, and which field of a dip_tween_value it reads. */
typedef enum dip_tween_kind {
    /** `point`: a sprite's or a node's position, a layer's offset, or a view's camera's position.
     * Such a pan ends following, and dip_view_follow() ends the pan. */
    DIP_TWEEN_POSITION = 0,
    DIP_TWEEN_SCALE = 1,    /**< `point`: a sprite's or a node's scale. */
    DIP_TWEEN_ROTATION = 2, /**< `number`: the degrees of a sprite, a node or a view's camera. */
    DIP_TWEEN_OPACITY = 3,  /**< `number`: the opacity of a sprite, a node or a layer. */
    DIP_TWEEN_TINT = 4,     /**< `color`: a sprite's or a node's tint. */
    DIP_TWEEN_ZOOM = 5,     /**< `number`: the zoom of a view's camera. */

    /* The rest are transitions of a layer's or a view's picture, and change no world position. A
     * slide and a shake replace each other. So do a wipe and an iris, and a fade and a crossfade.
     */

    /** `point`: how far the picture is moved, in widths and heights of the viewport. */
    DIP_TWEEN_SLIDE = 6,
    /** `number`: the amplitude in pixels, by default 8. The shake dies away along the easing. A
     * view's is its camera's, and leaves overlays still. */
    DIP_TWEEN_SHAKE = 7,
    DIP_TWEEN_WIPE = 8, /**< `number`: how much shows, from 0 to 1, behind a straight edge. */
    DIP_TWEEN_IRIS = 9, /**< `number`: how much shows, from 0 to 1, within a circle. */
    /** `number`: the picture's size, which is 1 at rest, up to DIP_MAX_MAGNIFICATION. */
    DIP_TWEEN_MAGNIFY = 10,
    /** `number`: how much shows, from 0 to 1. The picture is faded as a whole, on top of a layer's
     * own opacity, so its parts do not show through one another. */
    DIP_TWEEN_FADE = 11,
    /** The target takes the place of `old_layer` or `old_view`, which ends up faded out. Only
     * the one in front fades, so it should be opaque. It reads no value. */
    DIP_TWEEN_CROSSFADE = 12
} dip_tween_kind;

typedef struct dip_tween_value {
    double number;
    dip_point point;
    dip_color color;
} dip_tween_value;

typedef struct dip_tween_desc {
    /** The target: exactly one of these four. */
    dip_sprite sprite;
    dip_node node;
    dip_layer layer;
    dip_view view;

    dip_tween_kind kind;
    dip_easing easing;
    dip_tween_value to;
    /** The target has this value at once, even during a delay, unless another tween of the same
     * thing comes first. A shake ignores it. Default: its value when the tween begins. */
    const dip_tween_value *from;
    double seconds; /**< The length of one play. With zero, the tween is complete as it begins. */
    double delay_seconds;
    int32_t repeats; /**< How many more plays follow the first, or DIP_FOREVER. */
    bool alternates; /**< Every second play runs backwards. */

    dip_vec2 direction; /**< The way in which a wipe uncovers. Default: to the right. */
    /** The middle of an iris or a magnification, as fractions of the viewport. Default (0.5, 0.5).
     */
    const dip_vec2 *center;
    uint64_t seed;       /**< A shake follows from this and the time alone. */
    dip_layer old_layer; /**< For a crossfade to a layer. */
    dip_view old_view;   /**< For a crossfade to a view. */

    /** Called before the `frame` callback of the first frame that has the final value. It is not
     * called for a tween that is stopped or replaced, or whose target is destroyed. */
    void (*done)(dip_renderer *renderer, dip_tween tween, void *user);
    void *user;
    DIP_RESERVED(6);
} dip_tween_desc;

/** What a tween that is stopped leaves its target at. */
typedef enum dip_tween_stop_at {
    DIP_STOP_AT_START = 0, /**< The value that it had before: the tween is cancelled. */
    DIP_STOP_HERE = 1,
    DIP_STOP_AT_END = 2
} dip_tween_stop_at;

/** Starts a tween.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership It ends by itself. It keeps `done`
 * and `user`. @thread The renderer's. */
DIP_API dip_tween dip_tween_start(dip_renderer *renderer, const dip_tween_desc *desc);

/** Stops a tween. One that has already ended is left alone, which is no error. Either way,
 * its `done` is not called after this.
 * @fails ARGUMENT, STATE. @ownership Ends the id. @thread The renderer's. */
DIP_API dip_result dip_tween_stop(dip_renderer *renderer, dip_tween tween, dip_tween_stop_at at);

/** Returns whether a tween is waiting or playing. Asking is never an error.
 * @fails Nothing. @ownership Unchanged. @thread The renderer's. */
DIP_API bool dip_tween_is_running(const dip_renderer *renderer, dip_tween tween);

/** Applies an easing to a progress, which is first held from 0 to 1. An unknown easing is linear.
 * @fails Nothing. @ownership Unchanged. @thread Any. */
DIP_API double dip_ease(dip_easing easing, double progress);

DIP_END_DECLS
#endif
