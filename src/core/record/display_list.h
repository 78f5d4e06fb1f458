/* A display list keeps what the canvas was told to draw in one place, as plain data. Each call
 * becomes a draw op. The ops are hashed to find what differs from the last frame, and are written
 * into the frame record when their pixels are needed. */
#ifndef DIP_CORE_RECORD_DISPLAY_LIST_H
#define DIP_CORE_RECORD_DISPLAY_LIST_H

#include "core/record/cull.h"
#include "core/record/drawable.h"

#include <diptych/canvas.h>

/* The canvas's state apart from its transform. Consecutive draw ops share one. */
typedef struct DrawStyle {
    Material *material; /* NULL means the default of the place where the op is drawn. */
    Rect clip;          /* The clip is in view pixels. */
    uint32_t clip_path; /* An index among the clip paths plus one, or zero. */
    ConstantRange constants;
    uint64_t user;
    uint64_t hash; /* The hash of every field except `user`. */
} DrawStyle;

/* One drawing call. It draws an image if it has no vertices and no drawable. */
typedef struct DrawOp {
    DrawState state;
    /* These fields are hashed as raw bytes, so they must have no padding. */
    struct {
        Rect frame;
        Trim trim;
        uint32_t flip;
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
} DrawOp;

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
} RecorderState;

/* A recorder says which display list the canvas is adding to, and with what state. */
typedef struct Recorder {
    DisplayList *display_list; /* NULL while the canvas has nowhere to draw. */
    bool is_incomplete;        /* A call ran out of room, so the frame must fail. */
    RecorderState state;
    int32_t depth;
    RecorderState saved[DIP_MAX_CANVAS_DEPTH];
} Recorder;

static inline void recorder_start(Recorder *recorder, DisplayList *display_list)
{
    recorder->display_list = display_list;
    recorder->state = (RecorderState){.matrix = {1, 0, 0, 1}};
    recorder->depth = 0;
}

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

/* Writes an op into the frame record. `material` is used if the op's style has none. */
void dip_draw_op_write(Writer *writer, const LayerView *layer_view, const DisplayList *display_list,
                       const DrawOp *op, const Material *material);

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
    return number ? display_list->styles.items[number - 1] : (DrawStyle){.clip = NO_CLIP};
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

/* Returns a rectangle that holds every pixel that the op can cover. */
static inline Rect draw_op_pixels(const Resources *resources, const DisplayList *display_list,
                                  const DrawOp *op, const LayerView *layer_view)
{
    DrawStyle style = display_list_style(display_list, op->style);
    Rect pixels = rect_intersect(layer_view_reach(layer_view, draw_state_bounds(&op->state),
                                                  draw_op_margin(resources, display_list, op)),
                                 layer_view_clip(layer_view, style.clip));
    for (const ClipPath *clip = display_list_clip_path(display_list, style.clip_path); clip;
         clip = display_list_clip_path(display_list, clip->outer))
        pixels =
            rect_intersect(pixels, layer_view_reach(layer_view, clip->bounds, ANTIALIASING_MARGIN));
    return pixels;
}

#endif
