/* Nodes are the members of a layer that are not sprites. This module has the placing, colouring and
 * indexing that every kind shares. A kind adds its content and the batch callback that draws it. */
#ifndef DIP_CORE_COMPONENTS_NODE_NODE_H
#define DIP_CORE_COMPONENTS_NODE_NODE_H

#include "core/components/member_edit.h"

/* The `user` value of a kind's component type. */
typedef struct NodeType {
    dip_renderer *renderer;
    const NodeKind *kind;
} NodeType;

typedef struct Nodes {
    Pool pool;
    NodeType types[MEMBER_KINDS];
    struct Mesh *waiting_meshes; /* A list of those that will be indexed if they stay still. */
    uint64_t mesh_frame;         /* Counts scene frames, to tell how long they have. */
    struct Emitter *emitters;    /* The head of a list of the emitters that are awake. */
    double emitter_time;         /* The time of the last scene frame. */
    struct Overview *overviews;  /* The head of a list of all tile maps' overviews. */
} Nodes;

/* Sets renderer->nodes, and adds a component type for each kind. It needs the pipeline. */
bool dip_nodes_create(dip_renderer *renderer);
void dip_nodes_destroy(dip_renderer *renderer);

/* Returns a new node whose content is zeroed, or NULL. `desc` may be NULL. */
Node *dip_node_add(dip_renderer *renderer, const char *caller, const NodeKind *kind,
                   const dip_node_desc *desc);
void dip_node_remove(dip_renderer *renderer, Member *member);

/* These find a node of that kind, or of any if `kind` is NULL. dip_node_edit() is for a caller that
 * will change the node. */
Node *dip_node_find(dip_renderer *renderer, const char *caller, dip_node id, const NodeKind *kind);
Node *dip_node_edit(dip_renderer *renderer, const char *caller, dip_node id, const NodeKind *kind);

/* Sets the content's bounds. Call member_will_change() before changing the content, and then
 * this. */
void dip_node_set_box(Node *node, Box box);
/* Sets a box that holds the old one, and reports no damage. */
void dip_node_grow(dip_renderer *renderer, Node *node, Box box);

/* The built-in kinds of node. */
const NodeKind *dip_mesh_kind(void);
const NodeKind *dip_tilemap_kind(void);
const NodeKind *dip_shape_node_kind(void);
const NodeKind *dip_panel_kind(void);
const NodeKind *dip_label_kind(void);
const NodeKind *dip_emitter_kind(void);
const NodeKind *dip_group_kind(void);
const NodeKind *dip_light_kind(void);
const NodeKind *dip_darkness_kind(void);
const NodeKind *dip_caster_kind(void);

/* Call these around a change to a member's position, scale, rotation or parent. */
static inline void member_will_move(dip_renderer *renderer, Member *member)
{
    if (member->kind != MEMBERS_SPRITES && ((Node *)member)->kind->will_move)
        ((Node *)member)->kind->will_move(renderer, (Node *)member);
}

static inline void member_has_moved(dip_renderer *renderer, Member *member)
{
    if (member->kind != MEMBERS_SPRITES && ((Node *)member)->kind->has_moved)
        ((Node *)member)->kind->has_moved(renderer, (Node *)member);
}

static inline Entry node_entry(const Node *node)
{
    Entry entry = member_entry(&node->member);
    /* A node with constants of its own is a batch of its own. */
    if (node->constants.count > 0)
        entry.batch_key = (uint64_t)node->member.serial | UINT64_C(1) << 63;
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

/* Returns the context in which to draw the node of a batch's entry. */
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
        .clip = layer_view_clip(layer_view, node->clip),
        .has_moved = member->flags & MEMBER_HAS_MOVED};
}

#endif
