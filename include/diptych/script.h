/** @file
 * The render script: what a scene frame draws, where, and in what order.
 *
 * The script runs once in each scene frame and only records. Its commands are compared with the
 * last frame's: an unchanged command repaints nothing, and one that differs repaints at most its
 * viewport.
 *
 * A script may edit the scene, but may not destroy anything, load an atlas, map, font or SVG, or
 * call dip_canvas_begin(). The canvas draws in pixels of the current viewport. The dip_script_
 * functions are refused anywhere else. */
#ifndef DIPTYCH_SCRIPT_H
#define DIPTYCH_SCRIPT_H

#include "material.h"

/** The most clears, draws and choices of a view or target in one frame. */
#define DIP_MAX_COMMANDS 65536

DIP_BEGIN_DECLS

/** Depth is the layer, then z, then y where the layer asks. Ties keep creation order. */
typedef enum dip_draw_order {
    DIP_ORDER_BACK_TO_FRONT = 0,
    DIP_ORDER_FRONT_TO_BACK = 1,
    DIP_ORDER_CREATION = 2 /**< Depth is ignored. */
} dip_draw_order;

/** A volume of the world, where an entry's z is its third coordinate. What lies on a layer with
 * parallax or an offset is tested where it appears. Overlays and groups are never culled. */
typedef struct dip_frustum_desc {
    float matrix[16]; /**< A view-projection matrix as GL takes it, column by column. */
    /** Subtracted from positions first, so that a distant camera loses nothing to floats. */
    dip_point origin;
    bool near_and_far; /**< Default: only the four sides cull. */
    DIP_RESERVED(2);
} dip_frustum_desc;

typedef struct dip_draw_desc {
    /** The predicate: an entry is drawn if its material has all of these tags. Default: every entry
     * is drawn. */
    const char *tags;
    const dip_frustum_desc *frustum; /**< Default: nothing more is culled. */
    const dip_constant *constants;   /**< These override the materials' constants. */
    size_t constant_count;
    dip_draw_order order;
    /** Draws everything with this material. The predicate still tests each entry's own material. */
    dip_material material;
    DIP_RESERVED(8);
} dip_draw_desc;

/** Replaces the script. NULL brings back the default one.
 * @fails ARGUMENT, STATE. @ownership Keeps `script` and `user` until the next call.
 * @thread The renderer's. */
DIP_API dip_result dip_set_script(dip_renderer *renderer,
                                  void (*script)(dip_renderer *renderer, void *user), void *user);

/** Does what the default script does: for each visible view, its background and then one draw of
 * everything. It goes to the current target, and leaves no view chosen.
 * @fails ARGUMENT, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_script_default(dip_renderer *renderer);

/** Sends what follows to a target, or with a zero id to the backbuffer, where a script begins. It
 * leaves no view chosen.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_script_use_target(dip_renderer *renderer, dip_texture target);

/** Sends what follows through a view as it now stands, hidden or not. A view without a viewport of
 * its own fills the target.
 *
 * With no view chosen, or a zero id, clears and the canvas cover the whole target and draws go
 * through the default view.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_script_use_view(dip_renderer *renderer, dip_view view);

/** Sets the current viewport to a colour, replacing what is there.
 * @fails ARGUMENT, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_script_clear(dip_renderer *renderer, dip_color color);

/** Draws what the view shows and `draw` selects. NULL means every default.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_script_draw(dip_renderer *renderer, const dip_draw_desc *draw);

/** Gives the frustum of what a view shows, with z from -1,000 to 1,000.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_view_frustum(dip_renderer *renderer, dip_view view,
                                    dip_frustum_desc *frustum);

/** Describes the last scene frame: its counters, each draw and its batches, and why each batch
 * ended. The bitmap backend records only what touches the dirty region, so set `full-redraw` to see
 * it all. The text is for people and may change. NULL on failure.
 * @fails ARGUMENT, MEMORY, STATE. @ownership Lent until the next call. @thread The renderer's. */
DIP_API const char *dip_dump_frame(dip_renderer *renderer);

DIP_END_DECLS
#endif
