/* A layer view: one layer as one view shows it. It holds everything about the two that affects a
 * pixel, so a frame whose layer views equal the last frame's has nothing to repaint for them. */
#ifndef DIP_CORE_SCENE_LAYER_VIEW_H
#define DIP_CORE_SCENE_LAYER_VIEW_H

#include "core/base/displacement.h"
#include "core/base/region.h"
#include "core/vector/ink.h"

#include <diptych/layer.h>

/* The first field of a layer and of a view: its place in the drawing order. */
typedef struct Rank {
    int64_t order;
    uint64_t serial;
} Rank;

static inline bool ranks_below(const Rank *a, const Rank *b)
{
    return a->order != b->order ? a->order < b->order : a->serial < b->serial;
}

/* The backbuffer or a target, as views are drawn on it. Viewports, cameras and transitions work in
 * `size`, and the result is displaced onto the pixels. Only the backbuffer at native resolution has
 * a displacement that does anything. */
typedef struct ViewSurface {
    dip_size size, pixels;
    Displacement to_pixels;
    Rect visible; /* The part of `size` that a fit by covering does not cut off. */
} ViewSurface;

static inline ViewSurface unscaled_surface(dip_size size)
{
    return (ViewSurface){size, size, NO_DISPLACEMENT, rect_of_size(size)};
}

/* A layer view's own flags, beside its layer's. */
enum {
    LAYER_IS_DISPLACED = 1 << 16, /* A transition moves it away from what a frustum takes in. */
    LAYER_REPEATS = 1 << 17
};

typedef struct LayerView {
    dip_layer layer;
    Rank rank;        /* The layer's rank. */
    uint32_t pass;    /* The index of the pass in the plan. */
    bool has_changed; /* The plan that it was compared with has no equal layer view. */
    bool is_smoothed; /* A draw replaces the content's materials with one that has smooth edges. */
    Rect unchanged; /* If only the clip has changed, what both clips hold. Otherwise it is empty. */
    uint32_t flags; /* The layer's flags. */
    float opacity;
    dip_color tint; /* That of the groups that the view has entered. */
    /* A point p of the layer is at matrix * (p - origin) + anchor on the surface. Subtracting first
     * keeps a distant scene as exact as one at the origin. */
    Matrix matrix;
    dip_point origin, anchor;
    double slack;           /* How many pixels rounding and snapping can move an edge. */
    Rect viewport;          /* The viewport, cut down to the surface. */
    Rect whole_viewport;    /* The viewport before that, and before ViewSurface.to_pixels. */
    Rect clip;              /* The layer's clip, cut down to the viewport. */
    Displacement from_view; /* From view pixels to the surface's. */
    /* Added to a point of the layer, this gives the world point that appears in the same place. It
     * matters only to a frustum. */
    dip_point to_world;
    /* A layer that repeats has a layer view for each copy, side by side in the plan. */
    dip_point shift;      /* How far this copy lies from the original, in the layer's units. */
    uint16_t more_copies; /* For the first: how many follow. */
    bool is_later_copy;
    /* These are set only on a layer that snaps; see snapping.h. */
    bool is_whole;                 /* The camera's matrix takes whole numbers to whole numbers. */
    const struct Member *followed; /* The pointer is only compared, never read. */
    dip_point focus; /* Where on the layer a camera that the program moves is, or infinitely far. */

    /* The rest is for groups: see group_view.h. */
    bool is_loose, is_mask;
    Rect spread,
        visible; /* If it is loose: a change's reach, and the pixels that it stays within. */
    /* For a composed layer or view: its style's first word in the plan plus one, and its clip and
     * viewport before that style loosened them. */
    uint32_t style;
    bool reads_anywhere,
        paints_all; /* The second says that the style's output is not its content's. */
    /* The number, from one, of the pass's command in which the style changes what is behind it; or
     * zero. A view has one in the pass in which it does so. See frame/leading_draws.c. */
    uint32_t leading_draw;
    uint64_t style_hash;
    Rect outer_clip, outer_viewport;
} LayerView;

/* This slack is a few units in the last place of a double. */
#define RELATIVE_SLACK 2e-15

/* Content that is antialiased, or rounded to pixels, may reach this far past its bounds. */
enum {
    ANTIALIASING_MARGIN = 2,
    SMOOTH_EDGE_MARGIN = 1 /* The margin of a sprite or a mesh whose material has smooth edges. */
};

/* The part of a layer view that a frame has to draw. */
typedef struct Area {
    const LayerView *layer_view;
    Box bounds;           /* The area's bounds on the layer. */
    const Region *region; /* NULL if all that the bounds hold is wanted. */
    int32_t margin;       /* The antialiasing margin of the content being sought. */
    Visits *visits;       /* Where a query counts its work, or NULL. */
    /* If this is not NULL, a query offers it the bounds of clusters of members, with the visitor's
     * context. It returns true to have a cluster passed over. */
    bool (*skips_cluster)(void *context, Box bounds);
} Area;

/* A clip that cuts nothing, wherever the view is. */
#define NO_CLIP ((Rect){-(1 << 29), -(1 << 29), 1 << 29, 1 << 29})

/* Makes a layer view that shows view pixels as they are, on no layer. The viewport may reach past
 * the surface. */
LayerView dip_place_pixels(Rect viewport, ViewSurface surface);

/* Returns the view of a copy of the layer that lies this much further on. */
LayerView dip_layer_view_shifted(const LayerView *layer_view, dip_point shift);

bool dip_layer_views_equal(const LayerView *a, const LayerView *b);
/* Returns a hash of what that compares. */
uint64_t dip_layer_view_hash(const LayerView *layer_view);

/* Gives the area that lies in `pixels`, and in the region if there is one. Returns false if it is
 * empty. */
bool dip_layer_view_area(const LayerView *layer_view, Rect pixels, const Region *region,
                         Area *area);

static inline dip_point snap_point(dip_point point)
{
    return (dip_point){floor(point.x + 0.5), floor(point.y + 0.5)};
}

static inline dip_point layer_view_to_surface(const LayerView *layer_view, dip_point point)
{
    dip_point relative = {point.x - layer_view->origin.x, point.y - layer_view->origin.y};
    dip_point turned = matrix_apply(layer_view->matrix, relative);
    return (dip_point){turned.x + layer_view->anchor.x, turned.y + layer_view->anchor.y};
}

/* Intersects the layer view's clip with another that is given in view pixels. */
static inline Rect layer_view_clip(const LayerView *layer_view, Rect clip)
{
    if (rect_equal(clip, NO_CLIP))
        return layer_view->clip;
    return displaced_pixels(layer_view->from_view, box_of_rect(clip), layer_view->clip);
}

/* Whether the edges of logical pixels may lie inside the surface's, as at native resolution. */
static inline bool layer_view_splits_pixels(const LayerView *layer_view)
{
    return layer_view->from_view.scale != floor(layer_view->from_view.scale);
}

/* Moves what the view shows by whole pixels, but not its clip or its viewport. */
static inline void layer_view_move(LayerView *layer_view, dip_size by)
{
    dip_point offset = {by.width, by.height};
    layer_view->anchor = point_add(layer_view->anchor, offset);
    layer_view->from_view.offset = point_add(layer_view->from_view.offset, offset);
}

/* Returns how far an offscreen's layer view has been moved from one of the same view in the plan.
 */
static inline dip_size layer_view_moved_by(const LayerView *moved, const LayerView *planned)
{
    dip_point by = snap_point(point_subtract(moved->from_view.offset, planned->from_view.offset));
    return (dip_size){(int32_t)by.x, (int32_t)by.y};
}

static inline dip_point layer_view_to_layer(const LayerView *layer_view, dip_point point)
{
    dip_point relative = {point.x - layer_view->anchor.x, point.y - layer_view->anchor.y};
    dip_point turned = matrix_apply(matrix_invert(layer_view->matrix), relative);
    return (dip_point){turned.x + layer_view->origin.x, turned.y + layer_view->origin.y};
}

/* Returns the box of the surface that something within a box of the layer, plus a margin, lies in.
 */
static inline Box layer_view_box(const LayerView *layer_view, Box box, int32_t margin)
{
    box = box_translate(box, -layer_view->origin.x, -layer_view->origin.y);
    box = matrix_apply_box(layer_view->matrix, box);
    box = box_translate(box, layer_view->anchor.x, layer_view->anchor.y);
    return box_grow(box, layer_view->slack + margin);
}

/* Returns every pixel that it can cover. */
static inline Rect layer_view_reach(const LayerView *layer_view, Box box, int32_t margin)
{
    return box_pixels(layer_view_box(layer_view, box, margin), layer_view->clip);
}

static inline Rect layer_view_pixels(const LayerView *layer_view, Box box)
{
    return layer_view_reach(layer_view, box, 0);
}

/* Starts a search for the ink of content whose point p is at matrix * p + position on the layer.
 * The margin allows for rounded corners and smooth edges. */
static inline InkQuery layer_view_ink_query(const LayerView *layer_view, Matrix matrix,
                                            dip_point position, Rect pixels, InkVisitor visit,
                                            void *context)
{
    return (InkQuery){.matrix = matrix_multiply(layer_view->matrix, matrix),
                      .position = layer_view_to_surface(layer_view, position),
                      .margin = layer_view->slack + ANTIALIASING_MARGIN,
                      .bounds = pixels,
                      .visit = visit,
                      .context = context};
}

/* Returns how many units of the layer a pixel can span, along either axis. */
static inline double layer_view_pixel_size(const LayerView *layer_view)
{
    Matrix m = layer_view->matrix;
    return max_real(fabs(m.yy) + fabs(m.xy), fabs(m.yx) + fabs(m.xx)) / fabs(matrix_determinant(m));
}

/* Widens an area for content that may draw this many pixels beyond its bounds. */
static inline Area area_grown(Area area, int32_t margin)
{
    area.margin = margin;
    area.bounds = box_grow(area.bounds, margin * layer_view_pixel_size(area.layer_view));
    return area;
}

static inline Area area_with_margin(Area area)
{
    return area_grown(area, ANTIALIASING_MARGIN);
}

static inline bool area_touches(const Area *area, Box box)
{
    return boxes_touch(area->bounds, box) &&
           (!area->region ||
            region_touches(area->region, layer_view_reach(area->layer_view, box, area->margin)));
}

#endif
