/* A display list keeps what the canvas was told to draw in one place, as plain data. Each call
 * becomes a draw op. The ops are hashed to find what differs from the last frame, and are written
 * into the frame record when their pixels are needed. */
#ifndef DIP_CORE_RECORD_DISPLAY_LIST_H
#define DIP_CORE_RECORD_DISPLAY_LIST_H

#include "core/record/cull.h"
#include "core/record/drawable.h"
#include "core/scene/group_view.h"

#include <diptych/canvas.h>

/* The canvas's state apart from its transform. Consecutive draw ops share one. */
typedef struct DrawStyle {
    Material *material; /* NULL means the default of the place where the op is drawn. */
    Rect clip;          /* The clip is in view pixels. */
    uint32_t clip_path; /* An index among the clip paths plus one, or zero. */
    ConstantRange constants;
    StampExtras extras; /* Only an image's own style has any. */
    float z;            /* These two are the depth among a layer's members. */
    double y;
    uint64_t user;
    uint64_t hash; /* The hash of every field except `user`. */
} DrawStyle;

/* One drawing call. It draws an image if it has no vertices, no drawable and no group. */
typedef struct DrawOp {
    DrawState state;
    /* These fields are hashed as raw bytes, so they must have no padding. */
    struct {
        Rect frame;
        Trim trim;
        uint16_t flip;
        uint16_t padding; /* The op's box takes it in. */
        uint32_t vertex_count;
    } image;
    Texture *texture;
    uint32_t style; /* The style's index plus one, or zero for the default style. */
    uint32_t first_vertex;
    union {
        uint32_t first_box;    /* The start of the box tree over its triangles, if it has one. */
        struct {               /* For an image. */
            bool is_stretched; /* It was given a size. */
            bool is_atlas_frame;
        };
    };
    uint32_t drawable; /* The index of the drawable's first word plus one, or zero. */
    uint32_t within,
        opens; /* The group that it lies in, and that it is: indices plus one, or zero. */
} DrawOp;

/* A group on the canvas. Its op has its transform, and its box as dip_group_box() gives it. */
typedef struct DisplayGroup {
    uint32_t op, end; /* Its ops lie between these. `end` is zero until the group is closed. */
    uint32_t style;   /* The index of the style's first word plus one, or zero for the plain one. */
    int32_t margin;   /* These two are as in GroupForm. */
    Box content;
    uint64_t hash; /* Of all its ops, if it is composed. */
    bool has_mask, has_view_clip, holds_backdrop;
} DisplayGroup;

/* A shape that the canvas clips to. */
typedef struct ClipPath {
    DrawState state;
    Box bounds;        /* On the layer. */
    uint64_t hash;     /* Of this clip and of those that it narrows. */
    uint32_t drawable; /* The index of its first word. */
    uint32_t outer;    /* The clip that it narrows, as in DrawStyle. */
    int32_t depth;     /* How many it narrows. */
} ClipPath;

typedef ARRAY(dip_vertex) Vertices;

enum {
    CACHED_VIEWS = 4,
    LEAST_CULLED_TRIANGLES = 64 /* A draw op with this many triangles has a box tree. */
};

/* What a display list does to the fingerprint of one cell. See damage/fingerprints.c. */
typedef struct CellPrint {
    uint64_t factor, sum;
} CellPrint;

/* The fingerprints of a layer's display list in one view. */
typedef struct CachedPrints {
    size_t op_count;     /* A list only grows until it is cleared, which sets this to zero. */
    uint64_t smoothings; /* A copy of Resources.smoothings, since smooth edges widen a draw op. */
    dip_size size;
    LayerView layer_view;
    ARRAY(CellPrint) cells;
} CachedPrints;

/* A zeroed display list is empty. The list holds references to its textures and materials. */
typedef struct DisplayList {
    ARRAY(DrawOp) ops;
    ARRAY(DrawStyle) styles;
    ARRAY(ClipPath) clip_paths;
    Vertices vertices;
    Words drawables;
    ARRAY(DisplayGroup) groups;
    Words group_styles;
    bool has_backdrop;
    ConstantStore constants;
    Demand demand;
    ARRAY(Box) boxes;
    CachedPrints *prints; /* NULL, or one for each of CACHED_VIEWS views. */
    uint32_t print_uses;  /* How many views have used those in this frame. */
} DisplayList;

typedef struct RecorderState {
    Matrix matrix;
    dip_point offset;
    uint32_t style;
    uint32_t group;      /* The open group, as in DrawOp. */
    int32_t least_depth; /* The depth of saved states at which that group began. */
} RecorderState;

/* A recorder says which display list the canvas is adding to, and with what state. */
typedef struct Recorder {
    DisplayList *display_list; /* NULL while the canvas has nowhere to draw. */
    bool is_incomplete;        /* A call ran out of room, so the frame must fail. */
    const Material *material;  /* A batch's, for what names none. Elsewhere it is NULL. */
    RecorderState state;
    int32_t depth, group_depth;
    RecorderState saved[DIP_MAX_CANVAS_DEPTH];
} Recorder;

static inline void recorder_start(Recorder *recorder, DisplayList *display_list)
{
    recorder->display_list = display_list;
    recorder->material = NULL;
    recorder->state = (RecorderState){.matrix = {1, 0, 0, 1}};
    recorder->depth = recorder->group_depth = 0;
}

/* Fails if the recorder has a group open, which is then never drawn. */
bool dip_recorder_check_closed(dip_renderer *renderer, Recorder *recorder);

/* Empties the list and releases what it refers to, but keeps its memory. */
void dip_display_list_clear(dip_renderer *renderer, DisplayList *display_list);
/* Counts a frame, and gives back memory that has long been unused. */
void dip_display_list_end_frame(const dip_renderer *renderer, DisplayList *display_list);
/* Frees the list's memory but releases no reference. Clear it first, unless the whole renderer is
 * being freed. */
void dip_display_list_free(const dip_renderer *renderer, DisplayList *display_list);

/* Gives the number of a draw style equal to this one, adding it if need be. */
bool dip_display_list_add_style(dip_renderer *renderer, DisplayList *display_list, DrawStyle style,
                                uint32_t *number);

/* Hashes everything that the op's pixels depend on, except its vertices and the contents of its
 * texture and material. */
uint64_t dip_draw_op_hash(const DisplayList *display_list, const DrawOp *op);

/* What writing draw ops depends on, beside the ops. */
typedef struct OpContext {
    const Material *material; /* For an op whose style has none. */
    /* The rest is for groups, and may be zero. */
    const TagSet *predicate; /* It selects the ops inside. */
    const DrawOp *only;      /* No other op inside is written. */
    uint64_t owner;          /* It tells this list's kept pictures from others. */
} OpContext;

void dip_draw_op_write(Writer *writer, const LayerView *layer_view, const DisplayList *display_list,
                       const DrawOp *op, OpContext context);

/* Returns the part of the layer view's clip that the op's clips may let through. */
Rect dip_draw_op_clip(const DisplayList *display_list, const DrawOp *op,
                      const LayerView *layer_view);
/* Returns a rectangle that holds every pixel that the op can change. */
Rect dip_draw_op_pixels(const Resources *resources, const DisplayList *display_list,
                        const DrawOp *op, const LayerView *layer_view);

/* Ends the group with this number at the list's last op, and measures it. */
void dip_display_group_close(DisplayList *list, uint32_t number);
GroupForm dip_display_group_form(const DisplayList *list, const DisplayGroup *group);
/* Enters the group that an op opens. Returns false if it shows nothing. */
bool dip_display_group_enter(const DisplayList *list, const DrawOp *op, const LayerView *outer,
                             LayerView *inner);
void dip_display_group_write(Writer *writer, const LayerView *layer_view, const DisplayList *list,
                             const DrawOp *op, OpContext context, Rect clip);

/* Adds a clip path that narrows `*clip_path`, and replaces that with the new one's number. */
bool dip_display_list_add_clip(dip_renderer *renderer, DisplayList *display_list,
                               const DrawState *state, const Drawable *drawable,
                               uint32_t *clip_path);

/* Adds a clip's masks to the record, unless it has them. Returns the operand for dip_writer_clip(),
 * and narrows `bounds` to the pixels that it lets through. */
uint32_t dip_clip_path_write(Writer *writer, const LayerView *layer_view,
                             const DisplayList *display_list, const ClipPath *clip_path,
                             Rect *bounds);

/* Visits the parts of `pixels` that a draw op can put ink on. Unless it has triangles, no two
 * share a cell. */
void dip_draw_op_visit_ink(const DisplayList *display_list, const DrawOp *op,
                           const LayerView *layer_view, Rect pixels, InkVisitor visit,
                           void *context);

/* Returns NULL for the number zero. */
static inline const ClipPath *display_list_clip_path(const DisplayList *display_list,
                                                     uint32_t number)
{
    return number ? &display_list->clip_paths.items[number - 1] : NULL;
}

static inline DrawStyle display_list_style(const DisplayList *display_list, uint32_t number)
{
    return number ? display_list->styles.items[number - 1]
                  : (DrawStyle){.clip = NO_CLIP, .z = INFINITY};
}

/* Returns NULL if the op opens no group. */
static inline const DisplayGroup *draw_op_group(const DisplayList *display_list, const DrawOp *op)
{
    return op->opens ? &display_list->groups.items[op->opens - 1] : NULL;
}

static inline const GroupStyle *display_group_style(const DisplayList *display_list,
                                                    const DisplayGroup *group)
{
    return group->style ? style_at(&display_list->group_styles, group->style - 1)
                        : dip_plain_style();
}

/* Returns the index of the op that follows this one, and all that is inside it. */
static inline size_t display_list_next(const DisplayList *display_list, size_t index)
{
    const DisplayGroup *group = draw_op_group(display_list, &display_list->ops.items[index]);
    if (!group)
        return index + 1;
    return group->end ? group->end : display_list->ops.count;
}

static inline Box draw_op_bounds(const DrawOp *op)
{
    return op->opens && box_is_everywhere(op->state.box) ? EVERYWHERE
                                                         : draw_state_bounds(&op->state);
}

/* Returns NULL if the op has no drawable. */
static inline const Drawable *draw_op_drawable(const DisplayList *display_list, const DrawOp *op)
{
    return op->drawable ? drawable_at(&display_list->drawables, op->drawable - 1) : NULL;
}

/* Whether the op's own material has smooth edges. */
static inline bool draw_op_is_smooth(const Resources *resources, const DisplayList *display_list,
                                     const DrawOp *op)
{
    if (resources->smooth_materials == 0)
        return false;
    const Material *material = display_list_style(display_list, op->style).material;
    if (!material)
        material = material_in_slot(resources, id_slot(resources->default_material.id));
    return material->smooth_edges;
}

/* Returns how many pixels beyond its bounds the op may draw on. */
static inline int32_t draw_op_margin(const Resources *resources, const DisplayList *display_list,
                                     const DrawOp *op)
{
    if (op->drawable)
        return ANTIALIASING_MARGIN;
    return draw_op_is_smooth(resources, display_list, op) ? SMOOTH_EDGE_MARGIN : 0;
}

#endif
