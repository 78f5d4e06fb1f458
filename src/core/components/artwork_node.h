/* What shapes, panels and labels share as nodes. Their content begins with the Words that hold
 * their artwork. Each function here takes a NULL artwork for a failure that has been reported. */
#ifndef DIP_CORE_COMPONENTS_ARTWORK_NODE_H
#define DIP_CORE_COMPONENTS_ARTWORK_NODE_H

#include "core/components/node.h"

Node *dip_artwork_node_add(dip_renderer *renderer, const char *caller, const NodeKind *kind,
                           const dip_node_desc *desc, const Artwork *artwork);
dip_result dip_artwork_node_set(dip_renderer *renderer, Node *node, const Artwork *artwork);

/* For a NodeKind. */
void dip_artwork_node_release(dip_renderer *renderer, void *content);
void dip_artwork_node_batch(dip_batch *base, void *user);

static inline dip_node node_id(const Node *node)
{
    return node ? node->id : (dip_node){0};
}

#endif
