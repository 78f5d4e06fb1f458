/* The members of a layer: sprites, and nodes of every kind.
 *
 * The state that they share is one struct, so it is indexed, damaged and set by one piece of code.
 * A sprite adds only its frame, and stays as small as it can be. A node adds a block of content,
 * which its NodeKind knows how to draw. */
#ifndef DIP_CORE_SCENE_MEMBER_H
#define DIP_CORE_SCENE_MEMBER_H

#include "core/base/pixel.h"
#include "core/resource/resources.h"
#include "core/scene/layer_view.h"
#include "core/vector/ink.h"

#include <diptych/component.h>
#include <diptych/node.h>

typedef enum MemberKind {
    MEMBERS_SPRITES,
    MEMBERS_MESHES,
    MEMBERS_TILEMAPS, /* The kinds from here on have an antialiasing margin. */
    MEMBERS_SHAPES,
    MEMBERS_PANELS,
    MEMBERS_LABELS,
    MEMBERS_EMITTERS,
    MEMBERS_GROUPS,
    MEMBERS_LIGHTS,
    MEMBERS_DARKNESSES,
    MEMBERS_CASTERS,
    MEMBER_KINDS
} MemberKind;

/* Which list of its layer's spatial index a member is on. */
typedef enum MemberState {
    MEMBER_UNLISTED,
    MEMBER_HIDDEN,
    MEMBER_DYNAMIC,
    MEMBER_STATIC
} MemberState;

enum {
    /* The member has moved since its first frame. This decides how a layer snaps it. */
    MEMBER_HAS_MOVED = 1,
    SPRITE_SHOWS_ATLAS = 2,
    SPRITE_HAS_OWN_PIVOT = 4,
    /* A change has taken the member out of the tree of its index: once, and then a second time. */
    MEMBER_WAS_DISTURBED = 8,
    MEMBER_IS_RESTLESS = 16,
    /* The member's animation is left alone until a view shows it. It is static or hidden. */
    MEMBER_IS_ASLEEP = 32,
    SPRITE_HAS_EXTRAS = 64 /* Its flash or its values are not zero. */
};

/* Fields that a move or a query touches come first. sprite_type.c compares runs of the others as
 * bytes. */
typedef struct Member {
    dip_point position;
    struct {
        float left, top, right, bottom;
    } extent; /* The bounds of all that the member draws, about its position. */
    struct Member *next, **link;
    union {
        uint32_t leaf;          /* The leaf of the tree, or zero, while the member is static. */
        uint32_t changed_frame; /* The frame of the last change, while it is dynamic. */
    };
    uint32_t
        container; /* The layer's slot, or DIP_MAX_LAYERS plus the slot of the parent's node. */
    uint8_t state : 2, kind : 4;
    uint8_t flip : 2; /* Only a sprite has a flip, but here it takes no room. */
    uint8_t flags;

    uint16_t page; /* A sprite's page of its pool plus one, or zero for a node. */
    float z;
    uint64_t serial : 48, material : 16; /* The second is the material's slot. */
    uint32_t texture : 24; /* The slot of its texture, or zero if it has none or several. */
    uint32_t padding : 8;  /* A sprite's material's. */
    dip_color tint;
    float opacity;
    float rotation_degrees;
    uint64_t user;
    dip_vec2 direction; /* The cosine and sine of the rotation. */
    dip_vec2 scale;
} Member;

/* A sprite fills two cache lines. */
typedef struct Sprite {
    Member member;
    dip_vec2 pivot;
    uint16_t frame_width, frame_height;
    union {
        struct {
            uint16_t frame_x, frame_y;
        };
        uint32_t animation; /* With SPRITE_SHOWS_ATLAS: the SpriteAnimation with its frame. */
    };
} Sprite;

typedef struct Node Node;
struct Plan;

/* Returns false to end the query. */
typedef bool (*MemberVisitor)(void *context, const Member *member);

typedef struct NodeKind {
    const char *noun, *key_name;
    MemberKind members;
    size_t content_size;
    /* Releases what the content holds. The content may still be all zero. */
    void (*release)(dip_renderer *renderer, void *content);
    void (*batch)(dip_batch *batch, void *user);

    /* The rest are optional. A callback's `user` is a NodeType. */
    void (*init)(dip_renderer *renderer, Node *node); /* Runs before the node is attached. */
    double (*animate)(double seconds, void *user);
    double (*animate_shown)(const struct Plan *plan, bool may_sleep, void *user);
    /* These run before and after the node's position, scale, rotation or parent changes. */
    void (*will_move)(dip_renderer *renderer, Node *node);
    void (*has_moved)(dip_renderer *renderer, Node *node);
    /* Returns the bounds about the position, for a kind whose content need not move with the
     * node. */
    Box (*extent)(const Node *node);
    /* These two are for a kind whose entries are parts of a node. No frustum culls such entries. */
    MemberVisitor register_parts;
    void (*describe_part)(const void *data, dip_hit *hit, void *user);
    /* If a view shows the node as plain copies of texels, which are the same wherever they lie,
     * gives the pixel of its origin. A pan can then move the old picture of it. */
    bool (*pixel_offset)(const dip_renderer *renderer, const Node *node,
                         const LayerView *layer_view, int64_t *x, int64_t *y);
    /* For a kind whose ink may be far less than its bounds: visits the parts of `pixels` that it
     * can draw on. It is called only where `pixels` is large. */
    void (*visit_ink)(const Node *node, const LayerView *layer_view, Rect pixels, InkVisitor visit,
                      void *context);
} NodeKind;

struct Node {
    Member member;
    dip_node id;
    const NodeKind *kind;
    void *content;
    Box box;        /* The bounds of the content, before the matrix. */
    Matrix matrix;  /* A cached member_matrix(). */
    Rect clip;      /* The clip in view pixels, or NO_CLIP. */
    int32_t margin; /* How many pixels beyond its bounds the node may draw on. */
    ConstantStore constants;
};

static inline bool member_has_parent(const Member *member)
{
    return member->container >= DIP_MAX_LAYERS;
}

static inline bool member_is_shown(const Member *member)
{
    return member->state >= MEMBER_DYNAMIC;
}

/* A caster only changes the lights that reach it, which report that themselves. */
static inline bool member_draws_nothing(const Member *member)
{
    return member->kind == MEMBERS_CASTERS;
}

/* Returns how many pixels beyond its bounds a member of this kind may draw on, unless it is a
 * group. */
static inline int32_t kind_margin(MemberKind kind)
{
    return kind >= MEMBERS_TILEMAPS ? ANTIALIASING_MARGIN : 0;
}

static inline Rect member_clip(const Member *member)
{
    return member->kind == MEMBERS_SPRITES ? NO_CLIP : ((const Node *)member)->clip;
}

static inline bool member_has_size(const Member *member)
{
    return member->extent.right > member->extent.left || member->extent.bottom > member->extent.top;
}

/* Returns the member's bounds on its layer, or in its parent. */
static inline Box member_bounds(const Member *member)
{
    Box extent = {member->extent.left, member->extent.top, member->extent.right,
                  member->extent.bottom};
    return box_translate(extent, member->position.x, member->position.y);
}

/* Returns how many pixels beyond its bounds the member may draw on. */
static inline int32_t member_margin(const Resources *resources, const Member *member)
{
    int32_t margin = member->kind == MEMBERS_SPRITES ? 0 : ((const Node *)member)->margin;
    bool is_smooth = resources->smooth_materials > 0 &&
                     material_in_slot(resources, member->material)->smooth_edges;
    return is_smooth ? max_int(margin, SMOOTH_EDGE_MARGIN) : margin;
}

/* Returns a rectangle that holds every pixel that the member can cover. */
static inline Rect member_pixels(const Resources *resources, const Member *member,
                                 const LayerView *layer_view)
{
    return rect_intersect(
        layer_view_reach(layer_view, member_bounds(member), member_margin(resources, member)),
        layer_view_clip(layer_view, member_clip(member)));
}

/* Returns the map from a sprite's texels, or a node's units, to the layer, less the translation. */
static inline Matrix member_matrix(const Member *member)
{
    return matrix_scale_and_turn(member->scale, member->direction);
}

/* Returns the sprite's frame, in texels about the pivot. */
static inline Box sprite_box(const Sprite *sprite)
{
    return box_about_pivot(sprite->frame_width, sprite->frame_height, sprite->pivot);
}

/* Returns all that the sprite may draw on, in the same units. */
static inline Box sprite_padded_box(const Sprite *sprite)
{
    return box_grow(sprite_box(sprite), sprite->member.padding);
}

static inline void member_set_texture(Member *member, uint32_t slot)
{
    member->texture = slot & 0xffffffU;
}

static inline void member_set_extent(Member *member, Box extent)
{
    extent = box_pad(extent);
    member->extent.left = (float)extent.left;
    member->extent.top = (float)extent.top;
    member->extent.right = (float)extent.right;
    member->extent.bottom = (float)extent.bottom;
}

/* Updates the extent. Call it after changing the scale, the rotation or the content's size. */
static inline void member_measure(Member *member)
{
    Matrix matrix = member_matrix(member);
    if (member->kind == MEMBERS_SPRITES) {
        member_set_extent(member,
                          matrix_apply_box(matrix, sprite_padded_box((const Sprite *)member)));
        return;
    }
    Node *node = (Node *)member;
    node->matrix = matrix;
    member_set_extent(member, node->kind->extent ? node->kind->extent(node)
                                                 : matrix_apply_box(matrix, node->box));
}

#endif
