/* Walks the visible content of a layer, and damages its bounds. */
#include "core/damage/layer_damage.h"

#include "core/damage/member_damage.h"

enum {
    /* Past this many members, a group of them that spans no more than GROUP_SIDE pixels is damaged
     * as one, and the walk ends once nearly everything is dirty. */
    MANY_MEMBERS = 256,
    GROUP_SIDE = 2 * CELL_SIZE
};

typedef struct ContentWalk {
    DamageSink *sink;
    const Resources *resources;
    const Pass *pass;
    const LayerView *layer_view;
    NodeFilter skips;
    const void *context;
    size_t count;
    bool is_covered; /* Nothing more could add to the damage. */
} ContentWalk;

static void damage_rect(void *context, Rect pixels)
{
    ContentWalk *walk = context;
    damage_pass(walk->sink, walk->pass, pixels);
    walk->is_covered = walk->is_covered || rect_equal(pixels, walk->layer_view->clip) ||
                       !damage_region(walk->sink, walk->pass->render_target);
}

static bool damage_group(void *context, Box bounds)
{
    ContentWalk *walk = context;
    if (walk->is_covered || walk->count < MANY_MEMBERS)
        return walk->is_covered;
    Rect pixels = layer_view_reach(walk->layer_view, bounds, ANTIALIASING_MARGIN);
    if (rect_is_empty(pixels) ||
        dip_region_covers(damage_region(walk->sink, walk->pass->render_target), pixels))
        return true;
    if (max_int(rect_size(pixels).width, rect_size(pixels).height) > GROUP_SIDE)
        return false;
    damage_rect(walk, pixels);
    return true;
}

static bool damage_member(void *context, const Member *member)
{
    ContentWalk *walk = context;
    if (walk->skips && member->kind != MEMBERS_SPRITES &&
        walk->skips(walk->context, (const Node *)member))
        return true;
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
                        .skips = skips,
                        .context = context};
    Area area;
    /* What lay on a destroyed layer was reported as it was destroyed. */
    if (!damage_region(walk.sink, walk.pass->render_target) ||
        !pool_has(&scene->layers, layer_view->layer.id) ||
        !dip_layer_view_area(layer_view, layer_view->clip, NULL, &area))
        return;
    area = area_with_margin(area);
    area.visits = &renderer->visits;
    area.skips_group = damage_group;

    /* Tile maps go first, since one often covers the whole view. */
    const SpatialIndex *indices = scene_layer(scene, id_slot(layer_view->layer.id))->members;
    for (int i = 0; i < MEMBER_KINDS && !walk.is_covered; i++)
        dip_index_query(&indices[(i + MEMBERS_TILEMAPS) % MEMBER_KINDS], &area, damage_member,
                        &walk);

    const DisplayList *display_list = layer_display_list(renderer->canvases, layer_view->layer);
    for (size_t i = 0; display_list && i < display_list->ops.count && !walk.is_covered; i++) {
        const DrawOp *op = &display_list->ops.items[i];
        dip_draw_op_visit_ink(display_list, op, layer_view,
                              draw_op_pixels(walk.resources, display_list, op, layer_view),
                              damage_rect, &walk);
    }
}
