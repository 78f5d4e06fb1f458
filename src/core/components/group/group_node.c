/* The public functions that create groups, and give them, layers and views their styles. */
#include "core/components/group/group_node.h"

#include "core/components/group/group_desc.h"
#include "core/components/node/node.h"
#include "core/components/particles/emitter.h"
#include "core/components/sprite/sprite.h"
#include "core/frame/groups.h"

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than DIP_MAX_GROUP_DEPTH. */
static void remove_child(dip_renderer *renderer, Member *member)
{
    if (member->kind == MEMBERS_SPRITES)
        dip_sprite_remove(renderer, member);
    else
        dip_node_remove(renderer, member);
}

/* The group is off its layer by now, so its children report no damage. */
static void release(dip_renderer *renderer, void *content)
{
    Group *group = content;
    dip_index_drain(&group->members, remove_child, renderer);
    dip_index_free(renderer, &group->members);
    dip_group_deactivate(group);
    dip_styles_release(renderer, &group->style);
    dip_free(renderer, group->style.items);
}

static void init(dip_renderer *renderer, Node *node)
{
    Group *group = renderer->scene->groups.items[id_slot(node->id.id)] = node->content;
    *group = (Group){.node = node, .content = NO_BOX};
}

/* A material may paint all of the upright rectangle of pixels around the box. However the camera is
 * turned, that lies within this square. */
static Box around_any_turn(Box box)
{
    double half_width = (box.right - box.left) / 2;
    double half_height = (box.bottom - box.top) / 2;
    return box_add(box, (Box){-half_height, -half_width, half_height, half_width});
}

static Box extent(const Node *node)
{
    Box box = box_is_everywhere(node->box) ? EVERYWHERE : matrix_apply_box(node->matrix, node->box);
    const Group *group = node->content;
    if (style_in(&group->style)->runs_material)
        box = around_any_turn(box);
    double side = max_real(max_real(-box.left, box.right), max_real(-box.top, box.bottom));
    return side >= EVERYWHERE.right / 2 ? EVERYWHERE : box;
}

static bool register_group(void *context, const Member *member)
{
    Entry entry = member_entry(member);
    entry.material = 0;
    entry.selects_inside = true;
    return list_add(context, entry);
}

const NodeKind *dip_group_kind(void)
{
    static const NodeKind kind = {.noun = "group",
                                  .members = MEMBERS_GROUPS,
                                  .content_size = sizeof(Group),
                                  .init = init,
                                  .release = release,
                                  .batch = dip_groups_draw,
                                  .will_move = dip_emitters_will_move,
                                  .has_moved = dip_emitters_have_moved,
                                  .extent = extent,
                                  .register_parts = register_group};
    return &kind;
}

static bool set_style(dip_renderer *renderer, Group *group, const GroupStyle *style)
{
    Member *member = &group->node->member;
    if (style->hash == style_in(&group->style)->hash)
        return true;
    if (!ARRAY_RESERVE(renderer, group->style, style->word_count))
        return false;
    bool visible = member_is_shown(member);
    bool was_edited = group->is_edited;
    dip_member_take_off(renderer, member);
    dip_style_replace(renderer, &group->style, style);
    dip_member_put_on(renderer, member, visible);
    dip_group_touch(renderer->scene, group);
    group->is_edited = was_edited; /* What the style does to the picture is in the picture's key. */
    return true;
}

dip_node dip_group_add(dip_renderer *renderer, const char *caller, const dip_node_desc *node,
                       const dip_group_desc *desc)
{
    const GroupStyle *style = dip_style_draft(renderer, caller, desc, ALLOWS_MASK | ALLOWS_Y_SORT);
    if (!style || !ARRAY_EXTEND(renderer, renderer->scene->groups,
                                renderer->nodes->pool.generations.count + 1))
        return (dip_node){0};
    Node *added = dip_node_add(renderer, caller, dip_group_kind(), node);
    if (added && !set_style(renderer, added->content, style)) {
        dip_node_remove(renderer, &added->member);
        added = NULL;
    }
    return added ? added->id : (dip_node){0};
}

dip_node dip_group_create(dip_renderer *renderer, const dip_node_desc *node,
                          const dip_group_desc *desc)
{
    return dip_group_add(renderer, __func__, node, desc);
}

dip_result dip_group_set(dip_renderer *renderer, dip_node group, const dip_group_desc *desc)
{
    const Node *found = dip_node_edit(renderer, __func__, group, dip_group_kind());
    const GroupStyle *style =
        found ? dip_style_draft(renderer, __func__, desc, ALLOWS_MASK | ALLOWS_Y_SORT) : NULL;
    return style && set_style(renderer, found->content, style) ? DIP_OK : dip_failure(renderer);
}

/* A frame compares the styles of its layer views with the last frame's, so this reports nothing. */
static dip_result compose(dip_renderer *renderer, const char *caller, Words *words,
                          const dip_group_desc *desc)
{
    const GroupStyle *style = words ? dip_style_draft(renderer, caller, desc, 0) : NULL;
    return style && dip_style_replace(renderer, words, style) ? DIP_OK : dip_failure(renderer);
}

dip_result dip_layer_compose(dip_renderer *renderer, dip_layer layer, const dip_group_desc *desc)
{
    Layer *found = edit_layer(renderer, __func__, layer);
    return compose(renderer, __func__, found ? &found->style : NULL, desc);
}

dip_result dip_view_compose(dip_renderer *renderer, dip_view view, const dip_group_desc *desc)
{
    View *found = edit_view(renderer, __func__, view);
    return compose(renderer, __func__, found ? &found->style : NULL, desc);
}
