/* Makes, converts and compares pictures. */
#include "picture.h"

#include "support.h"

#include <stdlib.h>
#include <string.h>

Picture picture_create(dip_size size)
{
    Picture picture = {.size = size};
    picture.pixels = allocate(picture_area(&picture), sizeof *picture.pixels);
    return picture;
}

Picture picture_copy(const Picture *picture)
{
    Picture copy = picture_create(picture->size);
    memcpy(copy.pixels, picture->pixels, picture_area(picture) * sizeof *copy.pixels);
    return copy;
}

void picture_destroy(Picture *picture)
{
    free(picture->pixels);
    *picture = (Picture){0};
}

void picture_fill(Picture *picture, uint32_t pixel)
{
    for (size_t i = 0; i < picture_area(picture); i++)
        picture->pixels[i] = pixel;
}

void picture_swap_red_and_blue(Picture *picture)
{
    for (size_t i = 0; i < picture_area(picture); i++) {
        uint32_t pixel = picture->pixels[i];
        picture->pixels[i] = (pixel & 0xff00ff00) | (pixel >> 16 & 255) | (pixel & 255) << 16;
    }
}

bool picture_is_blank(const Picture *picture)
{
    for (size_t i = 1; i < picture_area(picture); i++) {
        if ((picture->pixels[i] ^ picture->pixels[0]) & 0xffffff)
            return false;
    }
    return true;
}

Difference picture_difference(const Picture *first, const Picture *second)
{
    int64_t total = 0;
    int32_t worst = 0;
    for (size_t i = 0; i < picture_area(first); i++) {
        for (int channel = 0; channel < 3; channel++) {
            int32_t levels =
                abs(channel_of(first->pixels[i], channel) - channel_of(second->pixels[i], channel));
            total += levels;
            worst = levels > worst ? levels : worst;
        }
    }
    return (Difference){(double)total / (3 * (double)picture_area(first)), worst};
}
