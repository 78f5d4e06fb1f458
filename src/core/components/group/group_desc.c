/* Reads group descriptors and their effects. */
#include "core/components/group/group_desc.h"

#include "core/base/hash.h"
#include "core/components/shape/shape.h"
#include "core/record/canvases.h"

static bool read_matrix(dip_renderer *renderer, const char *caller, const float *given,
                        GroupEffect *effect)
{
    if (!dip_check_pointer(renderer, caller, "an effect's matrix", given))
        return false;
    for (size_t i = 0; i < COUNT_OF(effect->matrix); i++) {
        if (!dip_check_number(renderer, caller, "an effect's matrix", given[i], DIP_MAX_FACTOR))
            return false;
        effect->matrix[i] = given[i];
    }
    return true;
}

/* Only the fields that the kind uses are read. `effect` is zeroed. */
static bool read_effect(dip_renderer *renderer, const char *caller, const dip_effect *given,
                        GroupEffect *effect)
{
    if (!CHECK_DESC(renderer, caller, "an effect", given) ||
        !dip_check_enum(renderer, caller, "an effect's kind", given->kind, DIP_EFFECT_MATERIAL))
        return false;
    effect->kind = given->kind;
    if (given->kind == DIP_EFFECT_COLOR_MATRIX)
        return read_matrix(renderer, caller, given->matrix, effect);
    if (given->kind == DIP_EFFECT_MATERIAL)
        return (effect->material = find_material(renderer, caller, given->material)) != NULL;
    effect->sigma = given->sigma;
    if (given->kind != DIP_EFFECT_BLUR) {
        effect->color = given->color;
        effect->offset = given->offset;
        effect->spread =
            given->kind == DIP_EFFECT_OUTLINE && given->spread == 0 ? 1 : given->spread;
    }
    return dip_check_limit(renderer, caller, "an effect's sigma", effect->sigma, 0,
                           DIP_MAX_SIGMA) &&
           dip_check_limit(renderer, caller, "an effect's spread", effect->spread, 0,
                           DIP_MAX_SIGMA) &&
           dip_check_factors(renderer, caller, "an effect's offset", effect->offset);
}

static bool check_desc(dip_renderer *renderer, const char *caller, const dip_group_desc *desc,
                       uint32_t allowed)
{
    if (!CHECK_DESC(renderer, caller, "desc", desc) ||
        (desc->opacity && !dip_check_finite(renderer, caller, "opacity", *desc->opacity)) ||
        !dip_check_enum(renderer, caller, "blend", desc->blend, DIP_BLEND_LUMINOSITY) ||
        !dip_check_enum(renderer, caller, "mask", desc->mask, DIP_MASK_INVERSE_LUMINANCE) ||
        !dip_check_count(renderer, caller, "effects", desc->effect_count, DIP_MAX_EFFECTS) ||
        (desc->effect_count > 0 &&
         !dip_check_pointer(renderer, caller, "effects", desc->effects)) ||
        !dip_check_limit(renderer, caller, "backdrop_sigma", desc->backdrop_sigma, 0,
                         DIP_MAX_SIGMA))
        return false;
    const char *fault = NULL;
    if (desc->mask && !(allowed & ALLOWS_MASK))
        fault = "only a group inside another group can be a mask";
    else if (desc->y_sort && !(allowed & ALLOWS_Y_SORT))
        fault = "only a group's node can have y_sort";
    else if (desc->mask && (desc->blend || desc->backdrop_sigma > 0))
        fault = "a mask cannot have a blend mode or a backdrop";
    if (fault)
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: %s", caller, fault);
    return !fault;
}

static uint64_t hash_effect(uint64_t hash, const GroupEffect *effect)
{
    hash = hash_bytes(hash, effect, offsetof(GroupEffect, matrix) + sizeof effect->matrix);
    return hash_word(hash, effect->material ? effect->material->serial : 0);
}

static void finish_style(GroupStyle *style, const dip_group_desc *desc)
{
    bool is_inverse =
        desc->mask == DIP_MASK_INVERSE_ALPHA || desc->mask == DIP_MASK_INVERSE_LUMINANCE;
    style->opacity = desc->opacity ? clamp_opacity(*desc->opacity) : 1;
    style->backdrop_sigma = desc->backdrop_sigma;
    style->mask = desc->mask;
    style->blend = desc->blend;
    if (desc->mask)
        style->blend = is_inverse ? DIP_BLEND_ERASE : DIP_BLEND_KEEP_INSIDE;
    style->sorts_by_y = desc->y_sort;
    style->is_isolated = desc->isolated || style->opacity < 1 || style->blend != DIP_BLEND_NORMAL ||
                         style->effect_count > 0;
    style->picture_hash = hash_word(style->picture_hash, (uint64_t)style->blend << 8 | style->mask);
    const float numbers[] = {style->opacity, style->backdrop_sigma, style->is_isolated,
                             style->sorts_by_y};
    style->hash = hash_bytes(style->picture_hash, numbers, sizeof numbers);
}

const GroupStyle *dip_style_draft(dip_renderer *renderer, const char *caller,
                                  const dip_group_desc *desc, uint32_t allowed)
{
    if (!desc)
        return renderer ? dip_plain_style() : NULL;
    if (!check_desc(renderer, caller, desc, allowed))
        return NULL;
    const Drawable *clip = desc->clip ? dip_shape_draft(renderer, caller, desc->clip, true) : NULL;
    size_t bytes = sizeof(GroupStyle) + desc->effect_count * sizeof(GroupEffect);
    size_t words = (bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    Words *draft = &renderer->canvases->style_draft;
    draft->count = 0;
    if ((desc->clip && !clip) ||
        !ARRAY_EXTEND(renderer, *draft, words + (clip ? clip->word_count : 0)))
        return NULL;
    GroupStyle *style = (void *)draft->items;
    style->word_count = draft->count;
    if (clip) {
        memcpy(&draft->items[words], clip, clip->word_count * sizeof(uint64_t));
        style->clip_word = (uint32_t)words;
        style->clip_box = box_translate(clip->box, clip->origin.x, clip->origin.y);
        style->picture_hash = hash_bytes(clip->hash, &style->clip_box, sizeof style->clip_box);
    }
    for (; (size_t)style->effect_count < desc->effect_count; style->effect_count++) {
        GroupEffect *effect = &style->effects[style->effect_count];
        if (!read_effect(renderer, caller, &desc->effects[style->effect_count], effect))
            return NULL;
        dip_style_measure_effect(style, effect);
        style->picture_hash = hash_effect(style->picture_hash, effect);
    }
    finish_style(style, desc);
    bool is_plain =
        !style->is_isolated && !clip && !style->sorts_by_y && style->backdrop_sigma == 0;
    return is_plain ? dip_plain_style() : style;
}
