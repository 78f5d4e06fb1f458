/* Changing a sprite. A set_ function does nothing for a value that the sprite already has. */
#ifndef DIP_CORE_COMPONENTS_SPRITE_SPRITE_EDIT_H
#define DIP_CORE_COMPONENTS_SPRITE_SPRITE_EDIT_H

#include "core/base/check.h"
#include "core/base/compiler.h"
#include "core/components/sprite/sprite.h"

static inline SpatialIndex *members_of(const Scene *scene, const Sprite *sprite)
{
    return &scene_layer(scene, sprite->member.layer)->members[MEMBERS_SPRITES];
}

static ALWAYS_INLINE void will_change(Scene *scene, Sprite *sprite)
{
    member_will_change(members_of(scene, sprite), &sprite->member, &scene->damage);
}

static inline void update_extent(Sprite *sprite)
{
    member_set_extent(&sprite->member, matrix_apply_box(sprite_matrix(sprite), sprite_box(sprite)));
}

static ALWAYS_INLINE void set_position(Scene *scene, Sprite *sprite, dip_point position)
{
    if (point_equal(sprite->member.position, position))
        return;
    will_change(scene, sprite);
    sprite->member.position = position;
    sprite->traits |= SPRITE_HAS_MOVED;
}

/* For the pivot and the scale. */
static inline void set_factors(Scene *scene, Sprite *sprite, dip_vec2 *field, dip_vec2 value)
{
    if (field->x == value.x && field->y == value.y)
        return;
    will_change(scene, sprite);
    *field = value;
    update_extent(sprite);
}

/* For the opacity and z. */
static inline void set_number(Scene *scene, Sprite *sprite, float *field, float value)
{
    if (*field == value)
        return;
    will_change(scene, sprite);
    *field = value;
}

static inline void set_rotation(Scene *scene, Sprite *sprite, float degrees)
{
    if (sprite->rotation_degrees == degrees)
        return;
    will_change(scene, sprite);
    sprite->rotation_degrees = degrees;
    sprite->direction = short_direction(degrees);
    update_extent(sprite);
}

static ALWAYS_INLINE void set_frame(Scene *scene, Sprite *sprite, Rect frame)
{
    if (rect_equal(sprite_frame(sprite), frame))
        return;
    will_change(scene, sprite);
    sprite->frame_x = (uint16_t)frame.left;
    sprite->frame_y = (uint16_t)frame.top;
    if (size_equal(rect_size(frame), (dip_size){sprite->frame_width, sprite->frame_height}))
        return;
    sprite->frame_width = (uint16_t)(frame.right - frame.left);
    sprite->frame_height = (uint16_t)(frame.bottom - frame.top);
    update_extent(sprite);
}

static inline void set_tint(Scene *scene, Sprite *sprite, dip_color tint)
{
    if (color_equal(sprite->tint, tint))
        return;
    will_change(scene, sprite);
    sprite->tint = tint;
}

static ALWAYS_INLINE bool resolve_frame(dip_renderer *renderer, const char *caller,
                                        const Sprite *sprite, dip_rect frame, Rect *resolved)
{
    if (sprite->traits & SPRITE_SHOWS_ATLAS) {
        dip_fail(renderer, DIP_ERROR_STATE,
                 "%s: the sprite shows an atlas frame; give it a texture first", caller);
        return false;
    }
    const Texture *texture = texture_in_slot(renderer->resources, sprite->texture);
    return resolve_frame_of(renderer, caller, texture, frame, resolved);
}

#endif
