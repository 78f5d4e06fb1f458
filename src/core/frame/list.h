/* The render list holds the entries of one pass. Component types register them once, and each draw
 * of the pass then prunes, culls, sorts and batches them. All of it needs PHASE_DRAWING. */
#ifndef DIP_CORE_FRAME_LIST_H
#define DIP_CORE_FRAME_LIST_H

#include "core/base/arena.h"
#include "core/frame/sort.h"
#include "core/frame/trace.h"
#include "core/record/plan.h"

/* What is to be registered: the entries of some types that touch some pixels. */
typedef struct Selection {
    Rect pixels;
    const Region *region; /* If it is not NULL, entries must touch this too. */
    uint64_t types;       /* A bit for each type's slot. */
    bool allows_runs;     /* The entries are only to be drawn, so one may stand for many sprites. */
} Selection;

typedef struct RenderList {
    /* The lists for the insides of groups are a chain from the pipeline's, which is the root and
     * alone has the component types. */
    struct RenderList *root, *inner;
    uint16_t type_of_kind[MEMBER_KINDS];
    uint64_t group_types; /* A bit for each type whose entries may be groups. */
    Pool types;
    uint64_t live_types; /* A bit for each slot that has a type. */
    uint64_t user_types; /* The live types that are not built in. */

    const LayerView *layer_views; /* The layer views of the pass. */
    Selection selection;
    bool holds_children; /* The entries are a group's, and no frustum culls them. */
    Entries entries;
    size_t followers; /* How many more sprites the entries stand for, by being runs. */
    ARRAY(const Entry *) survivors; /* The entries that the current draw selected. */
    size_t pruned, culled; /* How many entries the current draw left out, with followers. */
    SortScratch sort_scratch;
    Demand demand;

    /* The built-in types use these while they register. */
    Arena arena; /* Holds entries' data, and is reset with the entries. */
    ARRAY(char) scratch;
    bool is_picking;
    bool is_searching; /* Entries that cannot use a searched resource are pruned. */
} RenderList;

/* Empties the list, for entries that are seen through these layer views. */
void dip_list_start(RenderList *list, const LayerView *layer_views);
/* Starts the list and fills it. A layer that has a style is one entry, except in a pick. */
bool dip_list_register(dip_renderer *renderer, RenderList *list, const LayerView *layer_views,
                       size_t count, Selection selection);

/* Leaves the entries that pass a draw's predicate and frustum in `survivors`, sorted. */
bool dip_list_select(dip_renderer *renderer, RenderList *list, const Draw *draw);

/* Cuts sorted entries into batches, and hands each to its type. Returns how many there were. A
 * failure is left in the writer. */
size_t dip_list_dispatch(RenderList *list, const Entry *const *entries, size_t count,
                         Writer *writer, Trace *trace);

/* Counts a frame, and gives back memory that has long been unused. */
void dip_list_end_frame(const dip_renderer *renderer, RenderList *list);
void dip_list_free(const dip_renderer *renderer, RenderList *root);

/* The number of entries as the user counts them: one for each sprite of a run. */
static inline size_t list_size(const RenderList *list)
{
    return list->entries.count + list->followers;
}

static inline ComponentType *list_type(const RenderList *list, uint32_t slot)
{
    return pool_at(&list->root->types, slot);
}

#endif
