/* The public functions that every kind of node shares. */
#include "core/components/node/node.h"

void dip_node_will_change(dip_renderer *renderer, Node *node)
{
    member_will_change(node_members(renderer, node), &node->member, &renderer->scene->damage);
}

void dip_node_set_box(Node *node, Box box)
{
    node->box = box;
    member_set_extent(&node->member, node->kind->extent ? node->kind->extent(node)
                                                        : matrix_apply_box(node->matrix, box));
}

void dip_node_grow(dip_renderer *renderer, Node *node, Box box)
{
    if (box_holds(node->box, box))
        return;
    member_will_grow(node_members(renderer, node), &node->member);
    dip_node_set_box(node, box);
}

static void set_shape(Node *node, dip_vec2 scale, float degrees)
{
    node->scale = scale;
    node->rotation_degrees = degrees;
    node->matrix = matrix_scale_and_turn(scale, short_direction(degrees));
    dip_node_set_box(node, node->box);
}

static void set_visible(dip_renderer *renderer, Node *node, bool visible)
{
    if (!visible)
        dip_index_remove(node_members(renderer, node), &node->member, &renderer->scene->damage);
    else if (node->member.state == MEMBER_ABSENT)
        dip_index_add(renderer, node_members(renderer, node), &node->member);
}

static bool check_desc(dip_renderer *renderer, const char *caller, const dip_node_desc *desc)
{
    return dip_check_editable(renderer, caller) && CHECK_DESC(renderer, caller, "node", desc) &&
           dip_check_position(renderer, caller, "position", desc->position) &&
           (!desc->scale || dip_check_factors(renderer, caller, "scale", *desc->scale)) &&
           dip_check_finite(renderer, caller, "rotation", desc->rotation_degrees) &&
           (!desc->opacity || dip_check_finite(renderer, caller, "opacity", *desc->opacity)) &&
           dip_check_finite(renderer, caller, "z", desc->z) &&
           (!desc->clip || dip_check_rect(renderer, caller, "clip", *desc->clip));
}

Node *dip_node_add(dip_renderer *renderer, const char *caller, const NodeKind *kind,
                   const dip_node_desc *desc)
{
    static const dip_node_desc defaults;
    desc = desc ? desc : &defaults;
    if (!check_desc(renderer, caller, desc))
        return NULL;
    const Layer *layer = find_layer_or_default(renderer, caller, desc->layer);
    Material *material = layer ? find_material_or_default(renderer, caller, desc->material) : NULL;
    void *content = material ? dip_allocate(renderer, 1, kind->content_size) : NULL;
    dip_node id = {0};
    Node *node = content ? dip_pool_add(renderer, &renderer->nodes->pool, &id.id) : NULL;
    if (!node) {
        dip_free(renderer, content);
        return NULL;
    }
    *node = (Node){
        .member = {.position = desc->position,
                   .layer = (uint16_t)id_slot(layer->id.id),
                   .margin = kind->has_margin ? ANTIALIASING_MARGIN : 0},
        .id = id,
        .kind = kind,
        .content = content,
        .serial = ++renderer->scene->last_serial,
        .material = material,
        .tint = color_or_white(desc->tint),
        .opacity = desc->opacity ? clamp_opacity(*desc->opacity) : 1,
        .z = desc->z,
        .clip = desc->clip ? rect_from_public(*desc->clip) : NO_CLIP,
        .user = desc->user,
    };
    material->users++;
    set_shape(node, desc->scale ? *desc->scale : (dip_vec2){1, 1}, desc->rotation_degrees);
    set_visible(renderer, node, !desc->hidden);
    return node;
}

void dip_node_remove(dip_renderer *renderer, Node *node)
{
    uint32_t slot = id_slot(node->id.id);
    set_visible(renderer, node, false);
    node->kind->release(renderer, node->content);
    dip_free(renderer, node->content);
    dip_free(renderer, node->constants.items);
    dip_material_release(renderer, node->material);
    dip_pool_retire(&renderer->nodes->pool, slot);
    dip_pool_recycle(&renderer->nodes->pool, slot);
}

Node *dip_node_find(dip_renderer *renderer, const char *caller, dip_node id, const NodeKind *kind)
{
    Node *node = renderer ? pool_find(renderer, &renderer->nodes->pool, caller, id.id) : NULL;
    if (!node || !kind || node->kind == kind)
        return node;
    dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: the node is a %s, not a %s", caller,
             node->kind->noun, kind->noun);
    return NULL;
}

Node *dip_node_edit(dip_renderer *renderer, const char *caller, dip_node id, const NodeKind *kind)
{
    return dip_check_editable(renderer, caller) ? dip_node_find(renderer, caller, id, kind) : NULL;
}

dip_result dip_node_destroy(dip_renderer *renderer, dip_node node)
{
    Node *found =
        dip_check_open(renderer, __func__) ? dip_node_find(renderer, __func__, node, NULL) : NULL;
    if (!found)
        return dip_failure(renderer);
    dip_node_remove(renderer, found);
    return DIP_OK;
}

bool dip_node_exists(const dip_renderer *renderer, dip_node node)
{
    return renderer && pool_has(&renderer->nodes->pool, node.id);
}

dip_result dip_node_get(dip_renderer *renderer, dip_node node, dip_node_info *info)
{
    const Node *found = dip_node_find(renderer, __func__, node, NULL);
    if (!found || !dip_check_pointer(renderer, __func__, "info", info))
        return dip_failure(renderer);
    bool clipped = !rect_equal(found->clip, NO_CLIP);
    *info = (dip_node_info){
        .layer = scene_layer(renderer->scene, found->member.layer)->id,
        .material = {pool_id(&renderer->resources->materials, found->material->slot)},
        .position = found->member.position,
        .scale = found->scale,
        .rotation_degrees = found->rotation_degrees,
        .tint = found->tint,
        .opacity = found->opacity,
        .z = found->z,
        .visible = found->member.state != MEMBER_ABSENT,
        .clipped = clipped,
        .clip = clipped ? rect_to_public(found->clip) : (dip_rect){0},
        .user = found->user,
        .bounds = box_to_public(found->box),
    };
    return DIP_OK;
}

dip_result dip_node_set_layer(dip_renderer *renderer, dip_node node, dip_layer layer)
{
    Node *found = dip_node_edit(renderer, __func__, node, NULL);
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

dip_result dip_node_set_material(dip_renderer *renderer, dip_node node, dip_material material)
{
    Node *found = dip_node_edit(renderer, __func__, node, NULL);
    Material *wanted = found ? find_material_or_default(renderer, __func__, material) : NULL;
    if (!wanted)
        return dip_failure(renderer);
    if (found->material != wanted) {
        dip_node_will_change(renderer, found);
        dip_material_release(renderer, found->material);
        found->material = wanted;
        wanted->users++;
    }
    return DIP_OK;
}

dip_result dip_node_set_position(dip_renderer *renderer, dip_node node, dip_point position)
{
    Node *found = dip_node_edit(renderer, __func__, node, NULL);
    if (!found || !dip_check_position(renderer, __func__, "position", position))
        return dip_failure(renderer);
    if (!point_equal(found->member.position, position))
        dip_node_will_change(renderer, found);
    found->member.position = position;
    if (found->kind->extent)
        dip_node_set_box(found, found->box);
    return DIP_OK;
}

dip_result dip_node_set_scale(dip_renderer *renderer, dip_node node, dip_vec2 scale)
{
    Node *found = dip_node_edit(renderer, __func__, node, NULL);
    if (!found || !dip_check_factors(renderer, __func__, "scale", scale))
        return dip_failure(renderer);
    if (found->scale.x != scale.x || found->scale.y != scale.y) {
        dip_node_will_change(renderer, found);
        set_shape(found, scale, found->rotation_degrees);
    }
    return DIP_OK;
}

dip_result dip_node_set_rotation(dip_renderer *renderer, dip_node node, float degrees)
{
    Node *found = dip_node_edit(renderer, __func__, node, NULL);
    if (!found || !dip_check_finite(renderer, __func__, "rotation", degrees))
        return dip_failure(renderer);
    if (found->rotation_degrees != degrees) {
        dip_node_will_change(renderer, found);
        set_shape(found, found->scale, degrees);
    }
    return DIP_OK;
}

dip_result dip_node_set_tint(dip_renderer *renderer, dip_node node, dip_color tint)
{
    Node *found = dip_node_edit(renderer, __func__, node, NULL);
    if (!found)
        return dip_failure(renderer);
    if (!color_equal(found->tint, tint))
        dip_node_will_change(renderer, found);
    found->tint = tint;
    return DIP_OK;
}

dip_result dip_node_set_opacity(dip_renderer *renderer, dip_node node, float opacity)
{
    Node *found = dip_node_edit(renderer, __func__, node, NULL);
    if (!found || !dip_check_finite(renderer, __func__, "opacity", opacity))
        return dip_failure(renderer);
    if (found->opacity != clamp_opacity(opacity))
        dip_node_will_change(renderer, found);
    found->opacity = clamp_opacity(opacity);
    return DIP_OK;
}

dip_result dip_node_set_z(dip_renderer *renderer, dip_node node, float z)
{
    Node *found = dip_node_edit(renderer, __func__, node, NULL);
    if (!found || !dip_check_finite(renderer, __func__, "z", z))
        return dip_failure(renderer);
    if (found->z != z)
        dip_node_will_change(renderer, found);
    found->z = z;
    return DIP_OK;
}

dip_result dip_node_set_visible(dip_renderer *renderer, dip_node node, bool visible)
{
    Node *found = dip_node_edit(renderer, __func__, node, NULL);
    if (!found)
        return dip_failure(renderer);
    set_visible(renderer, found, visible);
    return DIP_OK;
}

dip_result dip_node_set_clip(dip_renderer *renderer, dip_node node, const dip_rect *clip)
{
    Node *found = dip_node_edit(renderer, __func__, node, NULL);
    if (!found || (clip && !dip_check_rect(renderer, __func__, "clip", *clip)))
        return dip_failure(renderer);
    Rect wanted = clip ? rect_from_public(*clip) : NO_CLIP;
    if (!rect_equal(found->clip, wanted))
        dip_node_will_change(renderer, found);
    found->clip = wanted;
    return DIP_OK;
}

dip_result dip_node_set_user(dip_renderer *renderer, dip_node node, uint64_t user)
{
    Node *found = dip_node_edit(renderer, __func__, node, NULL);
    if (!found)
        return dip_failure(renderer);
    found->user = user;
    return DIP_OK;
}

dip_result dip_node_set_constants(dip_renderer *renderer, dip_node node,
                                  const dip_constant *constants, size_t count)
{
    Node *found = dip_node_edit(renderer, __func__, node, NULL);
    ConstantList given;
    if (!found || !dip_constants_read(renderer, __func__, constants, count, &given) ||
        !ARRAY_RESERVE(renderer, found->constants, count))
        return dip_failure(renderer);
    if (!dip_constants_equal(node_constants(found), constants_in(&given))) {
        dip_node_will_change(renderer, found);
        found->constants.count = 0;
        dip_constants_store(renderer, &found->constants, constants_in(&given), &(ConstantRange){0});
    }
    return DIP_OK;
}
