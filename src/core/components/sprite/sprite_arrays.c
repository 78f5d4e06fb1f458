/* Sets many sprites at once. Each array has short loops of its own, to check and to set. */
#include "core/components/sprite/sprite.h"

enum {
    BLOCK = 64,            /* This many sprites stay in the cache from one array to the next. */
    PREFETCH_DISTANCE = 32 /* How many sprites ahead to prefetch. Their ids mostly run in order. */
};

/* Shortens `count` to the first index `i` for which the condition fails. */
#define KEEP_WHILE(count, condition)                                                               \
    for (size_t i = 0; i < (count); i++)                                                           \
        if (!(condition))                                                                          \
    (count) = i

static bool is_good_frame(dip_renderer *renderer, const char *caller, dip_sprite id, dip_rect frame)
{
    Rect resolved;
    return resolve_frame(renderer, caller, sprite_in_slot(renderer->sprites, id_slot(id.id)), frame,
                         &resolved);
}

/* Counts the elements before the first bad one, whose error is then the last reported. */
static size_t count_good(dip_renderer *renderer, const char *caller, const dip_sprite *sprites,
                         size_t count, dip_sprite_arrays values)
{
    KEEP_WHILE(count, find_sprite(renderer, caller, sprites[i]));
    if (values.positions)
        KEEP_WHILE(count, dip_check_position(renderer, caller, "position", values.positions[i]));
    if (values.scales)
        KEEP_WHILE(count, dip_check_factors(renderer, caller, "scale", values.scales[i]));
    if (values.rotations_degrees)
        KEEP_WHILE(count,
                   dip_check_finite(renderer, caller, "rotation", values.rotations_degrees[i]));
    if (values.frames)
        KEEP_WHILE(count, is_good_frame(renderer, caller, sprites[i], values.frames[i]));
    if (values.opacities)
        KEEP_WHILE(count, dip_check_finite(renderer, caller, "opacity", values.opacities[i]));
    if (values.z)
        KEEP_WHILE(count, dip_check_finite(renderer, caller, "z", values.z[i]));
    return count;
}

/* A frame that is all zero is the whole texture. */
static Rect checked_frame(const Resources *resources, const Sprite *sprite, dip_rect frame)
{
    return (frame.x | frame.y | frame.width | frame.height) != 0
               ? rect_from_public(frame)
               : rect_of_size(
                     texture_in_slot(resources, sprite->member.texture)->state.pixmap->size);
}

static void set_block(dip_renderer *renderer, const dip_sprite *ids, size_t first, size_t count,
                      dip_sprite_arrays values)
{
    Sprite *sprites[BLOCK];
    for (size_t i = 0; i < count; i++) {
        sprites[i] = sprite_in_slot(renderer->sprites, id_slot(ids[first + i].id));
        prefetch_beyond(sprites[i], PREFETCH_DISTANCE * sizeof(Sprite));
        sprite_wake(renderer, sprites[i]);
        if (values.positions)
            member_set_position(renderer, &sprites[i]->member, values.positions[first + i]);
    }
    for (size_t i = 0; values.scales && i < count; i++)
        member_set_factors(renderer, &sprites[i]->member, &sprites[i]->member.scale,
                           values.scales[first + i]);
    for (size_t i = 0; values.rotations_degrees && i < count; i++)
        member_set_rotation(renderer, &sprites[i]->member, values.rotations_degrees[first + i]);
    for (size_t i = 0; values.frames && i < count; i++)
        sprite_set_frame(renderer, sprites[i],
                         checked_frame(renderer->resources, sprites[i], values.frames[first + i]));
    for (size_t i = 0; values.tints && i < count; i++)
        member_set_tint(renderer, &sprites[i]->member, values.tints[first + i]);
    for (size_t i = 0; values.opacities && i < count; i++)
        member_set_opacity(renderer, &sprites[i]->member, values.opacities[first + i]);
    for (size_t i = 0; values.z && i < count; i++)
        member_set_z(renderer, &sprites[i]->member, values.z[first + i]);
}

dip_result dip_sprites_set(dip_renderer *renderer, const dip_sprite *sprites, size_t count,
                           const dip_sprite_arrays *values)
{
    if (!dip_check_editable(renderer, __func__) ||
        !CHECK_DESC(renderer, __func__, "values", values) ||
        (count > 0 && !dip_check_pointer(renderer, __func__, "sprites", sprites)))
        return dip_failure(renderer);

    renderer->holds_back_errors = true;
    size_t good = count_good(renderer, __func__, sprites, count, *values);
    renderer->holds_back_errors = false;
    if (good < count)
        return dip_fail(renderer, renderer->error.code, "%s (at index %zu)",
                        renderer->error.message, good);
    for (size_t first = 0; first < count; first += BLOCK)
        set_block(renderer, sprites, first, count - first < BLOCK ? count - first : BLOCK, *values);
    return DIP_OK;
}
