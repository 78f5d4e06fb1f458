/* A placement: one layer as one view shows it. It holds everything about the two that affects a
 * pixel, so a frame whose placements equal the last frame's has nothing to repaint for them. */
#ifndef DIP_CORE_SCENE_PLACEMENT_H
#define DIP_CORE_SCENE_PLACEMENT_H

#include "core/base/region.h"

#include <diptych/layer.h>

typedef struct Placement {
    dip_layer layer;
    uint32_t sheet; /* What it is drawn on. */
    uint32_t flags; /* The layer's. */
    float opacity;
    /* A point p of the layer is at matrix * (p - origin) + anchor on the surface. Subtracting first
     * keeps a distant scene as exact as one at the origin. */
    Matrix matrix;
    dip_point origin, anchor;
    double slack;  /* In pixels: how far rounding and snapping can move an edge from there. */
    Rect viewport; /* Within the surface. */
    Rect clip;     /* Within the viewport. */
    int32_t view_x, view_y; /* Where view pixels count from, which may be off the surface. */
    /* Added to a point of the layer, it gives the world point that appears in the same place. It
     * matters only to a frustum. */
    dip_point to_world;
    /* Only on a layer that snaps; see snapping.h. */
    bool is_whole;                 /* The camera's matrix is. */
    const struct Member *followed; /* It is compared, never read. */
    dip_point focus; /* Where on the layer a camera that the program moves is, or infinitely far. */
} Placement;

/* Content that is antialiased, or rounded to pixels, may reach this far past its bounds. */
enum {
    FRINGE_PIXELS = 2
};

/* The part of a placement that a frame has to draw. */
typedef struct Area {
    const Placement *placement;
    Box bounds;           /* On the layer. */
    const Region *region; /* NULL if all that the bounds hold is wanted. */
    int32_t fringe;       /* Of the content that it is for. */
} Area;

/* A clip that cuts nothing, wherever the view is. */
#define NO_CLIP ((Rect){-(1 << 29), -(1 << 29), 1 << 29, 1 << 29})

/* Shows view pixels as they are, on no layer. The viewport may reach past the surface. */
Placement dip_place_pixels(Rect viewport, dip_size surface);

bool dip_placements_equal(const Placement *a, const Placement *b);

/* The part that lies in `pixels` and in the region, if one is given. False if there is none. */
bool dip_placement_area(const Placement *placement, Rect pixels, const Region *region, Area *area);

static inline dip_point snap_point(dip_point point)
{
    return (dip_point){floor(point.x + 0.5), floor(point.y + 0.5)};
}

static inline dip_point placement_to_surface(const Placement *placement, dip_point point)
{
    dip_point relative = {point.x - placement->origin.x, point.y - placement->origin.y};
    dip_point turned = matrix_apply(placement->matrix, relative);
    return (dip_point){turned.x + placement->anchor.x, turned.y + placement->anchor.y};
}

/* The pixels that are left by the placement's clip and by one more, in view pixels. */
static inline Rect placement_clip(const Placement *placement, Rect clip)
{
    return rect_intersect(placement->clip,
                          rect_translate(clip, placement->view_x, placement->view_y));
}

static inline dip_point placement_to_layer(const Placement *placement, dip_point point)
{
    dip_point relative = {point.x - placement->anchor.x, point.y - placement->anchor.y};
    dip_point turned = matrix_apply(matrix_invert(placement->matrix), relative);
    return (dip_point){turned.x + placement->origin.x, turned.y + placement->origin.y};
}

/* Every pixel that something within a box of the layer, and this many pixels around, can cover. */
static inline Rect placement_reach(const Placement *placement, Box box, int32_t fringe)
{
    box = box_translate(box, -placement->origin.x, -placement->origin.y);
    box = matrix_apply_box(placement->matrix, box);
    box = box_translate(box, placement->anchor.x, placement->anchor.y);
    return box_pixels(box_grow(box, placement->slack + fringe), placement->clip);
}

static inline Rect placement_pixels(const Placement *placement, Box box)
{
    return placement_reach(placement, box, 0);
}

/* The same area, for content that has a fringe. */
static inline Area area_with_fringe(Area area)
{
    area.fringe = FRINGE_PIXELS;
    area.bounds =
        box_grow(area.bounds, FRINGE_PIXELS * sqrt(2 / matrix_determinant(area.placement->matrix)));
    return area;
}

static inline bool area_touches(const Area *area, Box box)
{
    return boxes_touch(area->bounds, box) &&
           (!area->region ||
            region_touches(area->region, placement_reach(area->placement, box, area->fringe)));
}

#endif
