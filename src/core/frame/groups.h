/* Groups in the render list.
 *
 * A group is one entry of the list that it lies in. When its turn comes, its children are
 * registered, selected and sorted in an inner list, by the same code as a layer's members. A layer
 * that is composed is treated in the same way. */
#ifndef DIP_CORE_FRAME_GROUPS_H
#define DIP_CORE_FRAME_GROUPS_H

#include "core/frame/list.h"
#include "core/record/compose/composing.h"
#include "core/scene/group.h"

/* Returns the list for what is inside one of this list's entries, or NULL after a failure. */
RenderList *dip_list_inner(Writer *writer, RenderList *list);

/* Registers the children that the writer wants in a list, or with `masks` only the masks. */
bool dip_list_register_children(Writer *writer, RenderList *list, const Group *group,
                                const LayerView *view, bool masks);

/* The batch callback of groups' nodes, and of composed layers, whose entries have no data. */
void dip_groups_draw(dip_batch *base, void *user);

/* Describes a layer or a view that has a style. `*view` gets the layer view without its loosening.
 */
GroupForm dip_unloosen(const Plan *plan, const LayerView *layer_view, LayerView *view);

#endif
