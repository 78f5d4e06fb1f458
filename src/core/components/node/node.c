/* The public functions that every kind of node shares. Those that sprites have too are in
 * ../member_edit.c. */
#include "core/components/node/node.h"

void dip_node_set_box(Node *node, Box box)
{
    node->box = box;
    member_measure(&node->member);
}

void dip_node_grow(dip_renderer *renderer, Node *node, Box box)
{
    if (box_holds(node->box, box))
        return;
    member_will_grow(renderer->scene, &node->member);
    dip_node_set_box(node, box);
}

Node *dip_node_add(dip_renderer *renderer, const char *caller, const NodeKind *kind,
                   const dip_node_desc *desc)
{
    static const dip_node_desc defaults;
    desc = desc ? desc : &defaults;
    Member member;
    if (!dip_check_editable(renderer, caller) || !CHECK_DESC(renderer, caller, "node", desc) ||
        !dip_member_read(renderer, caller, MEMBER_DESC(desc), kind->members, &member) ||
        (desc->clip && !dip_check_rect(renderer, caller, "clip", *desc->clip)))
        return NULL;
    void *content = dip_allocate(renderer, 1, kind->content_size);
    dip_node id = {0};
    Node *node = content ? dip_pool_add(renderer, &renderer->nodes->pool, &id.id) : NULL;
    if (!node) {
        dip_free(renderer, content);
        return NULL;
    }
    *node = (Node){.member = member,
                   .id = id,
                   .kind = kind,
                   .content = content,
                   .clip = desc->clip ? rect_from_public(*desc->clip) : NO_CLIP,
                   .margin = kind_margin(kind->members)};
    if (kind->init)
        kind->init(renderer, node);
    dip_member_attach(renderer, &node->member, !desc->hidden);
    return node;
}

void dip_node_remove(dip_renderer *renderer, Member *member)
{
    Node *node = (Node *)member;
    uint32_t slot = id_slot(node->id.id);
    dip_member_detach(renderer, member);
    node->kind->release(renderer, node->content);
    dip_free(renderer, node->content);
    dip_free(renderer, node->constants.items);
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
    dip_node_remove(renderer, &found->member);
    return DIP_OK;
}

bool dip_node_exists(const dip_renderer *renderer, dip_node node)
{
    return renderer && pool_has(&renderer->nodes->pool, node.id);
}

static Box children_bounds(const Group *group);

static bool take_in_child(void *context, const Member *member)
{
    Box *bounds = context;
    const Group *group = member_as_group(member);
    if (!member_is_shown(member) || (group && style_in(&group->style)->mask))
        return true;
    const Node *node = (const Node *)member;
    Box box = member->kind == MEMBERS_SPRITES ? sprite_box((const Sprite *)member)
              : group                         ? children_bounds(group)
                                              : node->box;
    if (box.left < box.right || box.top < box.bottom)
        *bounds = box_union(*bounds, box_translate(matrix_apply_box(member_matrix(member), box),
                                                   member->position.x, member->position.y));
    return true;
}

static Box children_bounds(const Group *group)
{
    const GroupStyle *style = style_in(&group->style);
    Box box = NO_BOX;
    dip_index_visit_all(&group->members, take_in_child, &box);
    if (style->clip_word)
        box =
            (Box){max_real(box.left, style->clip_box.left), max_real(box.top, style->clip_box.top),
                  min_real(box.right, style->clip_box.right),
                  min_real(box.bottom, style->clip_box.bottom)};
    return box.left <= box.right && box.top <= box.bottom ? box : (Box){0};
}

dip_result dip_node_get(dip_renderer *renderer, dip_node node, dip_node_info *info)
{
    const Node *found = dip_node_find(renderer, __func__, node, NULL);
    if (!found || !dip_check_pointer(renderer, __func__, "info", info))
        return dip_failure(renderer);
    bool clipped = !rect_equal(found->clip, NO_CLIP);
    *info = (dip_node_info){
        .layer = member_layer(renderer->scene, &found->member)->id,
        .material = {pool_id(&renderer->resources->materials, found->member.material)},
        .position = found->member.position,
        .scale = found->member.scale,
        .rotation_degrees = found->member.rotation_degrees,
        .tint = found->member.tint,
        .opacity = found->member.opacity,
        .z = found->member.z,
        .visible = member_is_shown(&found->member),
        .clipped = clipped,
        .clip = clipped ? rect_to_public(found->clip) : (dip_rect){0},
        .user = found->member.user,
        .bounds = box_to_public(
            found->member.kind == MEMBERS_GROUPS ? children_bounds(found->content) : found->box),
        .parent = member_parent_id(renderer->scene, &found->member),
    };
    return DIP_OK;
}

static Member *edit_member(dip_renderer *renderer, const char *caller, dip_node id)
{
    return (Member *)dip_node_edit(renderer, caller, id, NULL);
}

dip_result dip_node_set_layer(dip_renderer *renderer, dip_node node, dip_layer layer)
{
    Member *member = edit_member(renderer, __func__, node);
    bool moves = member && member_has_parent(member);
    if (moves)
        member_will_move(renderer, member);
    dip_result result = dip_member_set_layer(renderer, __func__, member, layer);
    if (moves)
        member_has_moved(renderer, member);
    return result;
}

dip_result dip_node_set_material(dip_renderer *renderer, dip_node node, dip_material material)
{
    return dip_member_set_material(renderer, __func__, edit_member(renderer, __func__, node),
                                   material);
}

dip_result dip_node_set_scale(dip_renderer *renderer, dip_node node, dip_vec2 scale)
{
    Member *member = edit_member(renderer, __func__, node);
    bool moves = member && (member->scale.x != scale.x || member->scale.y != scale.y);
    if (moves)
        member_will_move(renderer, member);
    dip_result result = dip_member_set_scale(renderer, __func__, member, scale);
    if (moves)
        member_has_moved(renderer, member);
    return result;
}

dip_result dip_node_set_rotation(dip_renderer *renderer, dip_node node, float degrees)
{
    Member *member = edit_member(renderer, __func__, node);
    bool moves = member && member->rotation_degrees != degrees;
    if (moves)
        member_will_move(renderer, member);
    dip_result result = dip_member_set_rotation(renderer, __func__, member, degrees);
    if (moves)
        member_has_moved(renderer, member);
    return result;
}

dip_result dip_node_set_tint(dip_renderer *renderer, dip_node node, dip_color tint)
{
    return dip_member_set_tint(renderer, edit_member(renderer, __func__, node), tint);
}

dip_result dip_node_set_opacity(dip_renderer *renderer, dip_node node, float opacity)
{
    return dip_member_set_opacity(renderer, __func__, edit_member(renderer, __func__, node),
                                  opacity);
}

dip_result dip_node_set_z(dip_renderer *renderer, dip_node node, float z)
{
    return dip_member_set_z(renderer, __func__, edit_member(renderer, __func__, node), z);
}

dip_result dip_node_set_visible(dip_renderer *renderer, dip_node node, bool visible)
{
    return dip_member_set_visible(renderer, edit_member(renderer, __func__, node), visible);
}

dip_result dip_node_set_user(dip_renderer *renderer, dip_node node, uint64_t user)
{
    return dip_member_set_user(renderer, edit_member(renderer, __func__, node), user);
}

dip_result dip_node_set_position(dip_renderer *renderer, dip_node node, dip_point position)
{
    Member *member = edit_member(renderer, __func__, node);
    bool moves = member && !point_equal(member->position, position);
    if (moves)
        member_will_move(renderer, member);
    dip_result result = member_move(renderer, __func__, member, position);
    if (result == DIP_OK && ((Node *)member)->kind->extent && member->state != MEMBER_STATIC)
        member_measure(member);
    if (moves)
        member_has_moved(renderer, member);
    return result;
}

dip_result dip_node_set_clip(dip_renderer *renderer, dip_node node, const dip_rect *clip)
{
    Node *found = dip_node_edit(renderer, __func__, node, NULL);
    if (!found || (clip && !dip_check_rect(renderer, __func__, "clip", *clip)))
        return dip_failure(renderer);
    Rect wanted = clip ? rect_from_public(*clip) : NO_CLIP;
    if (!rect_equal(found->clip, wanted))
        member_will_change(renderer, &found->member);
    found->clip = wanted;
    if (clip)
        member_note_held(renderer->scene, &found->member, HOLDS_VIEW_CLIP);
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
        member_will_change(renderer, &found->member);
        found->constants.count = 0;
        dip_constants_store(renderer, &found->constants, constants_in(&given), &(ConstantRange){0});
    }
    return DIP_OK;
}
