/* Random shapes, each with its outline as the oracle takes it. */
#ifndef DIP_TESTS_PROPERTY_FIGURES_H
#define DIP_TESTS_PROPERTY_FIGURES_H

#include "property/oracle.h"
#include "support/random.h"

/* The shape points into the struct, which must therefore stay where it is. */
typedef struct Specimen {
    dip_shape shape;
    dip_point points[MOST_PIECES];
    float radii[4];
    Figure figure; /* The outline, or the middle of a line or an arc. */
} Specimen;

/* Makes a shape with no paint, about as large as the picture, around the origin. A path is made of
 * straight lines unless it `has_curves`, and is the caller's to destroy. */
void specimen_make(Specimen *specimen, dip_renderer *renderer, Random *random, dip_shape_kind kind,
                   bool has_curves);

/* Gives the outline of any shape but a path, with its box drawn in by `inset`. */
void figure_of_shape(Figure *figure, const dip_shape *shape, double inset);

/* Returns a transform that takes `centre` to near the middle of the picture: upright, turned, or
 * turned and sheared, and perhaps mirrored. */
dip_transform random_placement(Random *random, dip_point centre, double zoom);

#endif
