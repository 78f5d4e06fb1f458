/* The damage of a whole layer, as one view shows it.
 *
 * When a layer is faded, hidden, moved or reordered, or a camera moves, the pixels that change are
 * those of its content, before and after. That is often far less than the viewport. */
#ifndef DIP_CORE_DAMAGE_LAYER_DAMAGE_H
#define DIP_CORE_DAMAGE_LAYER_DAMAGE_H

#include "core/damage/sink.h"

/* Returns true for a node that is to be left out. */
typedef bool (*NodeFilter)(const void *context, const Node *node);

/* Damages what the layer's members and its canvas cover, in a view of either plan. It goes by the
 * members as they are now: those that have changed report their old bounds by themselves. `skips`
 * may be NULL. */
void dip_damage_layer_content(dip_renderer *renderer, const Plan *plan, const LayerView *layer_view,
                              NodeFilter skips, const void *context);

/* Damages what one member covers, with all that is in it if it is a group. The view shows the
 * coordinates that it lies in. */
void dip_damage_member_in_view(const dip_renderer *renderer, const Plan *plan,
                               const LayerView *layer_view, const Member *member);

#endif
