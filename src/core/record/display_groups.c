/* Measures and writes the groups of a display list. */
#include "core/base/hash.h"
#include "core/record/compose/composing.h"
#include "core/record/display_list.h"

static bool is_mask(const DisplayList *list, const DrawOp *op)
{
    return op->opens && display_group_style(list, draw_op_group(list, op))->mask;
}

static uint64_t hash_content(const DisplayList *list, const DisplayGroup *group)
{
    uint64_t hash = 0;
    for (const DrawOp *op = &list->ops.items[group->op + 1]; op < list->ops.items + group->end;
         op++) {
        hash = hash_join(hash_word(hash, op->within - (uint64_t)(group - list->groups.items)),
                         dip_draw_op_hash(list, op));
        if (op->image.vertex_count > 0)
            hash = hash_bytes(hash, &list->vertices.items[op->first_vertex],
                              op->image.vertex_count * sizeof(dip_vertex));
    }
    return hash;
}

void dip_display_group_close(DisplayList *list, uint32_t number)
{
    DisplayGroup *group = &list->groups.items[number - 1];
    const GroupStyle *style = display_group_style(list, group);
    Box children = NO_BOX;
    group->end = (uint32_t)list->ops.count;
    group->margin = ANTIALIASING_MARGIN;
    for (size_t i = group->op + 1; i < group->end; i = display_list_next(list, i)) {
        const DrawOp *op = &list->ops.items[i];
        const DisplayGroup *inner = draw_op_group(list, op);
        group->has_mask |= is_mask(list, op);
        group->has_view_clip |= !rect_equal(display_list_style(list, op->style).clip, NO_CLIP);
        if (!is_mask(list, op))
            children = box_union(children, draw_op_bounds(op));
        if (!inner)
            continue;
        const GroupStyle *inner_style = display_group_style(list, inner);
        group->margin = max_int(group->margin, group_margin(inner_style, inner->margin));
        group->has_view_clip |= inner->has_view_clip;
        group->holds_backdrop |= inner->holds_backdrop || inner_style->backdrop_sigma > 0;
    }
    group->content = dip_group_content(style, children);
    list->ops.items[group->op].state.box = dip_group_box(style, group->content);
    list->has_backdrop |= style->backdrop_sigma > 0;
    if (style->is_isolated || group->has_mask)
        group->hash = hash_content(list, group);
}

GroupForm dip_display_group_form(const DisplayList *list, const DisplayGroup *group)
{
    const GroupStyle *style = display_group_style(list, group);
    bool is_composed = style->is_isolated || group->has_mask;
    return (GroupForm){style, group->content, group->margin, is_composed,
                       is_composed && (style->reads_anywhere || group->holds_backdrop)};
}

bool dip_display_group_enter(const DisplayList *list, const DrawOp *op, const LayerView *outer,
                             LayerView *inner)
{
    if (draw_op_group(list, op)->end == 0 ||
        !dip_view_enter(outer, op->state.matrix, op->state.position, false, inner))
        return false;
    inner->clip = dip_draw_op_clip(list, op, outer);
    return !rect_is_empty(inner->clip);
}

typedef struct OpsInGroup {
    const DisplayList *list;
    const DisplayGroup *group;
    OpContext ops;
} OpsInGroup;

static bool has_wanted_tags(const DisplayList *list, const DrawOp *op, OpContext context)
{
    const Material *own = display_list_style(list, op->style).material;
    return material_is_selected(own ? own : context.material, context.predicate);
}

static bool is_selected(const DisplayList *list, const DrawOp *op, OpContext context)
{
    if (context.only)
        return op == context.only ||
               (op->opens && op < context.only &&
                context.only < list->ops.items + draw_op_group(list, op)->end);
    return op->opens || has_wanted_tags(list, op, context);
}

static void write_ops(Writer *writer, const LayerView *view, const OpsInGroup *inside, bool masks)
{
    const DisplayList *list = inside->list;
    Area area;
    if (!dip_layer_view_area(view, writer->wanted, writer->region, &area))
        return;
    area = area_grown(area, inside->group->margin);
    for (size_t i = inside->group->op + 1; i < inside->group->end && !writer->failed;
         i = display_list_next(list, i)) {
        const DrawOp *op = &list->ops.items[i];
        if (is_mask(list, op) == masks && area_touches(&area, draw_op_bounds(op)) &&
            is_selected(list, op, inside->ops))
            dip_draw_op_write(writer, view, list, op, inside->ops);
    }
}

/* A mask is the same whatever a draw selects or overrides. A pick leaves it out. */
static void write_children(Writer *writer, const LayerView *view, void *context)
{
    OpsInGroup inside = *(const OpsInGroup *)context;
    write_ops(writer, view, &inside, false);
    if (!inside.group->has_mask || writer->purpose == PURPOSE_PICK)
        return;
    const WriterDraw outer = writer_draw(writer);
    dip_writer_close(writer);
    writer_set_draw(writer, (WriterDraw){0});
    inside.ops.predicate = NULL;
    write_ops(writer, view, &inside, true);
    dip_writer_close(writer);
    writer_set_draw(writer, outer);
}

void dip_display_group_write(Writer *writer, const LayerView *layer_view, const DisplayList *list,
                             const DrawOp *op, OpContext context, Rect clip)
{
    const DisplayGroup *group = draw_op_group(list, op);
    LayerView view;
    if (!dip_display_group_enter(list, op, layer_view, &view))
        return;
    view.clip = rect_intersect(view.clip, clip);
    OpsInGroup inside = {list, group, context};
    dip_write_group(writer, &view,
                    &(GroupDraw){dip_display_group_form(list, group), write_children, &inside,
                                 context.owner ? hash_word(context.owner, op->opens) : 0,
                                 hash_word(group->hash, context.material->serial),
                                 group->has_view_clip, !has_wanted_tags(list, op, context)});
}
