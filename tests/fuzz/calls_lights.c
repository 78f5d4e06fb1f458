/* Calls on lights, darknesses and casters, and those that start and stop tweens. */
#include "fuzz/calls.h"

#include "core/base/memory.h"

#include <diptych/diptych.h>

static dip_result call_caster(Caller *caller, bool creates)
{
    dip_point points[5];
    dip_caster_desc desc = {.points = points,
                            .point_count = 1 + TAKE(byte) % COUNT_OF(points),
                            .is_open = TAKE(flag),
                            .is_lit = TAKE(flag)};
    for (size_t i = 0; i < desc.point_count; i++)
        points[i] = TAKE_IN(point, 0.5);
    return creates ? keep_id(caller, KIND_NODE, CALL(dip_caster_create, A_PLACE, &desc).id)
                   : CALL(dip_caster_set, A_NODE, &desc);
}

static dip_result call_darkness(Caller *caller, bool creates)
{
    dip_darkness_desc desc = {.color = MAYBE(dip_color, TAKE(color)),
                              .box = MAYBE(dip_box, TAKE(box)),
                              .view = TAKE(flag) ? A_VIEW : (dip_view){0}};
    return creates ? keep_id(caller, KIND_NODE, CALL(dip_darkness_create, A_PLACE, &desc).id)
                   : CALL(dip_darkness_set, A_NODE, &desc);
}

dip_result call_light(Caller *caller)
{
    uint8_t choice = TAKE(byte);
    bool creates = choice % 4 < 3;
    if (choice / 4 % 4 >= 2)
        return choice / 4 % 4 == 2 ? call_caster(caller, creates) : call_darkness(caller, creates);
    uint8_t flags = TAKE(byte);
    dip_color color = TAKE(color);
    dip_light_desc desc = {.radius = TAKE_IN(float, 1),
                           .color = &color,
                           .cone_degrees = flags & 1 ? TAKE_IN(float, 4) : 0,
                           .flicker = flags & 2 ? TAKE_IN(float, 0.01) : 0,
                           .flicker_hz = flags & 4 ? TAKE_IN(float, 1) : 0,
                           .casts_shadows = flags >> 3 & 3};
    if (flags >> 5 == 6) {
        desc.texture = A_TEXTURE;
        desc.frame = A_FRAME;
    } else if (flags >> 5 == 7) {
        desc.atlas_frame = AN_ATLAS_FRAME;
    }
    return creates ? keep_id(caller, KIND_NODE, CALL(dip_light_create, A_PLACE, &desc).id)
                   : CALL(dip_light_set, A_NODE, &desc);
}

static dip_tween_value take_value(Caller *caller, dip_tween_kind kind)
{
    switch (kind) {
    case DIP_TWEEN_POSITION:
        return (dip_tween_value){.point = TAKE_IN(point, 1)};
    case DIP_TWEEN_SCALE:
    case DIP_TWEEN_SLIDE:
        return (dip_tween_value){.point = TAKE_IN(point, FACTOR / 2)};
    case DIP_TWEEN_TINT:
        return (dip_tween_value){.color = TAKE(color)};
    case DIP_TWEEN_ROTATION:
    case DIP_TWEEN_SHAKE:
        return (dip_tween_value){.number = TAKE_IN(real, 1)};
    case DIP_TWEEN_ZOOM:
    case DIP_TWEEN_MAGNIFY:
        return (dip_tween_value){.number = TAKE_IN(real, FACTOR)};
    case DIP_TWEEN_CROSSFADE:
        return (dip_tween_value){0};
    default:
        return (dip_tween_value){.number = TAKE_IN(real, 0.01)};
    }
}

/* A transition is seldom given to a sprite or a node, which would refuse it. */
static void take_target(Caller *caller, dip_tween_desc *desc)
{
    uint8_t byte = TAKE(byte);
    switch (byte % 4 | (desc->kind >= DIP_TWEEN_ZOOM && byte < 250 ? 2 : 0)) {
    case 0:
        desc->sprite = A_SPRITE;
        break;
    case 1:
        desc->node = A_NODE;
        break;
    case 2:
        desc->layer = A_LAYER;
        desc->old_layer = desc->kind == DIP_TWEEN_CROSSFADE ? A_LAYER : (dip_layer){0};
        break;
    default:
        desc->view = A_VIEW;
        desc->old_view = desc->kind == DIP_TWEEN_CROSSFADE ? A_VIEW : (dip_view){0};
    }
}

/* This ends a target and another tween, while the tweens are being moved on. */
static void destroy_sprite(dip_renderer *renderer, dip_tween tween, void *user)
{
    const Caller *caller = user;
    (void)tween;
    dip_sprite sprite = {caller->ids[KIND_SPRITE][0]};
    if (dip_sprite_exists(renderer, sprite))
        dip_sprite_destroy(renderer, sprite);
    dip_tween_stop(renderer, (dip_tween){caller->tweens[0]}, DIP_STOP_AT_START);
}

dip_result call_tween(Caller *caller)
{
    uint64_t *kept = &caller->tweens[TAKE(byte) % OWN_IDS];
    uint8_t flags = TAKE(byte);
    if (flags % 4 == 3)
        return CALL(dip_tween_stop, (dip_tween){*kept}, TAKE_IN(choice, DIP_STOP_AT_END));
    dip_tween_desc desc = {.kind = TAKE_IN(choice, DIP_TWEEN_CROSSFADE),
                           .easing = TAKE_IN(choice, DIP_EASE_IN_OUT_BOUNCE),
                           .seconds = TAKE_IN(real, 0.002),
                           .delay_seconds = flags & 4 ? TAKE_IN(real, 0.001) : 0,
                           .repeats = flags & 8 ? TAKE(int) : 0,
                           .alternates = flags & 16,
                           .direction = flags & 32 ? TAKE_IN(vec2, 1) : (dip_vec2){0},
                           .center = flags & 64 ? (dip_vec2[]){TAKE_IN(vec2, 0.01)} : NULL,
                           .seed = flags,
                           .done = flags & 128 ? destroy_sprite : NULL,
                           .user = caller};
    take_target(caller, &desc);
    desc.to = take_value(caller, desc.kind);
    desc.from = MAYBE(dip_tween_value, take_value(caller, desc.kind));
    dip_tween tween = CALL(dip_tween_start, &desc);
    if (!tween.id)
        return dip_last_error(caller->renderer)->code;
    *kept = tween.id;
    return DIP_OK;
}
