/* Panels: nine-slice images, whose borders keep their size while the middle stretches or repeats. A
 * panel is a drawable, so that nodes and the canvas share its code. It stores only where each axis
 * is cut; the slices are worked out each time that it is drawn. */
#ifndef DIP_CORE_COMPONENTS_PANEL_PANEL_H
#define DIP_CORE_COMPONENTS_PANEL_PANEL_H

#include "core/record/drawable.h"

/* A panel's horizontal or vertical axis. Its bytes are hashed, so it must have no padding. */
typedef struct PanelAxis {
    double length, scroll; /* In units. */
    int32_t cuts[4]; /* In texels: the frame's two edges, with the borders' inner edges between. */
    int32_t kept[2]; /* The edges of what is not trimmed away. */
} PanelAxis;

typedef struct Panel {
    Drawable drawable;
    Texture *texture;
    PanelAxis axes[2];
    double texel_size;
    bool tiled;
    bool is_atlas_frame;
} Panel;

const DrawableKind *dip_panel_drawable_kind(void);

#endif
