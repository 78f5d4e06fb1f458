/* How a view shows what is inside a group.
 *
 * A group's children are drawn, found and damaged by the same code as a layer's members, through a
 * layer view that is derived from their parent's. *Entering* a group applies its transform and its
 * colour. Drawing then goes on in record/compose/composing.h. Damage and visibility instead
 * *loosen* the view: its clip takes in all that the effects can carry into sight, and its `spread`
 * says how far they do. */
#ifndef DIP_CORE_SCENE_GROUP_VIEW_H
#define DIP_CORE_SCENE_GROUP_VIEW_H

#include "core/scene/group_style.h"
#include "core/scene/layer_view.h"

/* What composing needs to know of a group, whether it is a node, a layer, a view or the canvas's.
 */
typedef struct GroupForm {
    const GroupStyle *style;
    Box content; /* It holds the children, in the group's units. It may be NO_BOX or EVERYWHERE. */
    int32_t margin; /* How many pixels the children may draw beyond that. */
    bool is_composed;
    bool reads_anywhere; /* A change anywhere inside may change all of the composed picture. */
} GroupForm;

/* Where a composed group's picture lies. */
typedef struct GroupFrame {
    Rect rect;        /* In the pixels of the view that the group lies in. It may be empty. */
    dip_point anchor; /* The view's anchor, from the corner of that rectangle. */
    int32_t grid_x,
        grid_y;    /* The corner's place on a grid of 256 pixels that moves with the group. */
    bool is_whole; /* None of the picture is left out for being out of sight. */
} GroupFrame;

/* Rounds the bounds of a group's children outwards, so that they seldom change, and cuts them down
 * to its clip. */
Box dip_group_content(const GroupStyle *style, Box children);
/* Returns the bounds of all that a group draws, in its own units. */
Box dip_group_box(const GroupStyle *style, Box content);

/* Gives the view of a group whose point p is at matrix * p + position in `outer`. Returns false if
 * the group is scaled to nothing. */
bool dip_view_enter(const LayerView *outer, Matrix matrix, dip_point position, bool is_tracked,
                    LayerView *inner);

/* These take a view that has entered the group. */
GroupFrame dip_group_frame(const LayerView *view, const GroupForm *form);
/* Returns the part of the view's clip that the style's clip may let through. */
Rect dip_style_clip(const LayerView *view, const GroupStyle *style);
/* Returns a rectangle that holds every pixel that the group can change. A mask changes all of its
 * parent, but that is left out, since only coming and going makes a difference there. */
Rect dip_group_pixels(const LayerView *view, const GroupForm *form);
/* Returns false if nothing inside can be seen. */
bool dip_view_loosen(LayerView *view, const GroupForm *form);

/* Returns the form of a layer or a view. */
static inline GroupForm whole_view_form(const GroupStyle *style, bool holds_backdrop)
{
    return (GroupForm){style, style->clip_word ? style->clip_box : EVERYWHERE, ANTIALIASING_MARGIN,
                       style->is_isolated,
                       style->is_isolated && (style->reads_anywhere || holds_backdrop)};
}

/* Returns how many pixels a group may draw beyond its box. Entering it rounds by up to one. */
static inline int32_t group_margin(const GroupStyle *style, int32_t children_margin)
{
    return children_margin + style->margin + 2;
}

/* Returns the pixels of the render target that a change to some pixels of a view can reach. */
static inline Rect layer_view_output(const LayerView *layer_view, Rect pixels)
{
    if (!layer_view->is_loose)
        return pixels;
    return rect_intersect(rect_spread(pixels, layer_view->spread), layer_view->visible);
}

#endif
