/* Sets many sprites at once. Each array has short loops of its own, to check and to set. */
#include "core/components/sprite/sprite.h"

enum {
    BLOCK = 64,            /* This many sprites stay in the cache from one array to the next. */
    PREFETCH_DISTANCE = 32 /* How many sprites ahead to prefetch. Their ids mostly run in order. */
};

/* Shortens `count` to the first index `i`, from `first` on, for which the condition fails. */
#define KEEP_WHILE(first, count, condition)                                                        \
    for (size_t i = (first); i < (count); i++)                                                     \
        if (!(condition))                                                                          \
    (count) = i

static bool is_good_frame(dip_renderer *renderer, const char *caller, dip_sprite id, dip_rect frame)
{
    Rect resolved;
    return resolve_frame(renderer, caller, sprite_in_slot(renderer->sprites, id_slot(id.id)), frame,
                         &resolved);
}

/* The three functions below count the elements before the first that is not plainly good. Their
 * loops make no call, so only what is left needs the checks that report. */
static size_t count_good_ids(const Pool *pool, const dip_sprite *ids, size_t count)
{
    size_t i = 0;
    while (i < count && pool_has(pool, ids[i].id))
        i++;
    return i;
}

static size_t count_good_positions(const dip_point *positions, size_t count)
{
    size_t i = 0;
    while (i < count && (fabs(positions[i].x) <= DIP_MAX_COORDINATE) &
                            (fabs(positions[i].y) <= DIP_MAX_COORDINATE))
        i++;
    return i;
}

static size_t count_good_frames(const dip_renderer *renderer, const dip_sprite *ids,
                                const dip_rect *frames, size_t count)
{
    uint32_t texture = UINT32_MAX;
    dip_size size = {0};
    for (size_t i = 0; i < count; i++) {
        const Member *member = &sprite_in_slot(renderer->sprites, id_slot(ids[i].id))->member;
        prefetch_beyond(member, PREFETCH_DISTANCE * sizeof(Sprite));
        prefetch_beyond(&member->tint, PREFETCH_DISTANCE * sizeof(Sprite));
        if (member->texture != texture) {
            texture = member->texture;
            size = texture_in_slot(renderer->resources, texture)->state.pixmap->size;
        }
        if (member->flags & SPRITE_SHOWS_ATLAS || !frame_lies_within(frames[i], size))
            return i;
    }
    return count;
}

/* Counts the elements before the first bad one, whose error is then the last reported. */
static size_t count_good(dip_renderer *renderer, const char *caller, const dip_sprite *sprites,
                         size_t count, dip_sprite_arrays values)
{
    KEEP_WHILE(count_good_ids(&renderer->sprites->pool, sprites, count), count,
               find_sprite(renderer, caller, sprites[i]));
    if (values.positions)
        KEEP_WHILE(count_good_positions(values.positions, count), count,
                   dip_check_position(renderer, caller, "position", values.positions[i]));
    if (values.scales)
        KEEP_WHILE(0, count, dip_check_factors(renderer, caller, "scale", values.scales[i]));
    if (values.rotations_degrees)
        KEEP_WHILE(0, count,
                   dip_check_finite(renderer, caller, "rotation", values.rotations_degrees[i]));
    if (values.frames)
        KEEP_WHILE(count_good_frames(renderer, sprites, values.frames, count), count,
                   is_good_frame(renderer, caller, sprites[i], values.frames[i]));
    if (values.opacities)
        KEEP_WHILE(0, count, dip_check_finite(renderer, caller, "opacity", values.opacities[i]));
    if (values.z)
        KEEP_WHILE(0, count, dip_check_finite(renderer, caller, "z", values.z[i]));
    if (values.values)
        KEEP_WHILE(0, count, dip_check_vec4(renderer, caller, "values", values.values[i]));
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

/* Does what member_set_position() does. A sprite that is on the move already, while no damage is
 * tracked, needs only its marks, and those are kept in registers here. */
static void move_block(const dip_renderer *renderer, Sprite *const *sprites,
                       const dip_point *positions, size_t count)
{
    const uint32_t container = sprites[0]->member.container;
    SpatialIndex *index = member_index(renderer->scene, &sprites[0]->member);
    PageMarks *marks = renderer->scene->page_marks.items;
    const uint64_t scene_frame = renderer->scene->frame;
    const uint32_t frame = index->frame;
    const bool tells_others =
        damage_is_tracking(renderer->damage) || member_has_parent(&sprites[0]->member);
    uint32_t changed_count = 0;
    for (size_t i = 0; i < count; i++) {
        Member *member = &sprites[i]->member;
        dip_point position = positions[i];
        if (point_equal(member->position, position))
            continue;
        if (tells_others || member->container != container || member->state != MEMBER_DYNAMIC ||
            !(member->flags & MEMBER_HAS_MOVED)) {
            member_set_position(renderer, member, position);
            continue;
        }
        changed_count += member->changed_frame != frame;
        member->changed_frame = frame;
        member->position = position;
        marks[member->page].changed_frame = scene_frame;
    }
    index->changed_count += changed_count;
}

static void set_block(dip_renderer *renderer, const dip_sprite *ids, size_t first, size_t count,
                      dip_sprite_arrays values)
{
    Sprite *sprites[BLOCK];
    for (size_t i = 0; i < count; i++) {
        sprites[i] = sprite_in_slot(renderer->sprites, id_slot(ids[first + i].id));
        prefetch_beyond(sprites[i], PREFETCH_DISTANCE * sizeof(Sprite));
        sprite_wake(renderer, sprites[i]);
    }
    if (values.positions && count > 0)
        move_block(renderer, sprites, values.positions + first, count);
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
    for (size_t i = 0; (values.flashes || values.values) && i < count; i++)
        dip_sprite_set_extras(renderer, sprites[i],
                              values.flashes ? &values.flashes[first + i] : NULL,
                              values.values ? &values.values[first + i] : NULL);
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
    if ((values->flashes || values->values) &&
        !dip_sprites_reserve_extras(renderer, (uint32_t)renderer->sprites->pool.generations.count))
        return dip_failure(renderer);
    for (size_t first = 0; first < count; first += BLOCK)
        set_block(renderer, sprites, first, count - first < BLOCK ? count - first : BLOCK, *values);
    return DIP_OK;
}
