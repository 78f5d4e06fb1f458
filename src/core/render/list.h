/* The render list of one pass, and the draws that run over it. */
#ifndef DIP_CORE_RENDER_LIST_H
#define DIP_CORE_RENDER_LIST_H

#include "core/render/plan.h"

typedef struct RenderList {
    ARRAY(ComponentType) types;
    const Placement *placements; /* The pass's. */
    Entries entries;
    ARRAY(const Entry *) survivors; /* Of the current draw. */
    SortScratch sort_scratch;
} RenderList;

/* Where draws go. */
typedef struct Output {
    FrameRecord *record;
    bool multisampled;
    dip_stats *stats;
} Output;

/* Has every type register its entries for the part of a pass in `pixels` and in the region, if one
 * is given. */
bool dip_list_register(dip_renderer *renderer, RenderList *list, const Plan *plan, const Pass *pass,
                       Rect pixels, const Region *region);

/* Leaves the entries that pass a draw's predicate and frustum in `survivors`, sorted. */
bool dip_list_select(dip_renderer *renderer, RenderList *list, const Draw *draw, dip_stats *stats);

/* Cuts sorted entries into batches, and hands each to its type. */
bool dip_list_dispatch(dip_renderer *renderer, const RenderList *list, const Entry *const *entries,
                       size_t count, const Output *output);

void dip_list_free(const dip_renderer *renderer, RenderList *list);

#endif
