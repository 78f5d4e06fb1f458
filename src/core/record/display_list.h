/* A display list: what the canvas was told to draw in one place, as plain data. */
#ifndef DIP_CORE_RECORD_DISPLAY_LIST_H
#define DIP_CORE_RECORD_DISPLAY_LIST_H

#include "core/record/drawable.h"

#include <diptych/canvas.h>

/* The canvas's state, bar its transform. */
typedef struct DrawStyle {
    Material *material; /* NULL: that of wherever it is drawn. */
    Rect clip;          /* In view pixels. */
    ConstantRange constants;
    uint64_t user;
    uint64_t hash; /* Of all but that. */
} DrawStyle;

/* One drawing call: an image if it has no vertices and no drawable. */
typedef struct DrawOp {
    DrawState state;
    /* These are hashed as they lie, so they have no padding. */
    struct {
        Rect frame;
        Trim trim;
        uint32_t flip;
        uint32_t vertex_count;
    } image;
    Texture *texture;
    uint32_t style; /* An index plus one, or zero for the plain one. */
    uint32_t first_vertex;
    uint32_t drawable; /* The index of its first word plus one, or zero. */
} DrawOp;

typedef ARRAY(dip_vertex) Vertices;

/* All zero, it is empty. It is a user of its textures and materials. */
typedef struct DisplayList {
    ARRAY(DrawOp) ops;
    ARRAY(DrawStyle) styles;
    Vertices vertices;
    Words drawables;
    ConstantStore constants;
} DisplayList;

typedef struct RecorderState {
    Matrix matrix;
    dip_point offset;
    uint32_t style;
} RecorderState;

/* Where the canvas is drawing, and how. */
typedef struct Recorder {
    DisplayList *display_list; /* NULL: nowhere. */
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

/* Empties it, but keeps its memory. */
void dip_display_list_clear(dip_renderer *renderer, DisplayList *display_list);
/* Frees its memory without letting go of anything: clear it first, unless all is being freed. */
void dip_display_list_free(const dip_renderer *renderer, DisplayList *display_list);

/* Gives the number of a draw style like this one, adding it if need be. */
bool dip_display_list_add_style(dip_renderer *renderer, DisplayList *display_list, DrawStyle style,
                                uint32_t *number);

/* Of everything that its pixels depend on, bar its vertices and the contents of its texture and
 * material. */
uint64_t dip_draw_op_hash(const DisplayList *display_list, const DrawOp *op);

/* `material` is for a draw style that has none. */
void dip_draw_op_write(Writer *writer, const LayerView *layer_view, const DisplayList *display_list,
                       const DrawOp *op, const Material *material);

static inline DrawStyle display_list_style(const DisplayList *display_list, uint32_t number)
{
    return number ? display_list->styles.items[number - 1] : (DrawStyle){.clip = NO_CLIP};
}

/* NULL if it has none. */
static inline const Drawable *draw_op_drawable(const DisplayList *display_list, const DrawOp *op)
{
    return op->drawable ? drawable_at(&display_list->drawables, op->drawable - 1) : NULL;
}

/* How many pixels around its bounds it may draw on. */
static inline int32_t draw_op_margin(const DrawOp *op)
{
    return op->drawable ? ANTIALIASING_MARGIN : 0;
}

/* Every pixel that it can cover. */
static inline Rect draw_op_pixels(const DisplayList *display_list, const DrawOp *op,
                                  const LayerView *layer_view)
{
    return rect_intersect(
        layer_view_reach(layer_view, draw_state_bounds(&op->state), draw_op_margin(op)),
        layer_view_clip(layer_view, display_list_style(display_list, op->style).clip));
}

#endif
