/* The scenes' art, which is computed from integers, and shorthands for placing it. */
#ifndef DIP_TESTS_PICTURES_ART_H
#define DIP_TESTS_PICTURES_ART_H

#include "pictures/scenes.h"

/* Fails with the renderer's own message unless the call creates something. */
#define ASSERT_CREATED(renderer, call) ((void)must_exist(renderer, (call).id))

enum {
    BIRD_SIDE = 12,
    GLOW_SIDE = 24,
    LANDSCAPE_WIDTH = 80,
    LANDSCAPE_HEIGHT = 60
};

static const dip_color night = {28, 32, 52, 255};
static const dip_color cream = {250, 240, 215, 255};
static const dip_color coral = {240, 100, 85, 255};
static const dip_color gold = {250, 195, 70, 255};
static const dip_color leaf = {95, 185, 105, 255};
static const dip_color azure = {75, 155, 235, 255};
static const dip_color plum = {150, 95, 200, 255};

static inline dip_color with_alpha(dip_color color, uint8_t alpha)
{
    color.a = alpha;
    return color;
}

/* A texture whose texels a function gives. */
dip_texture art_compute(dip_renderer *renderer, dip_size size,
                        dip_color (*texel)(int32_t x, int32_t y));

/* Cut-out pixel art with no symmetry: a bird that faces right. Outside it, transparent. */
dip_color bird_texel(int32_t x, int32_t y);
dip_texture art_bird(dip_renderer *renderer);
/* A white disc that fades out towards its rim. */
dip_texture art_glow(dip_renderer *renderer);
/* An opaque sunset over hills. */
dip_texture art_landscape(dip_renderer *renderer);

dip_material add_material(dip_renderer *renderer, dip_material_desc desc);
dip_layer add_layer(dip_renderer *renderer, dip_layer_desc desc);
/* A sprite whose pivot is its centre, at one scale on both axes. */
dip_sprite add_centered(dip_renderer *renderer, float scale, dip_sprite_desc desc);
/* Makes the default material sample the nearest texel. */
void use_nearest(dip_renderer *renderer);
/* Sets the default view's camera. */
void use_camera(dip_renderer *renderer, dip_camera camera);

#endif
