/* Creates, sets and removes the state that sprites and nodes share. */
#include "core/components/member_edit.h"

bool dip_member_read(dip_renderer *renderer, const char *caller, MemberDesc desc, MemberKind kind,
                     Member *member)
{
    if (!dip_check_position(renderer, caller, "position", desc.position) ||
        (desc.scale && !dip_check_factors(renderer, caller, "scale", *desc.scale)) ||
        !dip_check_finite(renderer, caller, "rotation", desc.rotation_degrees) ||
        (desc.opacity && !dip_check_finite(renderer, caller, "opacity", *desc.opacity)) ||
        !dip_check_finite(renderer, caller, "z", desc.z))
        return false;
    const Layer *layer = find_layer_or_default(renderer, caller, desc.layer);
    const Material *material =
        layer ? find_material_or_default(renderer, caller, desc.material) : NULL;
    if (!material)
        return false;
    *member = (Member){.position = desc.position,
                       .layer = (uint16_t)id_slot(layer->id.id),
                       .kind = kind & 15,
                       .material = (uint16_t)material->slot,
                       .z = desc.z,
                       .tint = color_or_white(desc.tint),
                       .opacity = desc.opacity ? clamp_opacity(*desc.opacity) : 1,
                       .rotation_degrees = desc.rotation_degrees,
                       .user = desc.user,
                       .direction = short_direction(desc.rotation_degrees),
                       .scale = desc.scale ? *desc.scale : (dip_vec2){1, 1}};
    return true;
}

static void put_on_layer(const dip_renderer *renderer, Member *member, bool visible)
{
    SpatialIndex *index = member_index(renderer->scene, member);
    if (visible)
        dip_index_show(index, member);
    else
        dip_index_hide(index, member);
}

static void take_off_layer(const dip_renderer *renderer, Member *member)
{
    member_will_reorder(renderer, member);
    dip_index_remove(member_index(renderer->scene, member), member);
}

void dip_member_attach(dip_renderer *renderer, Member *member, bool visible)
{
    member->serial = ++renderer->scene->last_serial;
    material_in_slot(renderer->resources, member->material)->users++;
    member_measure(member);
    member_will_reorder(renderer, member);
    put_on_layer(renderer, member, visible);
}

void dip_member_detach(dip_renderer *renderer, Member *member)
{
    take_off_layer(renderer, member);
    dip_material_release(renderer, material_in_slot(renderer->resources, member->material));
}

dip_result dip_member_set_layer(dip_renderer *renderer, const char *caller, Member *member,
                                dip_layer layer)
{
    const Layer *wanted = member ? find_layer_or_default(renderer, caller, layer) : NULL;
    if (!wanted)
        return dip_failure(renderer);
    if (member->layer != id_slot(wanted->id.id)) {
        bool visible = member_is_shown(member);
        take_off_layer(renderer, member);
        member->layer = (uint16_t)id_slot(wanted->id.id);
        put_on_layer(renderer, member, visible);
    }
    return DIP_OK;
}

dip_result dip_member_set_material(dip_renderer *renderer, const char *caller, Member *member,
                                   dip_material material)
{
    Material *wanted = member ? find_material_or_default(renderer, caller, material) : NULL;
    if (!wanted)
        return dip_failure(renderer);
    if (member->material != wanted->slot) {
        member_will_reorder(renderer, member);
        dip_material_release(renderer, material_in_slot(renderer->resources, member->material));
        member->material = (uint16_t)wanted->slot;
        wanted->users++;
    }
    return DIP_OK;
}

dip_result dip_member_set_visible(dip_renderer *renderer, Member *member, bool visible)
{
    if (!member)
        return dip_failure(renderer);
    if (member_is_shown(member) != visible) {
        take_off_layer(renderer, member);
        put_on_layer(renderer, member, visible);
    }
    return DIP_OK;
}

dip_result dip_member_set_scale(dip_renderer *renderer, const char *caller, Member *member,
                                dip_vec2 scale)
{
    if (!member || !dip_check_factors(renderer, caller, "scale", scale))
        return dip_failure(renderer);
    member_set_factors(renderer, member, &member->scale, scale);
    return DIP_OK;
}

dip_result dip_member_set_rotation(dip_renderer *renderer, const char *caller, Member *member,
                                   float degrees)
{
    if (!member || !dip_check_finite(renderer, caller, "rotation", degrees))
        return dip_failure(renderer);
    member_set_rotation(renderer, member, degrees);
    return DIP_OK;
}

dip_result dip_member_set_opacity(dip_renderer *renderer, const char *caller, Member *member,
                                  float opacity)
{
    if (!member || !dip_check_finite(renderer, caller, "opacity", opacity))
        return dip_failure(renderer);
    member_set_opacity(renderer, member, opacity);
    return DIP_OK;
}

dip_result dip_member_set_z(dip_renderer *renderer, const char *caller, Member *member, float z)
{
    if (!member || !dip_check_finite(renderer, caller, "z", z))
        return dip_failure(renderer);
    member_set_z(renderer, member, z);
    return DIP_OK;
}

dip_result dip_member_set_tint(dip_renderer *renderer, Member *member, dip_color tint)
{
    if (!member)
        return dip_failure(renderer);
    member_set_tint(renderer, member, tint);
    return DIP_OK;
}

dip_result dip_member_set_user(dip_renderer *renderer, Member *member, uint64_t user)
{
    if (!member)
        return dip_failure(renderer);
    member->user = user;
    return DIP_OK;
}
