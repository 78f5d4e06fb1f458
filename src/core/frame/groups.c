/* Registers and draws what is inside groups and composed layers. */
#include "core/frame/groups.h"

#include "core/base/hash.h"
#include "core/damage/resource_users.h"
#include "core/frame/pipeline.h"

RenderList *dip_list_inner(Writer *writer, RenderList *list)
{
    if (!list->inner && !writer->failed)
        list->inner = dip_allocate(writer->renderer, 1, sizeof *list->inner);
    writer->failed = writer->failed || !list->inner;
    if (writer->failed)
        return NULL;
    list->inner->root = list->root;
    list->inner->is_picking = list->is_picking;
    return list->inner;
}

typedef struct ChildSearch {
    Registration registration;
    const Writer *writer;
    bool masks;
} ChildSearch;

static bool register_child(void *context, const Member *member)
{
    ChildSearch *search = context;
    Registration *registration = &search->registration;
    const RenderList *root = registration->list->root;
    const Group *group = member_as_group(member);
    if ((group && style_in(&group->style)->mask) != search->masks ||
        (search->writer->purpose == PURPOSE_BACKDROPS && !(group && group_shows_backdrop(group))))
        return true;
    registration->type = root->type_of_kind[member->kind];
    return list_type(root, registration->type)->register_member(registration, member);
}

bool dip_list_register_children(Writer *writer, RenderList *list, const Group *group,
                                const LayerView *view, bool masks)
{
    dip_list_start(list, view);
    list->holds_children = true;
    ChildSearch search = {
        {.base.renderer = writer->renderer, .list = list, .entries = &list->entries},
        writer,
        masks};
    Area *area = &search.registration.area;
    if (!dip_layer_view_area(view, writer->wanted, writer->region, area))
        return true;
    area->visits = &writer->renderer->visits;
    *area = area_grown(*area, group->margin);
    dip_index_query(&group->members, area, register_child, &search);
    writer->failed |= search.registration.failed;
    return !writer->failed;
}

typedef struct Nested {
    RenderList *outer;
    const Group *group;
    const LayerView *copies; /* For a layer: its first view in the pass. */
} Nested;

static void draw_inner_list(Writer *writer, RenderList *list, const Draw *draw)
{
    list->is_searching = writer_prunes_by_resources(writer);
    writer->failed = writer->failed || !dip_list_select(writer->renderer, list, draw);
    size_t batches = dip_list_dispatch(list, list->survivors.items,
                                       writer->failed ? 0 : list->survivors.count, writer, NULL);
    if (writer->purpose != PURPOSE_RENDER)
        return;
    dip_stats *stats = &writer->renderer->stats;
    stats->entries_registered += list_size(list);
    stats->entries_pruned += list->pruned;
    stats->entries_culled += list->culled;
    stats->batches += batches;
}

/* A mask is the same whatever a draw selects or overrides. */
static void write_masks(Writer *writer, RenderList *list, const Group *group, const LayerView *view)
{
    static const Draw everything;
    if (!dip_list_register_children(writer, list, group, view, true))
        return;
    const WriterDraw outer = writer_draw(writer);
    dip_writer_close(writer);
    writer_set_draw(writer, (WriterDraw){.draw = &everything});
    draw_inner_list(writer, list, &everything);
    dip_writer_close(writer);
    writer_set_draw(writer, outer);
}

static void write_children(Writer *writer, const LayerView *view, void *context)
{
    const Nested *nested = context;
    RenderList *list = dip_list_inner(writer, nested->outer);
    if (!list || !dip_list_register_children(writer, list, nested->group, view, false))
        return;
    draw_inner_list(writer, list, writer->draw);
    if (nested->group->mask_count > 0)
        write_masks(writer, list, nested->group, view);
}

static void write_layer(Writer *writer, const LayerView *view, void *context)
{
    const Nested *nested = context;
    RenderList *list = dip_list_inner(writer, nested->outer);
    size_t count = nested->copies->more_copies + 1U;
    LayerView *copies =
        list ? dip_arena_allocate(writer->renderer, &nested->outer->arena, count, sizeof *copies)
             : NULL;
    for (size_t i = 0; copies && i < count; i++) {
        copies[i] = dip_layer_view_shifted(view, nested->copies[i].shift);
        copies[i].style = 0;
        copies[i].is_later_copy = i > 0;
    }
    Selection selection = nested->outer->selection;
    selection.pixels = writer->wanted;
    selection.region = writer->region;
    writer->failed =
        !copies || !dip_list_register(writer->renderer, list, copies, count, selection);
    if (!writer->failed)
        draw_inner_list(writer, list, writer->draw);
    dip_writer_close(writer);
}

GroupForm dip_unloosen(const Plan *plan, const LayerView *layer_view, LayerView *view)
{
    *view =
        dip_layer_view_shifted(layer_view, (dip_point){-layer_view->shift.x, -layer_view->shift.y});
    view->clip = layer_view->outer_clip;
    view->viewport = layer_view->outer_viewport;
    return whole_view_form(style_at(&plan->display_list.group_styles, layer_view->style - 1),
                           layer_view->reads_anywhere);
}

static void draw_layer(const Batch *batch, const LayerView *layer_view)
{
    Writer *writer = batch->writer;
    const Plan *plan = writer->renderer->pipeline->next;
    const Pass *pass = plan_pass(plan, layer_view->pass);
    bool leads = layer_view->leading_draw &&
                 writer->draw == &pass_command(plan, pass, layer_view->leading_draw - 1)->draw;
    LayerView view;
    GroupForm form = dip_unloosen(plan, layer_view, &view);
    dip_write_group(writer, &view,
                    &(GroupDraw){form, write_layer, &(Nested){batch->list, NULL, layer_view},
                                 .spares_backdrop = !leads});
}

static void draw_group(const Batch *batch, const Member *member, const LayerView *outer)
{
    Writer *writer = batch->writer;
    const Group *group = member_as_group(member);
    const Material *material = material_in_slot(writer->renderer->resources, member->material);
    LayerView view;
    if (dip_group_enter(group, outer, &view))
        dip_write_group(writer, &view,
                        &(GroupDraw){group_form(group), write_children,
                                     &(Nested){batch->list, group, NULL},
                                     hash_word(0, member->serial), group->version,
                                     group->holds & HOLDS_VIEW_CLIP,
                                     !material_is_selected(material, &writer->draw->predicate)});
}

void dip_groups_draw(dip_batch *base, void *user)
{
    (void)user;
    const Batch *batch = (const Batch *)base;
    for (size_t i = 0; i < base->count; i++) {
        const Member *member = batch->entries[i]->data;
        const LayerView *outer = &batch->layer_views[batch->entries[i]->layer_view];
        if (member)
            draw_group(batch, member, outer);
        else
            draw_layer(batch, outer);
    }
}
