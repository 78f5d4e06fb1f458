/* Walks the visible content of a layer, and damages its bounds. */
#include "core/damage/layer_damage.h"

enum {
    /* The bounds of members past this count are damaged as one, which is several times cheaper. */
    MOST_SEPARATE = 1024,
    /* The walk ends once those bounds cover the view, which is tested after this many members. */
    TEST_INTERVAL = 64
};

typedef struct ContentWalk {
    DamageSink *sink;
    const Resources *resources;
    const Pass *pass;
    const LayerView *layer_view;
    NodeFilter skips;
    const void *context;
    size_t count;
    Box rest;        /* The bounds of the members past MOST_SEPARATE. */
    bool is_covered; /* Nothing more could add to the damage. */
} ContentWalk;

static void damage_rect(void *context, Rect pixels)
{
    ContentWalk *walk = context;
    damage_pass(walk->sink, walk->pass, pixels);
    walk->is_covered = rect_equal(pixels, walk->layer_view->clip) ||
                       !damage_region(walk->sink, walk->pass->render_target);
}

static Rect rest_pixels(const ContentWalk *walk)
{
    return layer_view_reach(walk->layer_view, walk->rest, ANTIALIASING_MARGIN);
}

static bool damage_member(void *context, const Member *member)
{
    ContentWalk *walk = context;
    if (walk->skips && member->kind != MEMBERS_SPRITES &&
        walk->skips(walk->context, (const Node *)member))
        return true;
    if (++walk->count <= MOST_SEPARATE) {
        const Node *node = (const Node *)member;
        Rect pixels = member_pixels(walk->resources, member, walk->layer_view);
        if (member_has_ink(member))
            node->kind->visit_ink(node, walk->layer_view, pixels, damage_rect, walk);
        else
            damage_rect(walk, pixels);
    } else {
        walk->rest = box_union(walk->rest, member_bounds(member));
        if (walk->count % TEST_INTERVAL == 0 &&
            rect_equal(rest_pixels(walk), walk->layer_view->clip))
            damage_rect(walk, walk->layer_view->clip);
    }
    return !walk->is_covered;
}

void dip_damage_layer_content(dip_renderer *renderer, const Plan *plan, const LayerView *layer_view,
                              NodeFilter skips, const void *context)
{
    const Scene *scene = renderer->scene;
    ContentWalk walk = {.sink = renderer->damage,
                        .resources = renderer->resources,
                        .pass = plan_pass(plan, layer_view->pass),
                        .layer_view = layer_view,
                        .skips = skips,
                        .context = context,
                        .rest = NO_BOX};
    Area area;
    /* What lay on a destroyed layer was reported as it was destroyed. */
    if (!damage_region(walk.sink, walk.pass->render_target) ||
        !pool_has(&scene->layers, layer_view->layer.id) ||
        !dip_layer_view_area(layer_view, layer_view->clip, NULL, &area))
        return;
    area = area_with_margin(area);
    area.visits = &renderer->visits;

    /* Tile maps go first, since one often covers the whole view. */
    const SpatialIndex *indices = scene_layer(scene, id_slot(layer_view->layer.id))->members;
    for (int i = 0; i < MEMBER_KINDS && !walk.is_covered; i++)
        dip_index_query(&indices[(i + MEMBERS_TILEMAPS) % MEMBER_KINDS], &area, damage_member,
                        &walk);
    if (walk.count > MOST_SEPARATE && !walk.is_covered)
        damage_rect(&walk, rest_pixels(&walk));

    const DisplayList *display_list = layer_display_list(renderer->canvases, layer_view->layer);
    for (size_t i = 0; display_list && i < display_list->ops.count && !walk.is_covered; i++) {
        const DrawOp *op = &display_list->ops.items[i];
        dip_draw_op_visit_ink(display_list, op, layer_view,
                              draw_op_pixels(walk.resources, display_list, op, layer_view),
                              damage_rect, &walk);
    }
}
