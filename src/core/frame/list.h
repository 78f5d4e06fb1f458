/* The render list of one pass, and the draws that run over it. All of it needs PHASE_DRAWING. */
#ifndef DIP_CORE_FRAME_LIST_H
#define DIP_CORE_FRAME_LIST_H

#include "core/base/arena.h"
#include "core/frame/sort.h"
#include "core/frame/trace.h"
#include "core/record/plan.h"

typedef struct RenderList {
    Pool types;
    uint64_t live_types; /* A bit for each slot. */
    uint64_t user_types; /* Those of them that are not built in. */

    const LayerView *layer_views; /* The pass's. */
    Entries entries;
    ARRAY(const Entry *) survivors; /* Of the current draw. */
    size_t pruned, culled;          /* By it. */
    SortScratch sort_scratch;

    /* For the built-in types, while they register. */
    Arena arena; /* For entries' data. It is reset with them. */
    ARRAY(char) scratch;
    bool is_picking;
    bool is_searching; /* Entries that cannot use a searched resource are pruned. */
} RenderList;

/* What is to be registered: the entries of some types that touch some pixels. */
typedef struct Selection {
    Rect pixels;
    const Region *region; /* NULL, or they must touch this too. */
    uint64_t types;       /* A bit for each slot. */
} Selection;

bool dip_list_register(dip_renderer *renderer, RenderList *list, const Plan *plan, const Pass *pass,
                       Selection selection);

/* Leaves the entries that pass a draw's predicate and frustum in `survivors`, sorted. */
bool dip_list_select(dip_renderer *renderer, RenderList *list, const Draw *draw);

/* Cuts sorted entries into batches, and hands each to its type. Returns how many there were. A
 * failure is left in the writer. */
size_t dip_list_dispatch(const RenderList *list, const Entry *const *entries, size_t count,
                         Writer *writer, Trace *trace);

void dip_list_free(const dip_renderer *renderer, RenderList *list);

static inline ComponentType *list_type(const RenderList *list, uint32_t slot)
{
    return pool_at(&list->types, slot);
}

#endif
