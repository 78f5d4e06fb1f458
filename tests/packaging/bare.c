/* A user's program for a library with every option off. It prints a pixel that it painted. */
#include <diptych/diptych.h>
#include <stdio.h>

int main(void)
{
    uint16_t pixels[4][4] = {{0}};
    dip_renderer *renderer = dip_renderer_create(NULL, NULL);
    dip_image image = {.size = {1, 1}, .pixels = &(dip_color){255, 0, 255, 255}};
    dip_sprite_create(renderer, &(dip_sprite_desc){.texture = dip_texture_create(renderer, &image),
                                                   .position = {2, 1}});
    dip_use_pixels(renderer, &(dip_pixel_buffer){
                                 .pixels = pixels, .size = {4, 4}, .format = DIP_FORMAT_RGB565});
    dip_paint(renderer, 0);
    dip_renderer_destroy(renderer);
    printf("%04x\n", pixels[1][2]);
    return 0;
}
