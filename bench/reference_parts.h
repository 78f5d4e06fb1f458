/* The parts of the reference renderer that draw vectors, text and triangles over a background. */
#ifndef DIP_BENCH_REFERENCE_PARTS_H
#define DIP_BENCH_REFERENCE_PARTS_H

#include "scene.h"

void reference_draw_shapes(const Scene *scene, Picture *screen);
void reference_draw_page(const Page *page, Picture *screen);
void reference_draw_gui(const Scene *scene, Picture *screen);

/* Mixes two colours that have the same straight alpha. The result is premultiplied in 8 bits, as
 * the art is. */
uint32_t reference_color(uint32_t from, uint32_t to, double fraction);

/* Blends a premultiplied colour over part of a pixel, if the pixel is on the screen. */
void reference_cover(Picture *screen, int32_t x, int32_t y, uint32_t color, double coverage);

#endif
