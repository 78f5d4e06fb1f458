/* A panel, as a drawable. */
#ifndef DIP_CORE_COMPONENTS_PANEL_PANEL_H
#define DIP_CORE_COMPONENTS_PANEL_PANEL_H

#include "core/record/drawable.h"

/* Across, or down. It is hashed as it lies, so it has no padding. */
typedef struct PanelAxis {
    double length, scroll; /* In units. */
    int32_t cuts[4];       /* In the texture: the frame's edges, and the borders' between them. */
    int32_t kept[2];       /* The edges of what is not trimmed away. */
} PanelAxis;

typedef struct Panel {
    Drawable drawable;
    Texture *texture;
    PanelAxis axes[2];
    double texel_size;
    bool tiled;
} Panel;

const DrawableKind *dip_panel_drawable_kind(void);

#endif
