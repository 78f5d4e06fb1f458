/* Turns a triangle on the surface into the integer edges and mappings that both backends evaluate.
 * A triangle that reaches far outside the viewport is cut into pieces first, so that they fit 32
 * bits. */
#ifndef DIP_CORE_PRIMITIVE_TRIANGLE_MAPPING_H
#define DIP_CORE_PRIMITIVE_TRIANGLE_MAPPING_H

#include "core/primitive/mapping.h"
#include "core/primitive/triangle.h"

enum {
    CORNER_X, /* The position on the surface. */
    CORNER_Y,
    CORNER_U, /* The texture coordinates, in texels of the frame. */
    CORNER_V,
    CORNER_COLOR, /* Four premultiplied channels, each from 0 to 255. */
    CORNER_VALUES = CORNER_COLOR + 4
};

typedef struct Corner {
    double values[CORNER_VALUES];
} Corner;

enum {
    MOST_PIECES = 8 /* One triangle is cut into at most this many. */
};

typedef struct TriangleMapper {
    Mapper mapper;
    Rect frame;
    Box guard;         /* Triangles are cut down to this box, which holds the viewport. */
    int subpixel_bits; /* Corners are rounded to this many fraction bits. */
} TriangleMapper;

TriangleMapper dip_triangle_mapper(Mapper mapper, Rect frame);

/* Writes the pieces that may cover a pixel, usually one, and returns how many. */
size_t dip_map_triangle(const TriangleMapper *mapper, const Corner corners[3],
                        Quad quads[MOST_PIECES], Triangle triangles[MOST_PIECES]);

#endif
