/* When a camera pans over tile maps, moves the old picture instead of repainting it.
 *
 * Only a map that is copied texel for pixel is sure to come out the same wherever it lies. Such a
 * map *rides* along with the picture, as does a fill of the whole surface. Everything else is
 * damage twice: where it was, before the move, and where it is, after it. */
#include "core/components/tilemap/tilemap.h"
#include "core/frame/pipeline.h"

#include <stdlib.h>

typedef struct Scroll {
    dip_renderer *renderer;
    Rect surface;
    int32_t x, y;
    uint64_t budget; /* Past this many things that do not ride, it is not worth going on. */

    /* The layer at hand. */
    const LayerView *before, *after;
    const LayerView *damaged; /* One of those. */
    bool may_ride;
} Scroll;

static bool find_shift(const Scroll *scroll, const Node *node, int32_t *x, int32_t *y)
{
    int64_t from[2];
    int64_t to[2];
    if (!scroll->may_ride ||
        !rect_equal(layer_view_clip(scroll->after, node->clip), scroll->surface) ||
        !dip_tilemap_pixel_offset(node, scroll->before, &from[0], &from[1]) ||
        !dip_tilemap_pixel_offset(node, scroll->after, &to[0], &to[1]) ||
        llabs(to[0] - from[0]) >= scroll->surface.right ||
        llabs(to[1] - from[1]) >= scroll->surface.bottom)
        return false;
    *x = (int32_t)(to[0] - from[0]);
    *y = (int32_t)(to[1] - from[1]);
    return true;
}

/* The first map that moves decides. */
static bool choose_shift(void *context, const Member *member)
{
    Scroll *scroll = context;
    find_shift(scroll, (const Node *)member, &scroll->x, &scroll->y);
    return scroll->x == 0 && scroll->y == 0;
}

static bool damage_member(void *context, const Member *member)
{
    Scroll *scroll = context;
    DamageSink *sink = &scroll->renderer->scene->damage;
    damage_surface(sink, MAIN_TARGET,
                   --scroll->budget > 0
                       ? layer_view_reach(scroll->damaged, member_bounds(member), member->margin)
                       : scroll->surface);
    return sink->listening;
}

static bool damage_unless_riding(void *context, const Member *member)
{
    const Scroll *scroll = context;
    int32_t x = 0;
    int32_t y = 0;
    return (find_shift(scroll, (const Node *)member, &x, &y) && x == scroll->x && y == scroll->y) ||
           damage_member(context, member);
}

static bool overrides_material(const Plan *plan, const Pass *pass)
{
    for (size_t i = 0; i < pass->command_count; i++) {
        if (pass_command(plan, pass, i)->draw.material.id)
            return true;
    }
    return false;
}

/* Visits the members of one kind that one of the two plans shows. False if the visitor ended it. */
static bool visit_members(Scroll *scroll, const Plan *plan, MemberKind kind, MemberVisitor visit)
{
    const Pipeline *pipeline = scroll->renderer->pipeline;
    for (size_t p = 0; p < plan->passes.count; p++) {
        const Pass *pass = &plan->passes.items[p];
        scroll->may_ride = !overrides_material(plan, pass);
        for (size_t i = 0; pass->draws && i < pass->layer_view_count; i++) {
            scroll->before = &pipeline->drawn.layer_views.items[pass->first_layer_view + i];
            scroll->after = &pipeline->next.layer_views.items[pass->first_layer_view + i];
            scroll->damaged = &pass_layer_views(plan, pass)[i];
            const Layer *layer =
                scene_layer(scroll->renderer->scene, id_slot(scroll->after->layer.id));
            Area area;
            if (!dip_layer_view_area(scroll->damaged, scroll->surface, NULL, &area))
                continue;
            area = area_with_margin(area);
            if (!dip_index_query(&layer->members[kind], &area, visit, scroll))
                return false;
        }
    }
    return true;
}

static void damage_non_riders(Scroll *scroll, const Plan *plan)
{
    DamageSink *sink = &scroll->renderer->scene->damage;
    const RenderTarget *render_target = &plan->render_targets.items[0];
    Rect cells = region_cells(scroll->surface);
    for (size_t i = 0; i < render_target->cell_count; i++) {
        int32_t x = (int32_t)i % cells.right * CELL_SIZE;
        int32_t y = (int32_t)i / cells.right * CELL_SIZE;
        if (plan->cells.items[render_target->first_cell + i] != 0)
            damage_surface(sink, MAIN_TARGET, (Rect){x, y, x + 1, y + 1});
    }
    for (size_t i = 0; i < plan->raw_hooks.count; i++)
        damage_surface(sink, MAIN_TARGET, plan->raw_hooks.items[i].rect);
    for (size_t i = 0; i < plan->passes.count; i++) {
        const Pass *pass = &plan->passes.items[i];
        if (pass->fills && !rect_equal(pass->pixels.viewport, scroll->surface))
            damage_surface(sink, MAIN_TARGET, pass->pixels.viewport);
    }
    scroll->budget = rect_area(cells);
    for (MemberKind kind = 0; kind < MEMBER_KINDS && sink->listening; kind++)
        visit_members(scroll, plan, kind,
                      kind == MEMBERS_TILEMAPS ? damage_unless_riding : damage_member);
}

bool dip_tilemaps_scroll(dip_renderer *renderer)
{
    Pipeline *pipeline = renderer->pipeline;
    DamageSink *sink = &renderer->scene->damage;
    Scroll scroll = {.renderer = renderer,
                     .surface = rect_of_size(pipeline->next.render_targets.items[0].size)};
    /* There is no asking a user's type where it draws. */
    if (pipeline->list.user_types > 0 ||
        visit_members(&scroll, &pipeline->next, MEMBERS_TILEMAPS, choose_shift))
        return false;
    damage_non_riders(&scroll, &pipeline->drawn);
    sink->listening =
        sink->listening && pipeline->tracker->ops->scroll(pipeline->tracker, scroll.x, scroll.y);
    damage_non_riders(&scroll, &pipeline->next);
    return true;
}
