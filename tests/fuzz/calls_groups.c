/* Calls that make groups, give members parents, and compose layers, views and the canvas. */
#include "fuzz/calls.h"

#include "core/base/memory.h"

#include <diptych/diptych.h>

/* What a descriptor points to. */
typedef struct GroupParts {
    float opacity, matrix[16];
    dip_shape clip;
    dip_effect effects[3];
} GroupParts;

dip_node_desc any_place(Caller *caller)
{
    dip_node_desc place = {.position = TAKE_IN(point, 1)};
    uint8_t choice = TAKE(byte) % 8;
    if (choice <= 4)
        place.layer = A_LAYER;
    if (choice >= 4)
        place.parent = A_GROUP;
    return place;
}

/* Returns true for one byte in four, so that most descriptors ask for only a few things. */
static bool now_and_then(Caller *caller)
{
    return TAKE(byte) % 4 == 1;
}

static dip_effect take_effect(Caller *caller, const GroupParts *parts)
{
    dip_effect effect = {.kind = TAKE_IN(choice, DIP_EFFECT_MATERIAL), .matrix = parts->matrix};
    if (effect.kind == DIP_EFFECT_MATERIAL) {
        effect.material = A_MATERIAL;
        return effect;
    }
    effect.sigma = TAKE_IN(float, 0.125);
    effect.color = TAKE(color);
    effect.spread = TAKE(flag) ? TAKE_IN(float, FACTOR) : 0;
    effect.offset = TAKE_IN(vec2, 0.25);
    return effect;
}

static dip_group_desc take_desc(Caller *caller, GroupParts *parts)
{
    dip_group_desc desc = {.effects = parts->effects, .isolated = now_and_then(caller)};
    if (now_and_then(caller)) {
        parts->opacity = TAKE_IN(float, FACTOR);
        desc.opacity = &parts->opacity;
    }
    if (now_and_then(caller)) {
        parts->clip = (dip_shape){.kind = TAKE_IN(choice, DIP_SHAPE_ELLIPSE), .box = TAKE(box)};
        desc.clip = &parts->clip;
    }
    desc.blend = now_and_then(caller) ? TAKE_IN(choice, DIP_BLEND_LUMINOSITY) : 0;
    desc.mask = now_and_then(caller) ? TAKE_IN(choice, DIP_MASK_INVERSE_LUMINANCE) : 0;
    desc.backdrop_sigma = now_and_then(caller) ? TAKE_IN(float, 0.125) : 0;
    desc.y_sort = TAKE(byte) % 8 == 1;
    desc.effect_count = TAKE(flag) ? TAKE(byte) % (COUNT_OF(parts->effects) + 1) : 0;
    for (size_t i = 0; i < desc.effect_count; i++) {
        parts->effects[i] = take_effect(caller, parts);
        for (int j = 0; j < 4 && parts->effects[i].kind == DIP_EFFECT_COLOR_MATRIX; j++)
            parts->matrix[TAKE(byte) % 16] = TAKE_IN(float, FACTOR);
    }
    return desc;
}

dip_result call_group(Caller *caller)
{
    GroupParts parts = {.matrix = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    dip_group_desc given = take_desc(caller, &parts);
    const dip_group_desc *desc = TAKE(byte) % 8 == 7 ? NULL : &given;
    switch (TAKE(byte) % 8) {
    case 0:
        return keep_id(caller, KIND_GROUP, CALL(dip_group_create, A_PLACE, desc).id);
    case 1:
        return CALL(dip_layer_compose, A_LAYER, desc);
    case 2:
        return CALL(dip_view_compose, A_VIEW, desc);
    case 3:
    case 4:
        return CALL(dip_canvas_begin_group, desc);
    default:
        return CALL(dip_group_set, A_GROUP, desc);
    }
}

dip_result call_hierarchy(Caller *caller)
{
    dip_node other = TAKE(byte) % 8 == 7 ? A_NODE : A_GROUP;
    dip_keep keep = TAKE_IN(choice, DIP_KEEP_PLACE);
    switch (TAKE(byte) % 7) {
    case 0:
        return CALL(dip_node_convert, A_NODE, other, (dip_point[]){TAKE_IN(point, 1)});
    case 1:
        return dip_canvas_end_group(caller->renderer);
    case 2:
        return CALL(dip_canvas_set_depth, TAKE_IN(float, 1), TAKE_IN(real, 1));
    case 3:
    case 4:
        return CALL(dip_sprite_set_parent, A_SPRITE, other, keep);
    default:
        return CALL(dip_node_set_parent, A_NODE, other, keep);
    }
}
