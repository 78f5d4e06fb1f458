/* Tiny pictures written as text. */
#include "support/mosaic.h"

#include <stdlib.h>
#include <string.h>

/* A letter's place has a bit for each of red, green and blue, and then one for half brightness. */
static const char letters[] = ".RGYBMCW.rgybmcw";

dip_renderer *mosaic_open(dip_backend backend, int32_t width, int32_t height)
{
    dip_renderer *renderer = rig_open(backend, width, height);
    ASSERT_OK(renderer, dip_material_set_sampler(renderer, dip_default_material(renderer),
                                                 DIP_SAMPLER_NEAREST));
    return renderer;
}

Pixel mosaic_pixel(char letter)
{
    if (letter == '_')
        return 0;
    size_t place = strcspn(letters, (char[]){letter, '\0'});
    if (letters[place] == '\0')
        ck_abort_msg("'%c' is no colour", letter);
    uint32_t level = place & 8 ? 128 : 255;
    return OPAQUE(place & 1 ? level : 0, place & 2 ? level : 0, place & 4 ? level : 0);
}

dip_color mosaic_color(char letter)
{
    return pixel_to_color(mosaic_pixel(letter));
}

static char letter_of(Pixel pixel)
{
    for (const char *letter = letters; *letter; letter++) {
        if (mosaic_pixel(*letter) == pixel)
            return *letter;
    }
    return pixel == 0 ? '_' : '?';
}

dip_texture mosaic_texture(dip_renderer *renderer, const char *text)
{
    Pixel pixels[sizeof(Mosaic)];
    int32_t count = 0;
    int32_t rows = 1;
    for (; *text; text++) {
        if (*text == '|')
            rows++;
        else
            pixels[count++] = mosaic_pixel(*text);
    }
    return rig_texture(renderer, count / rows, rows, pixels);
}

dip_sprite mosaic_sprite(dip_renderer *renderer, const char *text, dip_sprite_desc desc)
{
    desc.texture = mosaic_texture(renderer, text);
    return rig_sprite(renderer, desc);
}

dip_material mosaic_material(dip_renderer *renderer, dip_material_desc desc)
{
    return (dip_material){must_exist(renderer, dip_material_create(renderer, &desc).id)};
}

dip_layer mosaic_layer(dip_renderer *renderer, dip_layer_desc desc)
{
    return (dip_layer){must_exist(renderer, dip_layer_create(renderer, &desc).id)};
}

dip_view mosaic_view(dip_renderer *renderer, dip_view_desc desc)
{
    return (dip_view){must_exist(renderer, dip_view_create(renderer, &desc).id)};
}

void mosaic_look(dip_renderer *renderer, dip_camera camera)
{
    ASSERT_OK(renderer, dip_view_set_camera(renderer, dip_default_view(renderer), &camera));
}

Mosaic mosaic_render(dip_renderer *renderer)
{
    Picture picture = rig_render(renderer);
    Mosaic mosaic = {0};
    ck_assert_int_le((picture.size.width + 1) * picture.size.height, sizeof mosaic.text);
    char *next = mosaic.text;
    for (int32_t y = 0; y < picture.size.height; y++) {
        if (y > 0)
            *next++ = '|';
        for (int32_t x = 0; x < picture.size.width; x++)
            *next++ = letter_of(picture_at(&picture, x, y));
    }
    picture_free(&picture);
    return mosaic;
}

void assert_blended(dip_renderer *renderer, int32_t x, int32_t y, Pixel expected, int32_t blends)
{
    Picture picture = rig_render(renderer);
    Pixel found = picture_at(&picture, x, y);
    picture_free(&picture);
    int32_t tolerance = dip_last_paint(renderer)->backend == DIP_BACKEND_GPU ? blends : 0;
    for (int channel = 0; channel < 4; channel++) {
        if (abs((int32_t)pixel_channel(found, channel) -
                (int32_t)pixel_channel(expected, channel)) > tolerance)
            ck_abort_msg("(%d, %d) is %08x, not %08x", x, y, found, expected);
    }
}
