/* Smooth edges, for a material that asks for them. Content is sampled as it is with hard edges, and
 * its outline becomes a mask. It must then also be drawn on its *fringe*: the pixels that it
 * touches, but whose centres lie outside it.
 *
 * A stamp reaches its fringe by covering all of its bounds. Triangles get a thin strip along each
 * edge of their boundary. */
#ifndef DIP_CORE_RECORD_SMOOTH_EDGES_H
#define DIP_CORE_RECORD_SMOOTH_EDGES_H

#include "core/primitive/triangle_mapping.h"
#include "core/record/draw_state.h"
#include "core/vector/boundary.h"

/* In pixels. No centre of a pixel that an edge touches is as far from it. */
#define FRINGE_WIDTH 0.75

enum {
    MOST_FRINGE_TRIANGLES = 3 /* Two for an edge's strip, and one to cap a sharp corner. */
};

/* Adds a stamp to the open object, which it may replace with another of the same batch state. */
void dip_writer_add_smooth_stamp(Writer *writer, const LayerView *layer_view, Rect clip,
                                 const Stamp *stamp);

/* Gives the mask of a box whose point p is at `matrix` * p + `position`, as dip_trace_mask() does.
 */
bool dip_trace_box_mask(Writer *writer, Box box, Matrix matrix, dip_point position, Rect viewport,
                        Rect clip, Mask *mask, Rect *bounds);

/* Finds the boundary of a list of triangles, in the renderer's own working memory. A NULL
 * `boundary` stands for one that lasts until the next call. Returns NULL after a failure. */
Boundary *dip_writer_find_boundary(Writer *writer, const dip_vertex *vertices, size_t vertex_count,
                                   Boundary *boundary);

/* A boundary whose point p is at `matrix` * p + `position` on the surface. */
typedef struct PlacedBoundary {
    Boundary *boundary;
    Matrix matrix;
    dip_point position;
    Rect viewport, clip;
} PlacedBoundary;

/* Adds an island's masks to the record, unless it has them. Returns whether any of it is wanted. */
bool dip_island_place(Writer *writer, const PlacedBoundary *placed, Island *island);

/* Makes the fringe along an edge of the triangle that has these corners, and returns how many
 * triangles that takes. `start` is the corner at which the edge starts, and `end` the other. */
size_t dip_fringe_make(const PlacedBoundary *placed, const BoundaryEdge *edge,
                       const Corner corners[3], int start, int end,
                       Corner fringe[MOST_FRINGE_TRIANGLES][3]);

/* Adds a stamp as writer_add_stamp() does, with smooth edges if the material asks for them. The
 * writer has no open object after a failure. */
static inline void writer_add_image(Writer *writer, const LayerView *layer_view, Rect clip,
                                    const Stamp *stamp)
{
    if (writer->batch_state.material->smooth_edges)
        dip_writer_add_smooth_stamp(writer, layer_view, clip, stamp);
    else
        writer_add_stamp(writer, layer_view, clip, stamp);
}

/* Multisampling smooths the edges of every triangle, so a mask would soften them a second time. */
static inline bool context_smooths_triangles(const DrawContext *context)
{
    return context_material(context)->smooth_edges && !context->writer->multisampled;
}

#endif
