/* Turns a placed triangle into integer edges and mappings. */
#ifndef DIP_CORE_PRIMITIVE_TRIANGLE_MAPPING_H
#define DIP_CORE_PRIMITIVE_TRIANGLE_MAPPING_H

#include "core/primitive/mapping.h"
#include "core/primitive/triangle.h"

enum {
    CORNER_X, /* On the surface. */
    CORNER_Y,
    CORNER_U, /* In texels of the frame. */
    CORNER_V,
    CORNER_COLOR, /* Four premultiplied channels, in levels. */
    CORNER_VALUES = CORNER_COLOR + 4
};

typedef struct Corner {
    double values[CORNER_VALUES];
} Corner;

enum {
    MOST_PIECES = 8 /* That one triangle is cut into. */
};

typedef struct TriangleMapper {
    Mapper mapper;
    Rect frame;
    Box guard;         /* Triangles are cut down to this, which holds the viewport. */
    int subpixel_bits; /* Corners are rounded to these. */
} TriangleMapper;

TriangleMapper dip_triangle_mapper(Mapper mapper, Rect frame);

/* Writes the pieces that may cover a pixel, usually one, and returns how many. */
size_t dip_map_triangle(const TriangleMapper *mapper, const Corner corners[3],
                        Quad quads[MOST_PIECES], Triangle triangles[MOST_PIECES]);

#endif
