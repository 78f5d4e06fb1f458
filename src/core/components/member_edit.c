/* Creates, sets and removes the state that sprites and nodes share. */
#include "core/components/member_edit.h"
#include "core/components/node/node.h"

#define SERIAL_BITS ((UINT64_C(1) << 48) - 1)

/* A darkness depends on lights outside any group, which the group's kept picture would not follow.
 */
bool dip_check_groupable(dip_renderer *renderer, const char *caller, MemberKind kind)
{
    if (kind == MEMBERS_DARKNESSES)
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: a darkness cannot lie in a group", caller);
    return kind != MEMBERS_DARKNESSES;
}

bool dip_check_nesting(dip_renderer *renderer, const char *caller, const Group *parent,
                       int32_t levels)
{
    for (; parent; parent = member_parent(renderer->scene, &parent->node->member))
        levels++;
    return dip_check_count(renderer, caller, "groups inside one another", (uint64_t)levels,
                           DIP_MAX_GROUP_DEPTH);
}

static bool find_container(dip_renderer *renderer, const char *caller, MemberDesc desc,
                           MemberKind kind, uint32_t *container)
{
    const Layer *layer = find_layer_or_default(renderer, caller, desc.layer);
    if (!layer || !desc.parent.id) {
        *container = layer ? id_slot(layer->id.id) : 0;
        return layer != NULL;
    }
    const Node *parent = dip_node_find(renderer, caller, desc.parent, dip_group_kind());
    if (!parent || !dip_check_nesting(renderer, caller, parent->content, kind == MEMBERS_GROUPS))
        return false;
    *container = group_container(parent->content);
    if (!desc.layer.id || layer == member_layer(renderer->scene, &parent->member))
        return true;
    dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: the parent is on another layer; leave `layer` zero",
             caller);
    return false;
}

bool dip_member_read(dip_renderer *renderer, const char *caller, MemberDesc desc, MemberKind kind,
                     Member *member)
{
    if (!dip_check_position(renderer, caller, "position", desc.position) ||
        (desc.scale && !dip_check_factors(renderer, caller, "scale", *desc.scale)) ||
        !dip_check_finite(renderer, caller, "rotation", desc.rotation_degrees) ||
        (desc.opacity && !dip_check_finite(renderer, caller, "opacity", *desc.opacity)) ||
        !dip_check_finite(renderer, caller, "z", desc.z))
        return false;
    uint32_t container = 0;
    const Material *material = find_container(renderer, caller, desc, kind, &container)
                                   ? find_material_or_default(renderer, caller, desc.material)
                                   : NULL;
    if (!material)
        return false;
    *member = (Member){.position = desc.position,
                       .container = container,
                       .kind = kind & 15,
                       .material = (uint16_t)material->slot,
                       .padding = kind == MEMBERS_SPRITES ? material->padding : 0,
                       .z = desc.z,
                       .tint = color_or_white(desc.tint),
                       .opacity = desc.opacity ? clamp_opacity(*desc.opacity) : 1,
                       .rotation_degrees = desc.rotation_degrees,
                       .user = desc.user,
                       .direction = short_direction(desc.rotation_degrees),
                       .scale = desc.scale ? *desc.scale : (dip_vec2){1, 1}};
    return true;
}

/* A mask that comes or goes changes all of its parent. */
static void count_mask(const dip_renderer *renderer, const Member *member, int32_t change)
{
    const Group *group = member_as_group(member);
    Group *parent = member_parent(renderer->scene, member);
    if (!group || !parent || !style_in(&group->style)->mask)
        return;
    member_will_change(renderer, &parent->node->member);
    parent->mask_count += (uint32_t)change;
}

/* Returns what a member brings to Group.holds. */
static uint32_t held_bits(const Member *member)
{
    if (member->kind == MEMBERS_SPRITES)
        return 0;
    const Group *group = member_as_group(member);
    uint32_t bits = group ? group->holds | (group_shows_backdrop(group) ? HOLDS_BACKDROP : 0U) : 0;
    if (member_has_parent(member))
        bits |=
            1U << member->kind | (rect_equal(member_clip(member), NO_CLIP) ? 0U : HOLDS_VIEW_CLIP);
    return bits;
}

void dip_member_put_on(const dip_renderer *renderer, Member *member, bool visible)
{
    SpatialIndex *index = member_index(renderer->scene, member);
    member_note_held(renderer->scene, member, held_bits(member));
    if (!visible) {
        dip_index_hide(index, member);
        return;
    }
    count_mask(renderer, member, 1);
    dip_index_show(index, member);
    member_touch_parent(renderer->scene, member);
}

void dip_member_take_off(const dip_renderer *renderer, Member *member)
{
    member_will_reorder(renderer, member);
    if (member_is_shown(member))
        count_mask(renderer, member, -1);
    dip_index_remove(member_index(renderer->scene, member), member);
}

void dip_member_move_to(const dip_renderer *renderer, Member *member, uint32_t container)
{
    if (member->container == container)
        return;
    bool visible = member_is_shown(member);
    const Layer *old = member_layer(renderer->scene, member);
    dip_member_take_off(renderer, member);
    member->container = container;
    dip_member_retime(renderer, member, old);
    dip_member_put_on(renderer, member, visible);
}

void dip_member_attach(dip_renderer *renderer, Member *member, bool visible)
{
    member->serial = ++renderer->scene->last_serial & SERIAL_BITS;
    material_in_slot(renderer->resources, member->material)->users++;
    member_measure(member);
    member_will_reorder(renderer, member);
    dip_member_put_on(renderer, member, visible);
}

void dip_member_detach(dip_renderer *renderer, Member *member)
{
    dip_member_take_off(renderer, member);
    dip_material_release(renderer, material_in_slot(renderer->resources, member->material));
}

dip_result dip_member_set_layer(dip_renderer *renderer, const char *caller, Member *member,
                                dip_layer layer)
{
    const Layer *wanted = member ? find_layer_or_default(renderer, caller, layer) : NULL;
    if (!wanted)
        return dip_failure(renderer);
    dip_member_move_to(renderer, member, id_slot(wanted->id.id));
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
    if (member->kind == MEMBERS_SPRITES && member->padding != wanted->padding) {
        member->padding = wanted->padding;
        member_measure(member);
    }
    return DIP_OK;
}

dip_result dip_member_set_visible(dip_renderer *renderer, Member *member, bool visible)
{
    if (!member)
        return dip_failure(renderer);
    if (member_is_shown(member) != visible) {
        dip_member_take_off(renderer, member);
        dip_member_put_on(renderer, member, visible);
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
