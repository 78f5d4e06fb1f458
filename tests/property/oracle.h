/* What a shape should cover, worked out from the definitions in doubles, with no code of the
 * library's. A fill goes by winding numbers. A stroke is the union of its joins, its caps and all
 * that its normal sweeps. */
#ifndef DIP_TESTS_PROPERTY_ORACLE_H
#define DIP_TESTS_PROPERTY_ORACLE_H

#include <diptych/shape.h>

#define PI 3.14159265358979323846

enum {
    SIDE = 40,    /* The picture's, in pixels. */
    SAMPLES = 64, /* Along each side of a pixel: one row of them is a word. */
    MOST_PIECES = 512
};

/* A Bezier curve of degree one to three, or with a degree of zero an arc of an upright ellipse. */
typedef struct Piece {
    int degree;
    dip_point
        points[4]; /* An arc's are its centre, its radii, and its start and sweep in radians. */
    bool starts_contour, closes_contour;
} Piece;

/* Within a contour each piece starts where the last ended. A closed one ends where it began. */
typedef struct Figure {
    Piece pieces[MOST_PIECES];
    int count;
} Figure;

/* A set of samples of the picture. */
typedef struct Cover {
    uint64_t samples[SIDE * SAMPLES][SIDE];
    /* In these pixels parts of the shape overlap, or windings meet that differ by more than one. */
    bool is_shared[SIDE][SIDE];
    /* These lie where a stroke reaches three quarters of the way to the centre of its curve, or
     * further. Its inner side is then bunched up, or runs backward. */
    bool is_folded[SIDE][SIDE];
} Cover;

dip_point oracle_point(const Piece *piece, double t);
dip_point oracle_apply(const dip_transform *transform, dip_point point);
dip_point oracle_undo(const dip_transform *transform, dip_point point);

/* Each replaces the cover. The transform takes the figure to pixels. */
void oracle_fill(Cover *cover, const Figure *figure, const dip_transform *transform,
                 dip_fill_rule rule);
/* The stroke is centred, whatever its `align`. */
void oracle_stroke(Cover *cover, const Figure *figure, const dip_transform *transform,
                   const dip_stroke *stroke);

#endif
