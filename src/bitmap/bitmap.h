/* The bitmap backbuffer: the CPU repaints, and presents, only what has changed. */
#ifndef DIP_BITMAP_BITMAP_H
#define DIP_BITMAP_BITMAP_H

#include "core/record/backbuffer.h"

/* Creates a backbuffer with no surface yet, or returns NULL. */
Backbuffer *dip_bitmap_create(dip_renderer *renderer);

#endif
