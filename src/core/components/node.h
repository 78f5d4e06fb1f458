/* Nodes: the placing, colouring and indexing that every kind shares. A kind adds its content and
 * the batch callback that draws it. */
#ifndef DIP_CORE_COMPONENTS_NODE_H
#define DIP_CORE_COMPONENTS_NODE_H

#include "core/render/component.h"
#include "core/scene/scene.h"

#include <diptych/node.h>

typedef struct NodeKind {
    const char *noun, *key_name;
    MemberKind members;
    size_t content_size;
    /* Lets go of what the content holds. It may still be all zero. */
    void (*release)(dip_renderer *renderer, void *content);
    void (*batch)(dip_batch *batch, void *user);
} NodeKind;

typedef struct Node {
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
} Node;

/* What a kind's component type is handed. */
typedef struct NodeType {
    dip_renderer *renderer;
    const NodeKind *kind;
} NodeType;

typedef struct Nodes {
    Pool pool;
    NodeType types[MEMBER_KINDS];
} Nodes;

/* Sets renderer->nodes, and adds a component type for each kind. It needs the pipeline. */
bool dip_nodes_create(dip_renderer *renderer);
void dip_nodes_destroy(dip_renderer *renderer);

/* A node whose content is all zero, or NULL. `desc` may be NULL. */
Node *dip_node_add(dip_renderer *renderer, const char *caller, const NodeKind *kind,
                   const dip_node_desc *desc);
void dip_node_remove(dip_renderer *renderer, Node *node);

/* A node that the caller may change, of that kind unless it is NULL. */
Node *dip_node_edit(dip_renderer *renderer, const char *caller, dip_node id, const NodeKind *kind);

/* Call the first before changing the content, and the second if its extent has changed. */
void dip_node_will_change(dip_renderer *renderer, Node *node);
void dip_node_set_box(Node *node, Box box);

/* The kinds. */
const NodeKind *dip_mesh_kind(void);

static inline Constants node_constants(const Node *node)
{
    return (Constants){node->constants.items, node->constants.count};
}

#endif
