/* The draw state: how a piece of content lies on its layer, and what colours it.
 *
 * A node has one and so does each call of the canvas, so whatever both can show, such as triangles,
 * a shape or text, is drawn by one function that cannot tell them apart. */
#ifndef DIP_CORE_RECORD_DRAW_STATE_H
#define DIP_CORE_RECORD_DRAW_STATE_H

#include "core/record/writer.h"

#include <diptych/mesh.h>

/* A point p of the content is at matrix * p + position. The struct is hashed as raw bytes, so it
 * must have no padding. */
typedef struct DrawState {
    Matrix matrix;
    dip_point position;
    Box box; /* The bounds of the content, before the matrix. */
    dip_color tint;
    float opacity;
} DrawState;

/* A draw state as one view shows it, with all else that writing its content takes. */
typedef struct DrawContext {
    Writer *writer;
    const LayerView *layer_view;
    DrawState state;
    BatchState batch_state; /* Has the material and the constants. The content sets the rest. */
    Rect clip;              /* The clip is on the surface, and within the layer view's clip. */
    bool has_moved;         /* The content is a node that has MEMBER_HAS_MOVED. */
} DrawContext;

typedef struct TriangleList {
    const dip_vertex *vertices; /* Three vertices for each triangle. */
    size_t vertex_count;
    const dip_point *points; /* Positions in doubles that replace the vertices' own; or NULL. */
    const Texture *texture;
    Rect frame;
    /* A linear sampler averages over at least this many texels. Only an axis that is so averaged
     * over all of the frame may be trimmed. */
    MipFootprint least_footprint;
    Trim trim;
    /* Smooth edges take one of these two: a mask for every triangle, or the boundary of the list
     * that the triangles come from. */
    const Mask *mask;
    struct Boundary *boundary;
    const uint32_t *numbers; /* Each triangle's place in that list. NULL if this is all of it. */
} TriangleList;

void dip_write_triangles(const DrawContext *context, const TriangleList *triangles);

static inline const Material *context_material(const DrawContext *context)
{
    return context->writer->material ? context->writer->material : context->batch_state.material;
}

/* Returns the content's bounds on its layer. */
static inline Box draw_state_bounds(const DrawState *state)
{
    return box_translate(box_pad(matrix_apply_box(state->matrix, state->box)), state->position.x,
                         state->position.y);
}

/* Returns the surface point of the content's origin. On a layer that snaps it is rounded, unless
 * that could part content with hard edges from a neighbour. */
static inline dip_point draw_context_position(const DrawContext *context, bool has_hard_edges)
{
    const LayerView *layer_view = context->layer_view;
    const DrawState *state = &context->state;
    bool rounds = layer_view->is_whole &&
                  (context->has_moved || !has_hard_edges ||
                   has_whole_size(matrix_multiply(layer_view->matrix, state->matrix), state->box));
    return layer_view_position(layer_view, state->position, rounds);
}

/* Returns the colour that multiplies the content's own colours. */
static inline Pixel draw_state_tint(const DrawState *state, const LayerView *layer_view)
{
    return pixel_from_faded_color(color_multiply(state->tint, layer_view->tint),
                                  state->opacity * layer_view->opacity);
}

#endif
