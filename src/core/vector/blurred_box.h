/* The coverage of a rounded box after a Gaussian blur, which is what a shape's shadow is.
 *
 * A blurred rectangle is the product of two differences of the normal distribution function. Each
 * round corner then takes away the blurred piece that lies between its arc and the sharp corner:
 *
 * - If the radius is a few sigmas at most, the blur cannot tell that piece from a staircase of a
 *   few rectangles, and each of those is such a product too.
 * - If it is larger, the arc is nearly straight within the blur's reach, so the level follows from
 *   the distance to the arc, with a correction for its curvature.
 *
 * All of it is worked out along the box's own axes, so any affine transform will do. */
#ifndef DIP_CORE_VECTOR_BLURRED_BOX_H
#define DIP_CORE_VECTOR_BLURRED_BOX_H

#include "core/base/geometry.h"

/* In sigmas. Further than this from an edge, the blur changes a pixel by under half a level. */
#define BLUR_REACH 3.0F

enum {
    MOST_STAIRS = 6
};

/* A corner's piece, as a symmetrical staircase. Step k lies from ends[k - 1], or zero, to ends[k]
 * along one side, and is ends[count - 1 - k] deep. Those are fractions of the radius. */
typedef struct Staircase {
    float largest_radius; /* In sigmas: up to this, it is within 2 levels of the arc. */
    int32_t count;
    float ends[MOST_STAIRS];
} Staircase;

typedef struct BlurredCorner {
    float radii[2];          /* Along each axis. They are zero for a sharp corner. */
    const Staircase *stairs; /* NULL if the corner goes by the distance to its arc. */
} BlurredCorner;

/* One of the box's axes. Lengths along it are in sigmas. */
typedef struct BlurredAxis {
    float per_x, per_y; /* A pixel's place along it grows by these, from zero at the anchor. */
    float low, high;    /* The places of the box's two sides. */
} BlurredAxis;

typedef struct BlurredBox {
    int32_t x, y; /* The anchor: a pixel near the viewport, so that floats are precise enough. */
    BlurredAxis axes[2];
    BlurredCorner corners[4]; /* Bit n of an index is set for the high side of axis n. */
} BlurredBox;

/* A rounded box whose point p is at matrix * p + position on the surface. */
typedef struct BlurSource {
    Box box;
    double radii[4]; /* Clockwise from the top left. Each is at most half of the shorter side. */
    double sigma;
    Matrix matrix;
    dip_point position;
} BlurSource;

/* Gives the blurred box, and the pixels of the viewport that it can cover. Returns false if there
 * are none. */
bool dip_blur_box(const BlurSource *source, Rect viewport, BlurredBox *blurred, Rect *bounds);

#endif
