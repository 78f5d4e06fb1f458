/* Two fonts of capital letters and a full stop, made from one alphabet of 3x5 cells, so that no
 * picture depends on a font of the system's. Both kern T closer to L. */
#ifndef DIP_TESTS_PICTURES_ALPHABET_H
#define DIP_TESTS_PICTURES_ALPHABET_H

#include "support/rig.h"

/* A crisp BMFont of size 6, a texel to a cell. It needs TESTS_HAVE_IMAGES. */
dip_font alphabet_bitmap_font(dip_renderer *renderer);

/* A TrueType font with rounded corners, six cells to the em. It needs TESTS_HAVE_OUTLINES. */
dip_font alphabet_outline_font(dip_renderer *renderer);

#endif
