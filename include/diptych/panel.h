/** @file
 * Panels: an image that fills a box of any size, in nine slices or by repeating.
 *
 * While a panel is aligned with the screen's axes, its slices are rounded to whole pixels. They
 * never overlap or leave a gap, at any angle. */
#ifndef DIPTYCH_PANEL_H
#define DIPTYCH_PANEL_H

#include "node.h"

DIP_BEGIN_DECLS

typedef struct dip_panel {
    dip_texture texture; /**< This or `atlas_frame` is required. */
    dip_rect frame;      /**< In texels, inside the texture. Default: all of it. */
    dip_atlas_frame atlas_frame;
    dip_box box; /**< The box to fill. A negative side reaches the other way. */
    /** The texels at each side that keep their size, unless the box is too small for them. At least
     * one texel must be left between them. */
    struct {
        int32_t left, top, right, bottom;
    } border;
    float texel_size; /**< The size of one texel, in units. Default 1. */
    /** The part between the borders repeats, instead of stretching. On an axis where one repeat
     * would be under two pixels long, the panel shows the pattern's mean, under either sampler. */
    bool tiled;
    dip_point scroll; /**< Moves the repeats right and down, in units. */
    DIP_RESERVED(8);
} dip_panel;

/** Creates a panel. `node` may be NULL.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Yours until dip_node_destroy().
 * @thread The renderer's. */
DIP_API dip_node dip_panel_create(dip_renderer *renderer, const dip_node_desc *node,
                                  const dip_panel *panel);

/** Replaces a panel's image and box.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_panel_set(dip_renderer *renderer, dip_node node, const dip_panel *panel);

/** Draws a panel on the canvas.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_panel(dip_renderer *renderer, const dip_panel *panel);

DIP_END_DECLS
#endif
