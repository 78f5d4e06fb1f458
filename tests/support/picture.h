/* Pictures read from a renderer, and their comparison in all four channels. */
#ifndef DIP_TESTS_SUPPORT_PICTURE_H
#define DIP_TESTS_SUPPORT_PICTURE_H

#include "core/base/pixel.h"

/* Stored pixels, tightly packed. */
typedef struct Picture {
    dip_size size;
    Pixel *pixels;
} Picture;

typedef struct Difference {
    int32_t worst; /* The largest difference in any channel, in levels. */
    int32_t x, y;  /* Where the largest difference is. */
    size_t pixels; /* How many pixels differ at all. */
} Difference;

/* A transparent picture. */
Picture picture_create(dip_size size);
Picture picture_of_backbuffer(dip_renderer *renderer);
Picture picture_of_destination(dip_renderer *renderer);
void picture_free(Picture *picture);

Pixel picture_at(const Picture *picture, int32_t x, int32_t y);
size_t picture_count(const Picture *picture, Pixel color);
/* Whether the picture is all one colour. */
bool picture_is_blank(const Picture *picture);

/* FNV-1a of all four channels, the same on every platform. */
uint64_t picture_hash(const Picture *picture);

/* The sizes must be equal. */
Difference picture_difference(const Picture *a, const Picture *b);

/* Fails if the pictures differ by more than `tolerance` levels anywhere, or are blank. */
void assert_pictures_match(const Picture *a, const Picture *b, int32_t tolerance);

#endif
