/* Widens regions by the reach of backdrops. */
#include "core/damage/backdrops.h"

#include "core/record/compose/offscreens.h"

/* Adds to `region` the part within `limit` of all that is within reach of its part within `source`.
 * `copy` is scratch. */
static void widen(Region *region, Region *copy, Rect source, Rect reach, Rect limit)
{
    if (!region_touches(region, source))
        return;
    dip_region_clear(copy);
    dip_region_merge(copy, region);
    Rect cells = region_cells(rect_intersect(source, copy->bounds));
    for (int32_t row = cells.top; row < cells.bottom; row++) {
        Rect run;
        for (int32_t column = cells.left;
             column < cells.right && dip_region_next_run(copy, row, &column, &run);)
            dip_region_add(region,
                           rect_intersect(rect_spread(rect_intersect(run, source), reach), limit));
    }
}

void dip_damage_backdrops(dip_renderer *renderer, uint32_t target, size_t first)
{
    TargetDamage *regions = &renderer->damage->targets.items[target];
    for (size_t i = first; i < renderer->offscreens->backdrops.count; i++) {
        Backdrop *backdrop = &renderer->offscreens->backdrops.items[i];
        backdrop->target = target;
        widen(&regions->dirty, &regions->spare, rect_gather(backdrop->area, backdrop->reach),
              backdrop->reach, backdrop->area);
    }
}

/* A blur reaches equally far both ways, so what it spreads to is what it gathers from. */
const Region *dip_region_to_draw(dip_renderer *renderer, uint32_t target, const Region **borrowed)
{
    const Region *dirty = damage_region(renderer->damage, target);
    const Offscreens *offscreens = renderer->offscreens;
    if (!dirty || offscreens->backdrops.count == 0)
        return dirty;
    TargetDamage *regions = &renderer->damage->targets.items[target];
    Region *wider = &regions->scratch;
    dip_region_clear(wider);
    dip_region_merge(wider, dirty);
    for (size_t i = offscreens->backdrops.count; i-- > 0;) {
        const Backdrop *backdrop = &offscreens->backdrops.items[i];
        if (backdrop->target == target)
            widen(wider, &regions->spare, backdrop->area, backdrop->reach, NO_CLIP);
    }
    if (wider->cell_count == dirty->cell_count)
        return dirty;
    if (region_is_full(wider))
        return NULL;
    dip_region_clear(&regions->spare);
    dip_region_merge(&regions->spare, wider);
    dip_region_subtract(&regions->spare, dirty);
    *borrowed = &regions->spare;
    return wider;
}
