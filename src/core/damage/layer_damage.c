/* Walks the visible content of a layer, and damages its bounds. */
#include "core/damage/layer_damage.h"

#include "core/damage/member_damage.h"

enum {
    /* Past this many members, a cluster of them that spans no more than CLUSTER_SIDE pixels is
     * damaged as one, and the walk ends once nearly everything is dirty. */
    MANY_MEMBERS = 256,
    CLUSTER_SIDE = 2 * CELL_SIZE
};

typedef struct ContentWalk {
    DamageSink *sink;
    const Resources *resources;
    const Pass *pass;
    const LayerView *layer_view;
    int32_t margin; /* Of the members that are being walked. */
    Visits *visits;
    NodeFilter skips;
    const void *context;
    size_t count;
    bool is_covered; /* Nothing more could add to the damage. */
} ContentWalk;

static void damage_rect(void *context, Rect pixels)
{
    ContentWalk *walk = context;
    damage_pass(walk->sink, walk->pass, layer_view_output(walk->layer_view, pixels));
    walk->is_covered = walk->is_covered || rect_equal(pixels, walk->layer_view->clip) ||
                       !damage_region(walk->sink, walk->pass->render_target);
}

static bool damage_cluster(void *context, Box bounds)
{
    ContentWalk *walk = context;
    if (walk->is_covered || walk->count < MANY_MEMBERS)
        return walk->is_covered;
    Rect pixels = layer_view_reach(walk->layer_view, bounds, walk->margin);
    Rect output = layer_view_output(walk->layer_view, pixels);
    if (rect_is_empty(output) ||
        dip_region_covers(damage_region(walk->sink, walk->pass->render_target), output))
        return true;
    if (max_int(rect_size(pixels).width, rect_size(pixels).height) > CLUSTER_SIDE)
        return false;
    damage_rect(walk, pixels);
    return true;
}

static bool damage_member(void *context, const Member *member);

static void walk_index(ContentWalk *walk, const SpatialIndex *index, int32_t margin)
{
    Area area;
    if (walk->is_covered || index_is_empty(index) ||
        !dip_layer_view_area(walk->layer_view, walk->layer_view->clip, NULL, &area))
        return;
    area = area_grown(area, margin);
    area.visits = walk->visits;
    area.skips_cluster = damage_cluster;
    walk->margin = margin;
    dip_index_query(index, &area, damage_member, walk);
}

/* Each child would dirty a cell or more, so with as many children as cells a walk gains little. */
static bool is_dense(const Group *group, Rect pixels)
{
    const SpatialIndex *index = &group->members;
    return rect_area(pixels) <=
           (uint64_t)(index->still.member_count + index->dynamic_count) * CELL_SIZE * CELL_SIZE;
}

/* A composed group is one picture. A plain one is no more than its children. */
static void damage_group(ContentWalk *walk, const Group *group)
{
    LayerView view;
    GroupForm form = group_form(group);
    if (!dip_group_enter(group, walk->layer_view, &view))
        return;
    Rect pixels = dip_group_pixels(&view, &form);
    if (form.is_composed || style_is_unbounded(form.style) || is_dense(group, pixels)) {
        damage_rect(walk, pixels);
    } else if (dip_view_loosen(&view, &form)) {
        ContentWalk inside = *walk;
        inside.layer_view = &view;
        inside.skips = NULL;
        walk_index(&inside, &group->members, group->margin);
        walk->count = inside.count;
        walk->is_covered |= !damage_region(walk->sink, walk->pass->render_target);
    }
}

static bool damage_member(void *context, const Member *member)
{
    ContentWalk *walk = context;
    if (member_draws_nothing(member) || (walk->skips && member->kind != MEMBERS_SPRITES &&
                                         walk->skips(walk->context, (const Node *)member)))
        return true;
    if (member->kind == MEMBERS_GROUPS)
        damage_group(walk, member_as_group(member));
    else
        dip_member_visit_ink(walk->resources, member, walk->layer_view, damage_rect, walk);
    if (++walk->count % MANY_MEMBERS == 0) {
        dip_damage_round_up(walk->sink, walk->pass);
        walk->is_covered |= !damage_region(walk->sink, walk->pass->render_target);
    }
    return !walk->is_covered;
}

void dip_damage_layer_content(dip_renderer *renderer, const Plan *plan, const LayerView *layer_view,
                              NodeFilter skips, const void *context)
{
    const Scene *scene = renderer->scene;
    ContentWalk walk = {.sink = renderer->damage,
                        .resources = renderer->resources,
                        .pass = &plan->passes.items[layer_view->pass],
                        .layer_view = layer_view,
                        .visits = &renderer->visits,
                        .skips = skips,
                        .context = context};
    /* What lay on a destroyed layer was reported as it was destroyed. */
    if (layer_view->paints_all)
        damage_pass(walk.sink, walk.pass,
                    layer_view->is_loose ? layer_view->visible : layer_view->clip);
    if (!damage_region(walk.sink, walk.pass->render_target) || layer_view->paints_all ||
        !pool_has(&scene->layers, layer_view->layer.id))
        return;

    /* Tile maps go first, since one often covers the whole view. */
    const SpatialIndex *indices = scene_layer(scene, id_slot(layer_view->layer.id))->members;
    for (int i = 0; i < MEMBER_KINDS; i++) {
        int kind = (i + MEMBERS_TILEMAPS) % MEMBER_KINDS;
        walk_index(&walk, &indices[kind],
                   kind == MEMBERS_GROUPS ? scene->group_margin : ANTIALIASING_MARGIN);
    }

    const DisplayList *display_list = layer_display_list(renderer->canvases, layer_view->layer);
    for (size_t i = 0; display_list && i < display_list->ops.count && !walk.is_covered;
         i = display_list_next(display_list, i)) {
        const DrawOp *op = &display_list->ops.items[i];
        dip_draw_op_visit_ink(display_list, op, layer_view,
                              dip_draw_op_pixels(walk.resources, display_list, op, layer_view),
                              damage_rect, &walk);
    }
}

void dip_damage_member_in_view(const dip_renderer *renderer, const Plan *plan,
                               const LayerView *layer_view, const Member *member)
{
    ContentWalk walk = {.sink = renderer->damage,
                        .resources = renderer->resources,
                        .pass = &plan->passes.items[layer_view->pass],
                        .layer_view = layer_view};
    if (damage_region(walk.sink, walk.pass->render_target))
        damage_member(&walk, member);
}
