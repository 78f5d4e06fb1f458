/** @file
 * Picking finds what is drawn at a point, by the same rules as drawing. */
#ifndef DIPTYCH_PICK_H
#define DIPTYCH_PICK_H

#include "base.h"

DIP_BEGIN_DECLS

typedef enum dip_pick_mode {
    DIP_PICK_SHAPE = 0, /**< Anything that covers the pixel, however transparent it is there. */
    DIP_PICK_ALPHA = 1  /**< Only what gives the pixel an alpha above zero. */
} dip_pick_mode;

/** How to pick. */
typedef struct dip_pick_desc {
    dip_pick_mode mode;
    /** The layers to look at, in any order. The pick sees through the rest. Default (NULL): all. */
    const dip_layer *layers;
    size_t layer_count;
    DIP_RESERVED(8);
} dip_pick_desc;

typedef struct dip_hit {
    bool found; /**< If nothing was found, the other fields are zero. */
    dip_view view;
    dip_layer layer;
    dip_component component; /**< The type of what was hit. */
    dip_sprite sprite;       /**< The sprite that was hit, or zero. */
    dip_node node;           /**< The node that was hit, or zero. */
    /** The cell, if the node is a tile map; that of the first repeat if it wraps. */
    dip_cell cell;
    uint32_t tile;     /**< What that cell holds; zero for anything else. */
    uint64_t user;     /**< The user value of what was hit. */
    dip_node parent;   /**< The group that the sprite or the node lies in, or zero. */
    uint64_t run_user; /**< The user value of the run of text that was hit, or zero. */
    DIP_RESERVED(6);
} dip_hit;

/** Finds the topmost thing that the scene, as it stands, draws on the pixel at a logical point. It
 * goes by the default render script, and uses the same coverage rule and clips as drawing. A view's
 * opaque background hides the views beneath it. A custom material is not run, a target counts
 * as opaque, and a group's clip and masks count but its effects do not. A view that the script
 * draws on a target is picked where that target is shown. Finding nothing is not a failure. `desc`
 * may be NULL.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_pick(dip_renderer *renderer, dip_point logical, const dip_pick_desc *desc,
                            dip_hit *hit);

DIP_END_DECLS
#endif
