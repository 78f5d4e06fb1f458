/* Tiny pictures written as text, so that a test shows what it expects.
 *
 * A letter is a pixel and '|' ends a row. R, G, B, C, M, Y and W are the pure colours, and in lower
 * case half as bright (128). '.' is black, '_' is transparent and '?' is anything else. */
#ifndef DIP_TESTS_SUPPORT_MOSAIC_H
#define DIP_TESTS_SUPPORT_MOSAIC_H

#include "support/rig.h"

typedef struct Mosaic {
    char text[256];
} Mosaic;

/* Paints, and fails unless the whole backbuffer is as written. */
#define ASSERT_SHOWS(renderer, expected)                                                           \
    do {                                                                                           \
        Mosaic shown = mosaic_render(renderer);                                                    \
        ck_assert_str_eq(shown.text, expected);                                                    \
    } while (0)

/* A headless renderer whose default material samples the nearest texel. */
dip_renderer *mosaic_open(dip_backend backend, int32_t width, int32_t height);

Pixel mosaic_pixel(char letter);
dip_color mosaic_color(char letter);

/* All of these must succeed. */
dip_texture mosaic_texture(dip_renderer *renderer, const char *text);
dip_sprite mosaic_sprite(dip_renderer *renderer, const char *text, dip_sprite_desc desc);
dip_material mosaic_material(dip_renderer *renderer, dip_material_desc desc);
dip_layer mosaic_layer(dip_renderer *renderer, dip_layer_desc desc);
dip_view mosaic_view(dip_renderer *renderer, dip_view_desc desc);
/* Sets the default view's camera. */
void mosaic_look(dip_renderer *renderer, dip_camera camera);
Mosaic mosaic_render(dip_renderer *renderer);

/* Paints, and fails unless the pixel is as expected: exactly on the bitmap backend, and to within a
 * level for each of `blends` on GL. */
void assert_blended(dip_renderer *renderer, int32_t x, int32_t y, Pixel expected, int32_t blends);

#endif
