/* Nodes: the placing, colouring and indexing that every kind shares. A kind adds its content and
 * the batch callback that draws it. */
#ifndef DIP_CORE_COMPONENTS_NODE_NODE_H
#define DIP_CORE_COMPONENTS_NODE_NODE_H

#include "core/components/member_edit.h"

/* What a kind's component type is handed. */
typedef struct NodeType {
    dip_renderer *renderer;
    const NodeKind *kind;
} NodeType;

typedef struct Nodes {
    Pool pool;
    NodeType types[MEMBER_KINDS];
    struct Emitter *emitters; /* A list. */
} Nodes;

/* Sets renderer->nodes, and adds a component type for each kind. It needs the pipeline. */
bool dip_nodes_create(dip_renderer *renderer);
void dip_nodes_destroy(dip_renderer *renderer);

/* A node whose content is all zero, or NULL. `desc` may be NULL. */
Node *dip_node_add(dip_renderer *renderer, const char *caller, const NodeKind *kind,
                   const dip_node_desc *desc);
void dip_node_remove(dip_renderer *renderer, Member *member);

/* A node of that kind, or of any if it is NULL. The second is for a caller that will change it. */
Node *dip_node_find(dip_renderer *renderer, const char *caller, dip_node id, const NodeKind *kind);
Node *dip_node_edit(dip_renderer *renderer, const char *caller, dip_node id, const NodeKind *kind);

/* Call member_will_change() before changing the content, and then this. */
void dip_node_set_box(Node *node, Box box);
/* Sets a box that holds the old one, with no damage. */
void dip_node_grow(dip_renderer *renderer, Node *node, Box box);

/* The kinds. */
const NodeKind *dip_mesh_kind(void);
const NodeKind *dip_tilemap_kind(void);
const NodeKind *dip_shape_node_kind(void);
const NodeKind *dip_panel_kind(void);
const NodeKind *dip_label_kind(void);
const NodeKind *dip_emitter_kind(void);

static inline Entry node_entry(const Node *node)
{
    Entry entry = member_entry(&node->member);
    /* One with constants of its own is a batch of its own. */
    if (node->constants.count > 0)
        entry.batch_key = node->member.serial | UINT64_C(1) << 63;
    return entry;
}

static inline dip_point node_point_on_layer(const Node *node, dip_point point)
{
    point = matrix_apply(node->matrix, point);
    return (dip_point){node->member.position.x + point.x, node->member.position.y + point.y};
}

static inline Box node_box_on_layer(const Node *node, Box box)
{
    return box_translate(box_pad(matrix_apply_box(node->matrix, box)), node->member.position.x,
                         node->member.position.y);
}

static inline Constants node_constants(const Node *node)
{
    return (Constants){node->constants.items, node->constants.count};
}

/* For a node of a batch, in the layer view that its entry is in. */
static inline DrawContext node_draw_context(const Batch *batch, size_t index, const Node *node)
{
    const LayerView *layer_view = &batch->layer_views[batch->entries[index]->layer_view];
    const Member *member = &node->member;
    return (DrawContext){
        .writer = batch->writer,
        .layer_view = layer_view,
        .state = {node->matrix, member->position, node->box, member->tint, member->opacity},
        .batch_state = {.kind = OBJECT_QUADS,
                        .material = batch->material,
                        .constants = node_constants(node)},
        .clip = layer_view_clip(layer_view, node->clip)};
}

#endif
