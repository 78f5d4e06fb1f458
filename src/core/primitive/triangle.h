/* A triangle adds integer edges and colours to a quad's bounds and texel mapping. They are
 * evaluated as the quad's u and v are, from the same first pixel, and every kernel and shader must
 * give exactly what the functions below give. */
#ifndef DIP_CORE_PRIMITIVE_TRIANGLE_H
#define DIP_CORE_PRIMITIVE_TRIANGLE_H

#include "core/primitive/quad.h"

enum {
    COLOR_BITS = 22,
    COLOR_LIMIT = (256 << COLOR_BITS) - 1
};

typedef struct Triangle {
    /* A pixel is covered where no edge value is negative. The values never wrap within the
     * bounds. */
    int32_t edges[3], edges_dx[3], edges_dy[3];
    /* Premultiplied r, g, b and a, in levels with COLOR_BITS fraction bits. */
    int32_t color[4], color_dx[4], color_dy[4];
    float x[3], y[3]; /* The corners, on the surface. */
} Triangle;

static inline int32_t triangle_edge(const Quad *quad, const Triangle *triangle, int edge, int32_t x,
                                    int32_t y)
{
    return quad_step(triangle->edges[edge], triangle->edges_dx[edge], x - quad->left,
                     triangle->edges_dy[edge], y - quad->top);
}

static inline int32_t triangle_color(const Quad *quad, const Triangle *triangle, int channel,
                                     int32_t x, int32_t y)
{
    return quad_step(triangle->color[channel], triangle->color_dx[channel], x - quad->left,
                     triangle->color_dy[channel], y - quad->top);
}

/* Whether a pixel of the quad's bounds is covered. Here and below, `triangle` is NULL unless the
 * quad has one. */
static inline bool covers_pixel(const Quad *quad, const Triangle *triangle, int32_t x, int32_t y)
{
    if (!triangle)
        return quad_covers(quad, quad_u(quad, x, y), quad_v(quad, x, y));
    return (triangle_edge(quad, triangle, 0, x, y) | triangle_edge(quad, triangle, 1, x, y) |
            triangle_edge(quad, triangle, 2, x, y)) >= 0;
}

static inline Pixel tint_at_pixel(const Quad *quad, const Triangle *triangle, int32_t x, int32_t y)
{
    if (!triangle || !quad->shaded)
        return quad->tint;
    int32_t alpha = clamp_int(triangle_color(quad, triangle, 3, x, y), 0, COLOR_LIMIT);
    Pixel tint = 0;
    for (int i = 0; i < 4; i++) {
        int32_t value = clamp_int(triangle_color(quad, triangle, i, x, y), 0, alpha);
        tint |= (uint32_t)(value >> COLOR_BITS) << 8 * i;
    }
    return tint;
}

#endif
