#include "shrunk_art.h"

#include <math.h>

dip_texture create_stripes(dip_renderer *renderer, Stripes stripes)
{
    Picture art = picture_create((dip_size){ART, ART});
    for (int32_t i = 0; i < ART * ART; i++) {
        bool is_dark = (stripes.lie_flat ? i / ART : i % ART) % stripes.period < stripes.dark;
        art.pixels[i] = is_dark ? OPAQUE(0, 0, 0) : PIXEL_WHITE;
    }
    dip_texture texture = rig_texture(renderer, ART, ART, art.pixels);
    picture_free(&art);
    return texture;
}

Picture any_art(Random *random, dip_size size)
{
    Picture art = picture_create(size);
    for (int32_t i = 0; i < size.width * size.height; i++) {
        uint32_t bits = random_bits(random);
        art.pixels[i] = pixel_from_color((dip_color){(uint8_t)bits, (uint8_t)(bits >> 8),
                                                     (uint8_t)(bits >> 16), (uint8_t)(bits >> 24)});
    }
    return art;
}

void paste(Picture *picture, const Picture *part, int32_t x, int32_t y)
{
    for (int32_t row = 0; row < part->size.height; row++)
        memcpy(&picture->pixels[(y + row) * picture->size.width + x],
               &part->pixels[(ptrdiff_t)row * part->size.width],
               (size_t)part->size.width * sizeof(Pixel));
}

dip_texture texture_of(dip_renderer *renderer, const Picture *art)
{
    return rig_texture(renderer, art->size.width, art->size.height, art->pixels);
}

Picture render_alone(dip_renderer *renderer, dip_sprite_desc desc, Pose pose)
{
    desc.position = (dip_point){SCREEN / 2.0 + pose.offset.x, SCREEN / 2.0 + pose.offset.y};
    desc.pivot = (dip_vec2){0.5F, 0.5F};
    desc.scale = &pose.scale;
    desc.rotation_degrees = pose.degrees;
    dip_sprite sprite = rig_sprite(renderer, desc);
    Picture picture = rig_render(renderer);
    ASSERT_OK(renderer, dip_sprite_destroy(renderer, sprite));
    return picture;
}

/* Whole ratios are the worst, since every pixel then lands on the same part of a stripe. */
Pose any_shrunk_pose(Random *random)
{
    float scale = one_in(random, 2) ? 1 / (float)random_int(random, 2, one_in(random, 2) ? 8 : 64)
                                    : (float)exp2(random_real(random, -6, -1));
    Pose pose = {.scale = {scale, scale},
                 .offset = {random_int(random, 0, 7) / 8.0, random_real(random, 0, 1)}};
    if (one_in(random, 3))
        pose.degrees = (float)random_real(random, 0, 360);
    if (one_in(random, 3))
        *(one_in(random, 2) ? &pose.scale.x : &pose.scale.y) =
            one_in(random, 2) ? 1 : (float)exp2(random_real(random, -6, 0));
    return pose;
}
