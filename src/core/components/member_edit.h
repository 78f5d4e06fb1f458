/* Changes the state that sprites and nodes share.
 *
 * The public setters of both are one line each, and come here. A member_set_ function cannot fail,
 * and does nothing for a value that the member already has. */
#ifndef DIP_CORE_COMPONENTS_MEMBER_EDIT_H
#define DIP_CORE_COMPONENTS_MEMBER_EDIT_H

#include "core/damage/member_damage.h"
#include "core/frame/component.h"

/* The fields of dip_sprite_desc and dip_node_desc that mean the same. */
typedef struct MemberDesc {
    dip_layer layer;
    dip_material material;
    dip_point position;
    const dip_vec2 *scale;
    float rotation_degrees;
    const dip_color *tint;
    const float *opacity;
    float z;
    uint64_t user;
    dip_node parent;
} MemberDesc;

#define MEMBER_DESC(desc)                                                                          \
    ((MemberDesc){(desc)->layer, (desc)->material, (desc)->position, (desc)->scale,                \
                  (desc)->rotation_degrees, (desc)->tint, (desc)->opacity, (desc)->z,              \
                  (desc)->user, (desc)->parent})

/* Checks a descriptor, and fills in a member from it. The member holds no references until it is
 * attached. */
bool dip_member_read(dip_renderer *renderer, const char *caller, MemberDesc desc, MemberKind kind,
                     Member *member);
/* Puts a member, which is now where it will stay in memory, on its layer. */
void dip_member_attach(dip_renderer *renderer, Member *member, bool visible);
void dip_member_detach(dip_renderer *renderer, Member *member);

/* These take a member off its layer or out of its parent, and put it back. */
void dip_member_take_off(const dip_renderer *renderer, Member *member);
void dip_member_put_on(const dip_renderer *renderer, Member *member, bool visible);
/* Moves a member to another container, as in Member. */
void dip_member_move_to(const dip_renderer *renderer, Member *member, uint32_t container);

/* Keeps what a member is playing where it was, now that it has come from this layer. */
void dip_member_retime(const dip_renderer *renderer, const Member *member, const Layer *old);

bool dip_check_groupable(dip_renderer *renderer, const char *caller, MemberKind kind);
/* Checks that so many more levels of groups fit inside a group, which may be NULL. */
bool dip_check_nesting(dip_renderer *renderer, const char *caller, const Group *parent,
                       int32_t levels);

/* Each checks a public setter's argument and applies it. `member` is NULL after a failure that has
 * been reported. */
dip_result dip_member_set_layer(dip_renderer *renderer, const char *caller, Member *member,
                                dip_layer layer);
dip_result dip_member_set_material(dip_renderer *renderer, const char *caller, Member *member,
                                   dip_material material);
dip_result dip_member_set_scale(dip_renderer *renderer, const char *caller, Member *member,
                                dip_vec2 scale);
dip_result dip_member_set_rotation(dip_renderer *renderer, const char *caller, Member *member,
                                   float degrees);
dip_result dip_member_set_opacity(dip_renderer *renderer, const char *caller, Member *member,
                                  float opacity);
dip_result dip_member_set_z(dip_renderer *renderer, const char *caller, Member *member, float z);
dip_result dip_member_set_tint(dip_renderer *renderer, Member *member, dip_color tint);
dip_result dip_member_set_visible(dip_renderer *renderer, Member *member, bool visible);
dip_result dip_member_set_user(dip_renderer *renderer, Member *member, uint64_t user);

static ALWAYS_INLINE void member_set_position(const dip_renderer *renderer, Member *member,
                                              dip_point position)
{
    if (point_equal(member->position, position))
        return;
    member_will_change(renderer, member);
    member->position = position;
    if (!(member->flags & MEMBER_HAS_MOVED) && member->serial <= renderer->scene->last_drawn_serial)
        member->flags |= MEMBER_HAS_MOVED;
}

/* Sets the scale, or a sprite's pivot. */
static inline void member_set_factors(const dip_renderer *renderer, Member *member, dip_vec2 *field,
                                      dip_vec2 value)
{
    if (field->x == value.x && field->y == value.y)
        return;
    member_will_change(renderer, member);
    *field = value;
    member_measure(member);
}

static inline void member_set_opacity(const dip_renderer *renderer, Member *member, float opacity)
{
    opacity = clamp_opacity(opacity);
    if (member->opacity == opacity)
        return;
    member_will_change(renderer, member);
    member->opacity = opacity;
}

static inline void member_set_z(const dip_renderer *renderer, Member *member, float z)
{
    if (member->z == z)
        return;
    member_will_reorder(renderer, member);
    member->z = z;
}

static inline void member_set_rotation(const dip_renderer *renderer, Member *member, float degrees)
{
    if (member->rotation_degrees == degrees)
        return;
    member_will_change(renderer, member);
    member->rotation_degrees = degrees;
    member->direction = short_direction(degrees);
    member_measure(member);
}

static inline void member_set_tint(const dip_renderer *renderer, Member *member, dip_color tint)
{
    if (color_equal(member->tint, tint))
        return;
    member_will_change(renderer, member);
    member->tint = tint;
}

/* Checks and sets a position. It is inline, since programs move many members in every frame. */
static ALWAYS_INLINE dip_result member_move(dip_renderer *renderer, const char *caller,
                                            Member *member, dip_point position)
{
    if (!member || !dip_check_position(renderer, caller, "position", position))
        return dip_failure(renderer);
    member_set_position(renderer, member, position);
    return DIP_OK;
}

static ALWAYS_INLINE Entry member_entry(const Member *member)
{
    return (Entry){.data = member,
                   .serial = member->serial,
                   .batch_key = member->texture,
                   .y = member->position.y,
                   .z = member->z,
                   .material = (uint16_t)member->material};
}

static inline Pixel member_tint(const Member *member, const LayerView *layer_view)
{
    return pixel_from_faded_color(color_multiply(member->tint, layer_view->tint),
                                  member->opacity * layer_view->opacity);
}

static inline dip_node member_parent_id(const Scene *scene, const Member *member)
{
    const Group *parent = member_parent(scene, member);
    return parent ? parent->node->id : (dip_node){0};
}

#endif
