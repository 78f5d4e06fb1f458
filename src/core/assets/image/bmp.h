/* The BMP decoder's two files share this: what a header says, whichever version the file has. */
#ifndef DIP_CORE_ASSETS_IMAGE_BMP_H
#define DIP_CORE_ASSETS_IMAGE_BMP_H

#include "core/assets/image/decoding.h"

enum {
    BMP_PALETTE_SIZE = 256
};

typedef struct Bmp {
    int32_t width, height; /* The height is negative if the top row comes first. */
    uint32_t depth;        /* Bits for each pixel. */
    uint32_t compression;
    uint32_t masks[4]; /* The bit masks of red, green, blue and alpha. */
    /* Blue, green, red, unused. Entries the file lacks are black. */
    uint8_t palette[BMP_PALETTE_SIZE][4];
    Bytes pixels; /* From the first pixel to the end of the file. */
} Bmp;

/* Expands RLE4 or RLE8 data, and hands over its rows. dip_rows_plan() must have been called. */
void dip_bmp_decode_runs(Decoding *decoding, const Bmp *bmp);

#endif
