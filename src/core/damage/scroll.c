/* Chooses how far the picture moves, and finds the damage that moving it leaves. */
#include "core/damage/scroll.h"

#include "core/damage/layer_damage.h"

#include <stdlib.h>

typedef struct Pan {
    dip_renderer *renderer;
    const Plan *shown, *next;
    Rect surface;
    Scroll scroll;
    size_t fixed_passes[MOST_COVERS]; /* The pass of each of the scroll's fixed rectangles. */

    /* The layer being looked at, in the shown plan and in the next. */
    const LayerView *before, *after;
    bool may_ride;
} Pan;

static bool is_unchanged(const Pan *pan, const Pass *pass)
{
    for (size_t i = pass->first_layer_view; i < pass->first_layer_view + pass->layer_view_count;
         i++) {
        const LayerView *before = &pan->shown->layer_views.items[i];
        const LayerView *after = &pan->next->layer_views.items[i];
        if (!dip_layer_views_equal(before, after) ||
            (pass->culls && !point_equal(before->to_world, after->to_world)))
            return false;
    }
    return true;
}

static void find_fixed_passes(Pan *pan)
{
    Covers *fixed = &pan->scroll.fixed;
    for (size_t i = 0; i < pan->next->passes.count && fixed->count < MOST_COVERS; i++) {
        const Pass *pass = &pan->next->passes.items[i];
        Rect viewport = pass->pixels.viewport;
        if (pass->is_opaque && !rect_is_empty(viewport) && !rect_equal(viewport, pan->surface) &&
            is_unchanged(pan, pass)) {
            pan->fixed_passes[fixed->count] = i;
            fixed->rects[fixed->count++] = viewport;
        }
    }
}

static bool is_fixed(const Pan *pan, size_t pass)
{
    for (int32_t i = 0; i < pan->scroll.fixed.count; i++) {
        if (pan->fixed_passes[i] == pass)
            return true;
    }
    return false;
}

/* Content cannot ride if it lies over a fixed view, or if the script overrides its material. */
static bool pass_may_ride(const Pan *pan, size_t index)
{
    const Pass *pass = &pan->next->passes.items[index];
    for (size_t i = 0; i < pass->command_count; i++) {
        if (pass_command(pan->next, pass, i)->draw.material.id)
            return false;
    }
    return pan->scroll.fixed.count == 0 || index < pan->fixed_passes[0];
}

static void take_layer(Pan *pan, size_t layer_view)
{
    pan->before = &pan->shown->layer_views.items[layer_view];
    pan->after = &pan->next->layer_views.items[layer_view];
    pan->may_ride = !pan->after->style && pass_may_ride(pan, pan->after->pass);
}

/* Gives how far a node has moved, or returns false if it cannot ride. */
static bool find_shift(const Pan *pan, const Node *node, int32_t *x, int32_t *y)
{
    int64_t from[2];
    int64_t to[2];
    if (!pan->may_ride || !node->kind->pixel_offset ||
        !rect_equal(layer_view_clip(pan->after, node->clip), pan->surface) ||
        !node->kind->pixel_offset(pan->renderer, node, pan->before, &from[0], &from[1]) ||
        !node->kind->pixel_offset(pan->renderer, node, pan->after, &to[0], &to[1]) ||
        llabs(to[0] - from[0]) >= pan->surface.right ||
        llabs(to[1] - from[1]) >= pan->surface.bottom)
        return false;
    *x = (int32_t)(to[0] - from[0]);
    *y = (int32_t)(to[1] - from[1]);
    return true;
}

static bool try_shift(void *context, const Member *member)
{
    Pan *pan = context;
    find_shift(pan, (const Node *)member, &pan->scroll.x, &pan->scroll.y);
    return pan->scroll.x == 0 && pan->scroll.y == 0;
}

/* The first tile map that moves decides how far the picture does. */
static bool choose_shift(Pan *pan)
{
    for (size_t i = 0; i < pan->next->layer_views.count; i++) {
        take_layer(pan, i);
        const Layer *layer = scene_layer(pan->renderer->scene, id_slot(pan->after->layer.id));
        Area area;
        if (plan_pass(pan->next, pan->after->pass)->draws &&
            dip_layer_view_area(pan->after, pan->surface, NULL, &area) &&
            !dip_index_query(&layer->members[MEMBERS_TILEMAPS], &area, try_shift, pan))
            return true;
    }
    return false;
}

static bool rides(const void *context, const Node *node)
{
    const Pan *pan = context;
    int32_t x = 0;
    int32_t y = 0;
    return find_shift(pan, node, &x, &y) && x == pan->scroll.x && y == pan->scroll.y;
}

static void damage_non_riders(Pan *pan, const Plan *plan)
{
    DamageSink *sink = pan->renderer->damage;
    const RenderTarget *target = &plan->render_targets.items[0];
    int32_t columns = region_cells(pan->surface).right;
    for (size_t i = 0; i < target->cell_count; i++) {
        int32_t x = (int32_t)i % columns * CELL_SIZE;
        int32_t y = (int32_t)i / columns * CELL_SIZE;
        if (plan->cells.items[target->first_cell + i] != 0)
            dip_damage_pixels(sink, MAIN_TARGET, (Rect){x, y, x + 1, y + 1}, NULL);
    }
    for (size_t i = 0; i < plan->raw_hooks.count; i++)
        dip_damage_pixels(sink, MAIN_TARGET, plan->raw_hooks.items[i].rect, NULL);
    for (size_t i = 0; i < plan->passes.count; i++) {
        const Pass *pass = &plan->passes.items[i];
        if (is_fixed(pan, i))
            continue;
        if (pass->fills && !rect_equal(pass->pixels.viewport, pan->surface))
            damage_pass(sink, pass, pass->pixels.viewport);
        for (size_t j = 0; pass->draws && j < pass->layer_view_count; j++) {
            take_layer(pan, pass->first_layer_view + j);
            dip_damage_layer_content(pan->renderer, plan, &pass_layer_views(plan, pass)[j], rides,
                                     pan);
        }
    }
}

/* Moves the dirty region with the picture, and adds the pixels that the move uncovers. */
static void move_region(DamageSink *sink, const Scroll *scroll, Rect surface)
{
    TargetDamage *regions = &sink->targets.items[MAIN_TARGET];
    Region old = regions->dirty;
    regions->dirty = regions->scratch;
    regions->scratch = old;
    dip_region_clear(&regions->dirty);

    const Covers *fixed = &scroll->fixed;
    for (int32_t row = 0; row < old.rows; row++) {
        Rect run;
        for (int32_t column = 0; dip_region_next_run(&old, row, &column, &run);) {
            dip_damage_pixels(sink, MAIN_TARGET, rect_translate(run, scroll->x, scroll->y), fixed);
            for (int32_t i = 0; i < fixed->count; i++)
                dip_damage_pixels(sink, MAIN_TARGET, rect_intersect(run, fixed->rects[i]), NULL);
        }
    }
    for (int32_t i = 0; i < fixed->count; i++)
        dip_damage_pixels(sink, MAIN_TARGET, rect_translate(fixed->rects[i], scroll->x, scroll->y),
                          fixed);
    Rect kept = rect_intersect(surface, rect_translate(surface, scroll->x, scroll->y));
    const Rect uncovered[] = {{0, 0, kept.left, surface.bottom},
                              {kept.right, 0, surface.right, surface.bottom},
                              {0, 0, surface.right, kept.top},
                              {0, kept.bottom, surface.right, surface.bottom}};
    for (size_t i = 0; i < COUNT_OF(uncovered); i++)
        dip_damage_pixels(sink, MAIN_TARGET, uncovered[i], fixed);
}

bool dip_damage_scroll(dip_renderer *renderer, const Plan *shown, const Plan *next)
{
    DamageSink *sink = renderer->damage;
    Pan pan = {.renderer = renderer,
               .shown = shown,
               .next = next,
               .surface = rect_of_size(next->render_targets.items[0].size)};
    find_fixed_passes(&pan);
    if (!choose_shift(&pan))
        return false;
    damage_non_riders(&pan, shown);
    const Region *dirty = damage_region(sink, MAIN_TARGET);
    /* With this much dirty already, and as much again to come, moving would save nothing. What has
     * been damaged so far would be damaged by comparing the plans too, or does no harm. */
    if (!dirty || dirty->cell_count > dirty->columns * dirty->rows / 3)
        return false;
    sink->scroll = pan.scroll;
    move_region(sink, &pan.scroll, pan.surface);
    damage_non_riders(&pan, next);
    return true;
}
