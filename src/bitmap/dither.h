/* The ordered dither for RGB565.
 *
 * A level lies between two that the destination can show. A pixel takes the higher one if the level
 * is further up that gap than the pixel's threshold in a 4x4 Bayer matrix. The result depends only
 * on the pixel's colour and place, so a partial repaint keeps the pattern, and a colour that the
 * destination has stays solid. dither_fragment.glsl does the same. */
#ifndef DIP_BITMAP_DITHER_H
#define DIP_BITMAP_DITHER_H

#include "core/base/pixel.h"

enum {
    DITHER_SIDE = 4
};

/* What each level becomes at each place in the matrix, in a channel of 5 bits and in one of 6. */
typedef struct DitherTable {
    struct {
        uint8_t five[256], six[256];
    } at[DITHER_SIDE][DITHER_SIDE];
} DitherTable;

void dip_dither_table_fill(DitherTable *table);

/* Dithers `count` pixels, of which the first is at (x, y) in the upright destination. The results
 * are still 8 bits a channel. */
void dip_dither_row(const DitherTable *table, Pixel *out, const Pixel *pixels, int32_t count,
                    int32_t x, int32_t y);

#endif
