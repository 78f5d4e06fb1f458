/* The public functions of sprites. Each checks all that it is given, then calls set_ functions,
 * which cannot fail. */
#include "core/components/sprite/sprite_edit.h"

static void set_texture(dip_renderer *renderer, Sprite *sprite, Texture *texture)
{
    if (sprite->texture == texture->state.slot)
        return;
    will_change(renderer->scene, sprite);
    dip_texture_release(renderer, texture_in_slot(renderer->resources, sprite->texture));
    sprite->texture = texture->state.slot;
    texture->users++;
}

void dip_sprite_show(dip_renderer *renderer, Sprite *sprite, const AtlasFrame *frame)
{
    will_change(renderer->scene, sprite);
    set_texture(renderer, sprite, frame->texture);
    sprite->frame_width = (uint16_t)rect_size(frame->rect).width;
    sprite->frame_height = (uint16_t)rect_size(frame->rect).height;
    if (!(sprite->traits & SPRITE_HAS_OWN_PIVOT))
        sprite->pivot = frame->pivot;
    update_extent(sprite);
}

static void set_visible(dip_renderer *renderer, Sprite *sprite, bool visible)
{
    SpatialIndex *members = members_of(renderer->scene, sprite);
    if (!visible)
        dip_index_remove(members, &sprite->member, &renderer->scene->damage);
    else if (sprite->member.state == MEMBER_ABSENT)
        dip_index_add(renderer, members, &sprite->member);
}

static bool check_desc(dip_renderer *renderer, const char *caller, const dip_sprite_desc *desc)
{
    return CHECK_DESC(renderer, caller, "desc", desc) &&
           dip_check_position(renderer, caller, "position", desc->position) &&
           dip_check_factors(renderer, caller, "pivot", desc->pivot) &&
           (!desc->scale || dip_check_factors(renderer, caller, "scale", *desc->scale)) &&
           dip_check_finite(renderer, caller, "rotation", desc->rotation_degrees) &&
           dip_check_enum(renderer, caller, "flip", desc->flip, DIP_FLIP_XY) &&
           (!desc->opacity || dip_check_finite(renderer, caller, "opacity", *desc->opacity)) &&
           dip_check_finite(renderer, caller, "z", desc->z);
}

dip_sprite dip_sprite_create(dip_renderer *renderer, const dip_sprite_desc *desc)
{
    dip_sprite id = {0};
    if (!dip_check_editable(renderer, __func__) || !check_desc(renderer, __func__, desc))
        return id;
    AtlasFrame frame;
    dip_atlas_frame in_atlas = desc->atlas_frame;
    if (!dip_frame_resolve(renderer, __func__, desc->texture, desc->frame, in_atlas, &frame) ||
        (in_atlas.atlas.id && !reserve_animation(renderer)))
        return id;
    const Layer *layer = find_layer_or_default(renderer, __func__, desc->layer);
    Material *material =
        layer ? find_material_or_default(renderer, __func__, desc->material) : NULL;
    Sprite *sprite = material ? dip_pool_add(renderer, &renderer->sprites->pool, &id.id) : NULL;
    if (!sprite)
        return id;

    Scene *scene = renderer->scene;
    *sprite = (Sprite){
        .member = {.position = desc->position, .layer = (uint16_t)id_slot(layer->id.id)},
        .serial = ++scene->last_serial,
        .z = desc->z,
        .texture = frame.texture->state.slot,
        .material = (uint16_t)material->slot,
        .flip = (uint8_t)desc->flip,
        .traits =
            desc->own_pivot || desc->pivot.x != 0 || desc->pivot.y != 0 ? SPRITE_HAS_OWN_PIVOT : 0,
        .tint = color_or_white(desc->tint),
        .opacity = desc->opacity ? clamp_opacity(*desc->opacity) : 1,
        .pivot = desc->pivot,
        .scale = desc->scale ? *desc->scale : (dip_vec2){1, 1},
        .direction = {1, 0},
        .user = desc->user,
    };
    frame.texture->users++;
    material->users++;
    Atlas *atlas = in_atlas.atlas.id ? atlas_of(renderer, in_atlas.atlas) : NULL;
    if (atlas)
        dip_sprite_show_atlas_frame(renderer, sprite, atlas, &atlas->frames[in_atlas.index]);
    else
        set_frame(scene, sprite, frame.rect);
    set_rotation(scene, sprite, desc->rotation_degrees);
    set_visible(renderer, sprite, !desc->hidden);
    return id;
}

void dip_sprite_remove(dip_renderer *renderer, uint32_t slot)
{
    Pool *pool = &renderer->sprites->pool;
    Sprite *sprite = pool_at(pool, slot);
    set_visible(renderer, sprite, false);
    dip_sprite_leave_atlas(renderer, sprite);
    dip_texture_release(renderer, texture_in_slot(renderer->resources, sprite->texture));
    dip_material_release(renderer, material_in_slot(renderer->resources, sprite->material));
    dip_pool_retire(pool, slot);
    dip_pool_recycle(pool, slot);
}

dip_result dip_sprite_destroy(dip_renderer *renderer, dip_sprite sprite)
{
    if (!dip_check_open(renderer, __func__) || !find_sprite(renderer, __func__, sprite))
        return dip_failure(renderer);
    dip_sprite_remove(renderer, id_slot(sprite.id));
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
        .texture = {pool_id(&renderer->resources->textures, found->texture)},
        .frame = rect_to_public(sprite_frame(found)),
        .layer = scene_layer(renderer->scene, found->member.layer)->id,
        .material = {pool_id(&renderer->resources->materials, found->material)},
        .position = found->member.position,
        .pivot = found->pivot,
        .scale = found->scale,
        .rotation_degrees = found->rotation_degrees,
        .flip = found->flip,
        .tint = found->tint,
        .opacity = found->opacity,
        .z = found->z,
        .visible = found->member.state != MEMBER_ABSENT,
        .user = found->user,
    };
    const SpriteAnimation *playing = sprite_animation(renderer->sprites, found);
    if (playing) {
        info->texture.id = 0;
        info->frame.x = info->frame.y = 0;
        info->atlas_frame = (dip_atlas_frame){{pool_id(renderer->atlases, playing->atlas->slot)},
                                              (int32_t)(playing->frame - playing->atlas->frames)};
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
    if (found->traits & SPRITE_SHOWS_ATLAS) {
        will_change(renderer->scene, found);
        dip_sprite_leave_atlas(renderer, found);
    }
    set_texture(renderer, found, wanted);
    set_frame(renderer->scene, found, resolved);
    return DIP_OK;
}

dip_result dip_sprite_set_frame(dip_renderer *renderer, dip_sprite sprite, dip_rect frame)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    Rect resolved;
    if (!found || !resolve_frame(renderer, __func__, found, frame, &resolved))
        return dip_failure(renderer);
    set_frame(renderer->scene, found, resolved);
    return DIP_OK;
}

dip_result dip_sprite_set_layer(dip_renderer *renderer, dip_sprite sprite, dip_layer layer)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    const Layer *wanted = found ? find_layer_or_default(renderer, __func__, layer) : NULL;
    if (!wanted)
        return dip_failure(renderer);
    if (found->member.layer != id_slot(wanted->id.id)) {
        bool visible = found->member.state != MEMBER_ABSENT;
        set_visible(renderer, found, false);
        found->member.layer = (uint16_t)id_slot(wanted->id.id);
        set_visible(renderer, found, visible);
    }
    return DIP_OK;
}

dip_result dip_sprite_set_material(dip_renderer *renderer, dip_sprite sprite, dip_material material)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    Material *wanted = found ? find_material_or_default(renderer, __func__, material) : NULL;
    if (!wanted)
        return dip_failure(renderer);
    if (found->material != wanted->slot) {
        will_change(renderer->scene, found);
        dip_material_release(renderer, material_in_slot(renderer->resources, found->material));
        found->material = (uint16_t)wanted->slot;
        wanted->users++;
    }
    return DIP_OK;
}

dip_result dip_sprite_set_position(dip_renderer *renderer, dip_sprite sprite, dip_point position)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    if (!found || !dip_check_position(renderer, __func__, "position", position))
        return dip_failure(renderer);
    set_position(renderer->scene, found, position);
    return DIP_OK;
}

dip_result dip_sprite_set_pivot(dip_renderer *renderer, dip_sprite sprite, dip_vec2 pivot)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    if (!found || !dip_check_factors(renderer, __func__, "pivot", pivot))
        return dip_failure(renderer);
    found->traits |= SPRITE_HAS_OWN_PIVOT;
    set_factors(renderer->scene, found, &found->pivot, pivot);
    return DIP_OK;
}

dip_result dip_sprite_set_scale(dip_renderer *renderer, dip_sprite sprite, dip_vec2 scale)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    if (!found || !dip_check_factors(renderer, __func__, "scale", scale))
        return dip_failure(renderer);
    set_factors(renderer->scene, found, &found->scale, scale);
    return DIP_OK;
}

dip_result dip_sprite_set_rotation(dip_renderer *renderer, dip_sprite sprite, float degrees)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    if (!found || !dip_check_finite(renderer, __func__, "rotation", degrees))
        return dip_failure(renderer);
    set_rotation(renderer->scene, found, degrees);
    return DIP_OK;
}

dip_result dip_sprite_set_flip(dip_renderer *renderer, dip_sprite sprite, dip_flip flip)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    if (!found || !dip_check_enum(renderer, __func__, "flip", flip, DIP_FLIP_XY))
        return dip_failure(renderer);
    if (found->flip != flip)
        will_change(renderer->scene, found);
    found->flip = (uint8_t)flip;
    return DIP_OK;
}

dip_result dip_sprite_set_tint(dip_renderer *renderer, dip_sprite sprite, dip_color tint)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    if (!found)
        return dip_failure(renderer);
    set_tint(renderer->scene, found, tint);
    return DIP_OK;
}

dip_result dip_sprite_set_opacity(dip_renderer *renderer, dip_sprite sprite, float opacity)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    if (!found || !dip_check_finite(renderer, __func__, "opacity", opacity))
        return dip_failure(renderer);
    set_number(renderer->scene, found, &found->opacity, clamp_opacity(opacity));
    return DIP_OK;
}

dip_result dip_sprite_set_z(dip_renderer *renderer, dip_sprite sprite, float z)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    if (!found || !dip_check_finite(renderer, __func__, "z", z))
        return dip_failure(renderer);
    set_number(renderer->scene, found, &found->z, z);
    return DIP_OK;
}

dip_result dip_sprite_set_visible(dip_renderer *renderer, dip_sprite sprite, bool visible)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    if (!found)
        return dip_failure(renderer);
    set_visible(renderer, found, visible);
    return DIP_OK;
}

dip_result dip_sprite_set_user(dip_renderer *renderer, dip_sprite sprite, uint64_t user)
{
    Sprite *found = edit_sprite(renderer, __func__, sprite);
    if (!found)
        return dip_failure(renderer);
    found->user = user;
    return DIP_OK;
}
