/* What a BMP's header says, whichever of its versions the file has. */
#ifndef DIP_CORE_ASSETS_IMAGE_BMP_H
#define DIP_CORE_ASSETS_IMAGE_BMP_H

#include "core/assets/image/decoding.h"

enum {
    BMP_PALETTE_SIZE = 256
};

typedef struct Bmp {
    int32_t width, height; /* The height is negative if the top row comes first. */
    uint32_t depth;        /* In bits. */
    uint32_t compression;
    uint32_t masks[4];                    /* Of red, green, blue and alpha. */
    uint8_t palette[BMP_PALETTE_SIZE][4]; /* Blue, green, red, unused. Black past the file's own. */
    Bytes pixels;                         /* To the end of the file. */
} Bmp;

/* Expands RLE4 or RLE8 data, and hands over its rows. The size has been planned. */
void dip_bmp_decode_runs(Decoding *decoding, const Bmp *bmp);

#endif
