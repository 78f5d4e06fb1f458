/* What the files that write figures share. */
#ifndef DIP_CORE_COMPONENTS_SVG_FIGURE_DRAW_H
#define DIP_CORE_COMPONENTS_SVG_FIGURE_DRAW_H

#include "core/components/svg/svg.h"
#include "core/record/compose/composing.h"

/* What all the figures of one picture are written with. */
typedef struct FigurePen {
    Writer *writer;
    BatchState batch_state;
    dip_color color; /* For `currentColor`. */
    bool is_in_tile;
} FigurePen;

/* `view` shows the figure's parent. */
void dip_figure_write(const FigurePen *pen, const LayerView *view, const Figure *figure);
/* Writes a figure with neither the picture's material nor the draw's, as a mask or a tile is. */
void dip_figure_write_plain(const FigurePen *pen, const LayerView *view, const Figure *figure);
/* Writes a figure that is a part of a shape, with this paint in place of its own. */
void dip_figure_fill(const FigurePen *pen, const LayerView *view, const Figure *figure,
                     FigurePaint paint);
void dip_figure_tile(const FigurePen *pen, const LayerView *view, const Figure *figure);

static inline bool view_enter_transform(const LayerView *outer, dip_transform transform,
                                        LayerView *inner)
{
    return dip_view_enter(outer, transform_matrix(transform),
                          (dip_point){transform.dx, transform.dy}, false, inner);
}

#endif
