/* Nodes: the placing, colouring and indexing that every kind shares. A kind adds its content and
 * the batch callback that draws it. */
#ifndef DIP_CORE_COMPONENTS_NODE_NODE_H
#define DIP_CORE_COMPONENTS_NODE_NODE_H

#include "core/frame/component.h"
#include "core/scene/scene.h"

#include <diptych/node.h>

typedef struct Node Node;

typedef struct NodeKind {
    const char *noun, *key_name;
    MemberKind members;
    bool has_margin;
    size_t content_size;
    /* Lets go of what the content holds. It may still be all zero. */
    void (*release)(dip_renderer *renderer, void *content);
    void (*batch)(dip_batch *batch, void *user);

    /* Optional. Their `user` is a NodeType. */
    double (*animate)(double seconds, void *user);
    /* For a kind whose content need not move with the node: its bounds, from the position. */
    Box (*extent)(const Node *node);
    /* For a kind whose entries are parts of a node. No frustum culls those. */
    MemberVisitor register_parts;
    void (*describe_part)(const void *data, dip_hit *hit, void *user);
} NodeKind;

struct Node {
    Member member;
    dip_node id;
    const NodeKind *kind;
    void *content;
    Box box;            /* All of the content, before the matrix. */
    uint64_t batch_key; /* Of the content. Its top bit is clear. */

    uint64_t serial;
    Material *material;
    ConstantStore constants;
    dip_vec2 scale;
    float rotation_degrees;
    Matrix matrix; /* Of those two. */
    dip_color tint;
    float opacity;
    float z;
    Rect clip; /* NO_CLIP if it has none. */
    uint64_t user;
};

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
void dip_node_remove(dip_renderer *renderer, Node *node);

/* A node of that kind, or of any if it is NULL. The second is for a caller that will change it. */
Node *dip_node_find(dip_renderer *renderer, const char *caller, dip_node id, const NodeKind *kind);
Node *dip_node_edit(dip_renderer *renderer, const char *caller, dip_node id, const NodeKind *kind);

/* Call the first before changing the content, and the second if its extent has changed. */
void dip_node_will_change(dip_renderer *renderer, Node *node);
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

static inline SpatialIndex *node_members(const dip_renderer *renderer, const Node *node)
{
    return &scene_layer(renderer->scene, node->member.layer)->members[node->kind->members];
}

/* Whether a change to part of it is damage: it is shown, and not all of it has changed already. */
static inline bool node_reports_parts(const dip_renderer *renderer, const Node *node)
{
    return node->member.state != MEMBER_ABSENT &&
           !member_has_changed(node_members(renderer, node), &node->member);
}

static inline Entry node_entry(const Node *node)
{
    /* One with constants of its own is a batch of its own. */
    uint64_t key = node->constants.count > 0 ? node->serial | UINT64_C(1) << 63 : node->batch_key;
    return (Entry){.data = node,
                   .serial = node->serial,
                   .batch_key = key,
                   .y = node->member.position.y,
                   .z = node->z,
                   .material = (uint16_t)node->material->slot};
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

#endif
