/* Pictures read from a renderer, and their comparison. */
#include "support/picture.h"

#include "core/base/geometry.h"

#include <diptych/present.h>

#include <check.h>
#include <stdlib.h>

static size_t pixel_count(const Picture *picture)
{
    return (size_t)picture->size.width * (size_t)picture->size.height;
}

Picture picture_create(dip_size size)
{
    Picture picture = {.size = size};
    picture.pixels = calloc(pixel_count(&picture) + 1, sizeof(Pixel));
    if (!picture.pixels)
        abort();
    return picture;
}

static Picture read_picture(dip_renderer *renderer, uint32_t flags, dip_size size)
{
    Picture picture = picture_create(size);
    dip_result result = dip_read_pixels(renderer, flags | DIP_READ_PREMULTIPLIED, picture.pixels,
                                        pixel_count(&picture) * sizeof(Pixel));
    if (result != DIP_OK)
        ck_abort_msg("%s", dip_last_error(renderer)->message);
    return picture;
}

Picture picture_of_backbuffer(dip_renderer *renderer)
{
    return read_picture(renderer, DIP_READ_BACKBUFFER, dip_last_paint(renderer)->backbuffer);
}

Picture picture_of_destination(dip_renderer *renderer)
{
    return read_picture(renderer, 0, dip_last_paint(renderer)->destination);
}

void picture_free(Picture *picture)
{
    free(picture->pixels);
    *picture = (Picture){0};
}

Pixel picture_at(const Picture *picture, int32_t x, int32_t y)
{
    if (!rect_holds(rect_of_size(picture->size), (dip_point){x, y}))
        ck_abort_msg("(%d, %d) is outside the picture", x, y);
    return picture->pixels[(ptrdiff_t)y * picture->size.width + x];
}

size_t picture_count(const Picture *picture, Pixel color)
{
    size_t count = 0;
    for (size_t i = 0; i < pixel_count(picture); i++)
        count += picture->pixels[i] == color;
    return count;
}

bool picture_is_blank(const Picture *picture)
{
    return picture_count(picture, picture->pixels[0]) == pixel_count(picture);
}

uint64_t picture_hash(const Picture *picture)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < pixel_count(picture) * 4; i++)
        hash =
            (hash ^ pixel_channel(picture->pixels[i / 4], (int)(i % 4))) * UINT64_C(0x100000001b3);
    return hash;
}

Difference picture_difference(const Picture *a, const Picture *b)
{
    if (!size_equal(a->size, b->size))
        ck_abort_msg("one picture is %dx%d, the other %dx%d", a->size.width, a->size.height,
                     b->size.width, b->size.height);
    Difference difference = {0};
    for (size_t i = 0; i < pixel_count(a); i++) {
        if (a->pixels[i] == b->pixels[i])
            continue;
        difference.pixels++;
        for (int channel = 0; channel < 4; channel++) {
            int32_t levels = abs((int32_t)pixel_channel(a->pixels[i], channel) -
                                 (int32_t)pixel_channel(b->pixels[i], channel));
            if (levels > difference.worst)
                difference = (Difference){levels, (int32_t)i % a->size.width,
                                          (int32_t)i / a->size.width, difference.pixels};
        }
    }
    return difference;
}

void assert_pictures_match(const Picture *a, const Picture *b, int32_t tolerance)
{
    Difference found = picture_difference(a, b);
    ck_assert_msg(found.worst <= tolerance, "%zu pixels differ; at (%d, %d), %08x against %08x",
                  found.pixels, found.x, found.y, picture_at(a, found.x, found.y),
                  picture_at(b, found.x, found.y));
    ck_assert_msg(!picture_is_blank(a), "the pictures are blank");
}
