/* What shapes, panels and labels share as nodes. Their content begins with the Words that hold
 * their drawable. Each function here takes a NULL drawable for a failure that has been reported. */
#ifndef DIP_CORE_COMPONENTS_NODE_DRAWABLE_NODE_H
#define DIP_CORE_COMPONENTS_NODE_DRAWABLE_NODE_H

#include "core/components/node/node.h"

Node *dip_drawable_node_add(dip_renderer *renderer, const char *caller, const NodeKind *kind,
                            const dip_node_desc *desc, const Drawable *drawable);
dip_result dip_drawable_node_set(dip_renderer *renderer, Node *node, const Drawable *drawable);

/* These two are callbacks for a NodeKind. */
void dip_drawable_node_release(dip_renderer *renderer, void *content);
void dip_drawable_node_batch(dip_batch *base, void *user);
void dip_drawable_node_visit_ink(const Node *node, const LayerView *layer_view, Rect pixels,
                                 InkVisitor visit, void *context);

static inline dip_node node_id(const Node *node)
{
    return node ? node->id : (dip_node){0};
}

#endif
