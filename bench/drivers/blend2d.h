/* What Blend2D's drivers share. */
#ifndef DIP_BENCH_DRIVERS_BLEND2D_H
#define DIP_BENCH_DRIVERS_BLEND2D_H

#include "peers.h"

#include <blend2d/blend2d.h>

/* A rendering context on the screen, which is kept from frame to frame. */
typedef struct Blend2d {
    BLImageCore screen;
    BLContextCore context;
} Blend2d;

/* Ends the run unless a call succeeded. */
void blend2d_require(BLResult result);

/* The image shares the picture's memory. */
void blend2d_wrap(BLImageCore *image, const Picture *picture);

void blend2d_begin(Blend2d *blend2d, const Stage *stage);
void blend2d_end(Blend2d *blend2d);

/* Waits for the last pixel. */
void blend2d_finish(Blend2d *blend2d);

#endif
