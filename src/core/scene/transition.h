/* A transition is what tweens do to the picture of a layer or a view: fade it, move it, magnify it
 * and uncover it. It changes nothing in the world.
 *
 * Moving, magnifying and an upright wipe only change the layer view. A fade, an iris and a slanted
 * wipe make the plan compose the picture, as if its style had asked for them. */
#ifndef DIP_CORE_SCENE_TRANSITION_H
#define DIP_CORE_SCENE_TRANSITION_H

#include "core/scene/group_style.h"

typedef struct Transition {
    double opacity, reveal, magnification;
    dip_point slide; /* In widths and heights of the viewport. */
    dip_point shake; /* In whole pixels. */
    bool is_iris;
    dip_point direction;                    /* A wipe's, of length one. */
    dip_vec2 iris_center, magnified_center; /* As fractions of the viewport. */
} Transition;

#define NO_TRANSITION                                                                              \
    ((Transition){.opacity = 1, .reveal = 1, .magnification = 1, .direction = {1, 0}})

/* A point p of the surface goes to scale * p + offset. */
typedef struct Displacement {
    double scale;
    dip_point offset;
} Displacement;

/* Returns the slide in whole pixels. Here and below, the viewport may reach past the surface. */
dip_size dip_transition_slide(const Transition *transition, Rect viewport);
/* Returns the slide and the magnification together. */
Displacement dip_transition_displacement(const Transition *transition, Rect viewport);
/* Returns the box that the picture stays within before it is displaced. It may be EVERYWHERE. */
Box dip_transition_box(const Transition *transition, Rect viewport);

bool dip_transition_composes(const Transition *transition);
/* Adds the fade and the reveal to a copy of a style. */
void dip_transition_restyle(const Transition *transition, Rect viewport, GroupStyle *style);

static inline dip_point displace_point(Displacement displacement, dip_point point)
{
    return (dip_point){point.x * displacement.scale + displacement.offset.x,
                       point.y * displacement.scale + displacement.offset.y};
}

static inline Box displace_box(Displacement displacement, Box box)
{
    dip_point first = displace_point(displacement, (dip_point){box.left, box.top});
    dip_point last = displace_point(displacement, (dip_point){box.right, box.bottom});
    return (Box){first.x, first.y, last.x, last.y};
}

static inline bool displaces(Displacement displacement)
{
    return displacement.scale != 1 || !point_equal(displacement.offset, (dip_point){0, 0});
}

#endif
