/* The bitmap backbuffer renders on the CPU, so it needs no GL. It keeps its pixels from frame to
 * frame, repaints only a frame record's dirty rectangles (bands.h), and writes only the parts that
 * a destination lacks (history.h, compose.h). */
#ifndef DIP_BITMAP_BITMAP_H
#define DIP_BITMAP_BITMAP_H

#include "core/record/backbuffer.h"

/* Creates a backbuffer with no surface yet, or returns NULL. */
Backbuffer *dip_bitmap_create(dip_renderer *renderer);

#endif
