/* A transition is what tweens do to the picture of a layer or a view: fade it, move it, magnify it
 * and uncover it. It changes nothing in the world.
 *
 * Moving, magnifying and an upright wipe only change the layer view. A fade, an iris and a slanted
 * wipe make the plan compose the picture, as if its style had asked for them. */
#ifndef DIP_CORE_SCENE_TRANSITION_H
#define DIP_CORE_SCENE_TRANSITION_H

#include "core/base/displacement.h"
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

/* Returns the slide in whole pixels. Here and below, the viewport may reach past the surface. */
dip_size dip_transition_slide(const Transition *transition, Rect viewport);
/* Returns the slide and the magnification together. */
Displacement dip_transition_displacement(const Transition *transition, Rect viewport);
/* Returns the box that the picture stays within before it is displaced. It may be EVERYWHERE. */
Box dip_transition_box(const Transition *transition, Rect viewport);

bool dip_transition_composes(const Transition *transition);
/* Adds the fade and the reveal to a copy of a style. */
void dip_transition_restyle(const Transition *transition, Rect viewport, GroupStyle *style);

#endif
