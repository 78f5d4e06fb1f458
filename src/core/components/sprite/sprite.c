/* The public functions of sprites. Those that nodes have too are in ../member_edit.c. */
#include "core/components/sprite/sprite.h"

static void set_texture(dip_renderer *renderer, Sprite *sprite, Texture *texture)
{
    if (sprite->member.texture == texture->state.slot)
        return;
    member_will_reorder(renderer, &sprite->member);
    dip_texture_release(renderer, texture_in_slot(renderer->resources, sprite->member.texture));
    member_set_texture(&sprite->member, texture->state.slot);
    texture->users++;
}

void dip_sprite_show(dip_renderer *renderer, Sprite *sprite, const AtlasFrame *frame)
{
    member_will_change(renderer, &sprite->member);
    set_texture(renderer, sprite, frame->texture);
    sprite->frame_width = (uint16_t)rect_size(frame->rect).width;
    sprite->frame_height = (uint16_t)rect_size(frame->rect).height;
    if (!(sprite->member.flags & SPRITE_HAS_OWN_PIVOT))
        sprite->pivot = frame->pivot;
    member_measure(&sprite->member);
}

static bool read_extras(dip_renderer *renderer, const char *caller, const dip_sprite_desc *desc)
{
    /* The sprite's slot is at most the first that has never been used. */
    return (!desc->flash &&
            extras_equal(&(StampExtras){.values = desc->values}, &(StampExtras){0})) ||
           (dip_check_vec4(renderer, caller, "values", desc->values) &&
            dip_sprites_reserve_extras(renderer,
                                       (uint32_t)renderer->sprites->pool.generations.count));
}

dip_sprite dip_sprite_create(dip_renderer *renderer, const dip_sprite_desc *desc)
{
    dip_sprite id = {0};
    Member member;
    AtlasFrame frame;
    if (!dip_check_editable(renderer, __func__) || !CHECK_DESC(renderer, __func__, "desc", desc) ||
        !dip_member_read(renderer, __func__, MEMBER_DESC(desc), MEMBERS_SPRITES, &member) ||
        !dip_check_factors(renderer, __func__, "pivot", desc->pivot) ||
        !dip_check_enum(renderer, __func__, "flip", desc->flip, DIP_FLIP_XY) ||
        !dip_frame_resolve(renderer, __func__, desc->texture, desc->frame, desc->atlas_frame,
                           &frame) ||
        (desc->atlas_frame.atlas.id && !reserve_animation(renderer)) ||
        !read_extras(renderer, __func__, desc) || !dip_sprites_reserve_page(renderer))
        return id;
    Sprite *sprite = dip_pool_add(renderer, &renderer->sprites->pool, &id.id);
    if (!sprite)
        return id;

    member_set_texture(&member, frame.texture->state.slot);
    member.page = (uint16_t)(id_slot(id.id) / SPRITES_A_PAGE + 1);
    member.flip = desc->flip & DIP_FLIP_XY;
    if (desc->own_pivot || desc->pivot.x != 0 || desc->pivot.y != 0)
        member.flags = SPRITE_HAS_OWN_PIVOT;
    *sprite = (Sprite){.member = member, .pivot = desc->pivot};
    frame.texture->users++;
    dip_sprite_set_extras(renderer, sprite, desc->flash, &desc->values);
    Atlas *atlas = desc->atlas_frame.atlas.id ? atlas_of(renderer, desc->atlas_frame.atlas) : NULL;
    if (atlas)
        dip_sprite_show_atlas_frame(renderer, sprite, atlas,
                                    &atlas->frames[desc->atlas_frame.index]);
    else
        sprite_set_frame(renderer, sprite, frame.rect);
    dip_member_attach(renderer, &sprite->member, !desc->hidden);
    return id;
}

void dip_sprite_remove(dip_renderer *renderer, Member *member)
{
    Pool *pool = &renderer->sprites->pool;
    uint32_t slot = id_slot(dip_pool_id_of(pool, member));
    sprite_wake(renderer, (Sprite *)member);
    dip_member_detach(renderer, member);
    dip_sprite_leave_atlas(renderer, (Sprite *)member);
    dip_texture_release(renderer, texture_in_slot(renderer->resources, member->texture));
    dip_pool_retire(pool, slot);
    dip_pool_recycle(pool, slot);
}

dip_result dip_sprite_destroy(dip_renderer *renderer, dip_sprite sprite)
{
    Sprite *found =
        dip_check_open(renderer, __func__) ? find_sprite(renderer, __func__, sprite) : NULL;
    if (!found)
        return dip_failure(renderer);
    dip_sprite_remove(renderer, &found->member);
    return DIP_OK;
}

bool dip_sprite_exists(const dip_renderer *renderer, dip_sprite sprite)
{
    return renderer && pool_has(&renderer->sprites->pool, sprite.id);
}

dip_result dip_sprite_get(dip_renderer *renderer, dip_sprite sprite, dip_sprite_info *info)
{
    const Sprite *found = find_sprite(renderer, __func__, sprite);
    if (!found || !dip_check_pointer(renderer, __func__, "info", info))
        return dip_failure(renderer);
    *info = (dip_sprite_info){
        .texture = {pool_id(&renderer->resources->textures, found->member.texture)},
        .frame = rect_to_public(sprite_frame(found)),
        .layer = member_layer(renderer->scene, &found->member)->id,
        .material = {pool_id(&renderer->resources->materials, found->member.material)},
        .position = found->member.position,
        .pivot = found->pivot,
        .scale = found->member.scale,
        .rotation_degrees = found->member.rotation_degrees,
        .flip = found->member.flip,
        .tint = found->member.tint,
        .opacity = found->member.opacity,
        .z = found->member.z,
        .visible = member_is_shown(&found->member),
        .user = found->member.user,
        .parent = member_parent_id(renderer->scene, &found->member),
    };
    const StampExtras *extras = sprite_extras(renderer->sprites, found);
    if (extras) {
        info->flash = extras->flash;
        info->values = extras->values;
    }
    const SpriteAnimation *playing = sprite_animation(renderer->sprites, found);
    if (playing) {
        const AtlasFrame *frame = dip_sprite_current_frame(renderer, playing);
        info->texture.id = 0;
        info->frame = rect_to_public(rect_of_size(rect_size(frame->rect)));
        if (!(found->member.flags & SPRITE_HAS_OWN_PIVOT))
            info->pivot = frame->pivot;
        info->atlas_frame = (dip_atlas_frame){{pool_id(renderer->atlases, playing->atlas->slot)},
                                              (int32_t)(frame - playing->atlas->frames)};
        info->playing = !isinf(playing->next_change);
    }
    return DIP_OK;
}

dip_result dip_sprite_set_texture(dip_renderer *renderer, dip_sprite sprite, dip_texture texture,
                                  dip_rect frame)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    Texture *wanted = found ? find_texture(renderer, __func__, texture) : NULL;
    Rect resolved;
    if (!wanted || !dip_resolve_frame(renderer, __func__, wanted, frame, &resolved))
        return dip_failure(renderer);
    if (found->member.flags & SPRITE_SHOWS_ATLAS) {
        member_will_change(renderer, &found->member);
        dip_sprite_leave_atlas(renderer, found);
    }
    set_texture(renderer, found, wanted);
    sprite_set_frame(renderer, found, resolved);
    return DIP_OK;
}

dip_result dip_sprite_set_frame(dip_renderer *renderer, dip_sprite sprite, dip_rect frame)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    Rect resolved;
    if (!found || !resolve_frame(renderer, __func__, found, frame, &resolved))
        return dip_failure(renderer);
    sprite_set_frame(renderer, found, resolved);
    return DIP_OK;
}

dip_result dip_sprite_set_pivot(dip_renderer *renderer, dip_sprite sprite, dip_vec2 pivot)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    if (!found || !dip_check_factors(renderer, __func__, "pivot", pivot))
        return dip_failure(renderer);
    found->member.flags |= SPRITE_HAS_OWN_PIVOT;
    member_set_factors(renderer, &found->member, &found->pivot, pivot);
    return DIP_OK;
}

dip_result dip_sprite_set_flip(dip_renderer *renderer, dip_sprite sprite, dip_flip flip)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    if (!found || !dip_check_enum(renderer, __func__, "flip", flip, DIP_FLIP_XY))
        return dip_failure(renderer);
    if (found->member.flip != flip)
        member_will_change(renderer, &found->member);
    found->member.flip = flip & DIP_FLIP_XY;
    return DIP_OK;
}

static ALWAYS_INLINE Member *edit_member(dip_renderer *renderer, const char *caller, dip_sprite id)
{
    return (Member *)edit_sprite(renderer, caller, id);
}

dip_result dip_sprite_set_layer(dip_renderer *renderer, dip_sprite sprite, dip_layer layer)
{
    return dip_member_set_layer(renderer, __func__, edit_member(renderer, __func__, sprite), layer);
}

dip_result dip_sprite_set_material(dip_renderer *renderer, dip_sprite sprite, dip_material material)
{
    return dip_member_set_material(renderer, __func__, edit_member(renderer, __func__, sprite),
                                   material);
}

dip_result dip_sprite_set_scale(dip_renderer *renderer, dip_sprite sprite, dip_vec2 scale)
{
    return dip_member_set_scale(renderer, __func__, edit_member(renderer, __func__, sprite), scale);
}

dip_result dip_sprite_set_rotation(dip_renderer *renderer, dip_sprite sprite, float degrees)
{
    return dip_member_set_rotation(renderer, __func__, edit_member(renderer, __func__, sprite),
                                   degrees);
}

dip_result dip_sprite_set_tint(dip_renderer *renderer, dip_sprite sprite, dip_color tint)
{
    return dip_member_set_tint(renderer, edit_member(renderer, __func__, sprite), tint);
}

dip_result dip_sprite_set_opacity(dip_renderer *renderer, dip_sprite sprite, float opacity)
{
    return dip_member_set_opacity(renderer, __func__, edit_member(renderer, __func__, sprite),
                                  opacity);
}

dip_result dip_sprite_set_z(dip_renderer *renderer, dip_sprite sprite, float z)
{
    return dip_member_set_z(renderer, __func__, edit_member(renderer, __func__, sprite), z);
}

dip_result dip_sprite_set_visible(dip_renderer *renderer, dip_sprite sprite, bool visible)
{
    return dip_member_set_visible(renderer, edit_member(renderer, __func__, sprite), visible);
}

dip_result dip_sprite_set_user(dip_renderer *renderer, dip_sprite sprite, uint64_t user)
{
    return dip_member_set_user(renderer, edit_member(renderer, __func__, sprite), user);
}

dip_result dip_sprite_set_position(dip_renderer *renderer, dip_sprite sprite, dip_point position)
{
    return member_move(renderer, __func__, edit_member(renderer, __func__, sprite), position);
}
