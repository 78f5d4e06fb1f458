/* Shorthands that the tests of tweens share. */
#ifndef DIP_TESTS_CORE_COMPONENTS_TWEEN_TWEENS_H
#define DIP_TESTS_CORE_COMPONENTS_TWEEN_TWEENS_H

#include "support/mosaic.h"

#include <math.h>

/* How long so many calls of rig_paint() take. */
#define PAINTS(count) ((count) / 60.0)

#define ASSERT_NEAR(value, expected) ck_assert_double_eq_tol(value, expected, 1e-6)

static inline dip_tween start(dip_renderer *renderer, dip_tween_desc desc)
{
    return (dip_tween){must_exist(renderer, dip_tween_start(renderer, &desc).id)};
}

static inline void stop(dip_renderer *renderer, dip_tween tween, dip_tween_stop_at at)
{
    ASSERT_OK(renderer, dip_tween_stop(renderer, tween, at));
}

static inline void paint_at(dip_renderer *renderer, double seconds)
{
    ASSERT_OK(renderer, dip_paint(renderer, seconds));
}

/* Adds a sprite of one white pixel. */
static inline dip_sprite add_dot(dip_renderer *renderer, dip_point position)
{
    return mosaic_sprite(renderer, "W", (dip_sprite_desc){.position = position});
}

static inline double x_of(dip_renderer *renderer, dip_sprite sprite)
{
    dip_sprite_info info;
    ASSERT_OK(renderer, dip_sprite_get(renderer, sprite, &info));
    return info.position.x;
}

/* Paints, and returns where the sprite then is. */
static inline double x_at(dip_renderer *renderer, dip_sprite sprite, double seconds)
{
    paint_at(renderer, seconds);
    return x_of(renderer, sprite);
}

/* A `done` callback, whose `user` is an int. */
static inline void count_call(dip_renderer *renderer, dip_tween tween, void *user)
{
    ck_assert(!dip_tween_is_running(renderer, tween));
    ++*(int *)user;
}

/* Describes a move along x that counts its `done` in `calls`, unless that is NULL. */
static inline dip_tween_desc move(dip_sprite sprite, double x, double seconds, double delay,
                                  void *calls)
{
    return (dip_tween_desc){.sprite = sprite,
                            .to.point = {x, 0},
                            .seconds = seconds,
                            .delay_seconds = delay,
                            .done = calls ? count_call : NULL,
                            .user = calls};
}

#endif
