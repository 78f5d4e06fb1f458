/* A user's program that loads a map and a font, paints them into its own pixels and describes the
 * result. The hash is the same on every platform. */
#include <diptych/diptych.h>
#include <inttypes.h>
#include <stdio.h>

enum {
    WIDTH = 64,
    MAP_HEIGHT = 32,
    HEIGHT = 64
};

static void describe(const dip_pixel *pixels)
{
    uint32_t hash = 0;
    int colorful = 0;
    int inked = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        hash = hash * 31 + (uint32_t)(pixels[i].r << 16 | pixels[i].g << 8 | pixels[i].b);
    for (int i = 0; i < WIDTH * MAP_HEIGHT; i++)
        colorful += pixels[i].r != pixels[i].g;
    for (int i = WIDTH * MAP_HEIGHT; i < WIDTH * HEIGHT; i++)
        inked += pixels[i].r > 127;
    printf("{\"hash\": %" PRIu32 ", \"colorful\": %d, \"inked\": %d, \"version\": \"%s\"}\n", hash,
           colorful, inked, dip_version_string());
}

int main(void)
{
    static dip_pixel pixels[WIDTH * HEIGHT];
    dip_renderer *renderer = dip_renderer_create(NULL, NULL);
    dip_text_style style = {.font = dip_font_load(renderer, "files/font.ttf", NULL), .size = 20};
    dip_pixel_buffer buffer = {.pixels = pixels, .size = {WIDTH, HEIGHT}};
    bool done =
        dip_map_load(renderer, "files/map.tmj", NULL).id &&
        dip_label_create(renderer, &(dip_node_desc){.position = {2, 36}}, "Hello", &style).id &&
        dip_use_pixels(renderer, &buffer) == DIP_OK && dip_paint(renderer, 0) == DIP_OK;
    dip_renderer_destroy(renderer);
    if (done)
        describe(pixels);
    return !done;
}
