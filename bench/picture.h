/* Pictures in memory, and how far one is from another. */
#ifndef DIP_BENCH_PICTURE_H
#define DIP_BENCH_PICTURE_H

#include <diptych/base.h>

/* Words of 0xAARRGGBB, as the peers like them, in tightly packed rows. Art is premultiplied. A
 * drawn frame is like a window's surface, whose top byte means nothing. */
typedef struct Picture {
    dip_size size;
    uint32_t *pixels;
} Picture;

/* A difference in levels of 255, over the red, green and blue of every pixel. */
typedef struct Difference {
    double mean;
    int32_t worst;
} Difference;

Picture picture_create(dip_size size);
Picture picture_copy(const Picture *picture);
void picture_destroy(Picture *picture);

void picture_fill(Picture *picture, uint32_t pixel);

/* Converts to or from Diptych's bytes, R, G, B, A. */
void picture_swap_red_and_blue(Picture *picture);

/* Whether the picture is all of one colour. */
bool picture_is_blank(const Picture *picture);

/* The two pictures must have the same size. */
Difference picture_difference(const Picture *first, const Picture *second);

static inline size_t picture_area(const Picture *picture)
{
    return (size_t)picture->size.width * (size_t)picture->size.height;
}

/* Returns the bytes in one row. */
static inline int32_t picture_pitch(const Picture *picture)
{
    return picture->size.width * 4;
}

static inline uint32_t *picture_at(const Picture *picture, int32_t x, int32_t y)
{
    return picture->pixels + (ptrdiff_t)y * picture->size.width + x;
}

/* Channel 0 is blue, and 3 alpha. */
static inline uint8_t channel_of(uint32_t pixel, int channel)
{
    return (uint8_t)(pixel >> 8 * channel);
}

#endif
