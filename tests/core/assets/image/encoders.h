/* Writes the image files that tests read, through the formats' own encoders. */
#ifndef DIP_TESTS_CORE_ASSETS_IMAGE_ENCODERS_H
#define DIP_TESTS_CORE_ASSETS_IMAGE_ENCODERS_H

#include "core/assets/image/decoding.h"

typedef enum FileFormat {
    AS_PNG,
    AS_JPEG, /* At the highest quality, with colour at full size. */
    AS_WEBP  /* Lossless. */
} FileFormat;

typedef enum Samples {
    SAMPLES_RGBA,
    SAMPLES_GREY,   /* PNG and JPEG. */
    SAMPLES_RGBA16, /* PNG, big-endian. */
    SAMPLES_CMYK    /* JPEG, with 255 for no ink. */
} Samples;

typedef struct Original {
    dip_size size;
    const void *pixels;
    Samples samples;
    Bytes exif, profile;
    bool has_exif_last; /* In a PNG, the EXIF chunk comes after the pixels. */
} Original;

/* The bytes last until the next call. */
dip_image_file encode_as(FileFormat format, Original original);

/* An EXIF block with an orientation between two other entries. It lasts until the next call. */
Bytes exif_with_orientation(int orientation, bool is_big_endian);

#endif
