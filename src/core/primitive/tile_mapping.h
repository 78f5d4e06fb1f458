/* A tile mapping is one integer mapping from pixel to map unit, shared by all the tiles of a map.
 * Each tile's own mapping is the shared one moved by whole texels, so tiles that meet divide the
 * pixels between them exactly, at any zoom and rotation. */
#ifndef DIP_CORE_PRIMITIVE_TILE_MAPPING_H
#define DIP_CORE_PRIMITIVE_TILE_MAPPING_H

#include "core/primitive/mapping.h"

/* How a viewport shows a map: the map's point p is at matrix * (p - origin) + anchor. */
typedef struct TileView {
    Matrix matrix;
    dip_point origin, anchor;
    Rect viewport, clip;
} TileView;

/* One coordinate of the mapping. `start` is its value at the centre of the viewport's first
 * pixel. */
typedef struct TileAxis {
    int64_t start;
    int32_t per_x, per_y;
} TileAxis;

typedef struct TileMapping {
    int64_t first_x, first_y; /* The map unit that the other fields count from. */
    Rect reach;               /* The units that the viewport can sample. */
    TileAxis x, y;
    int shift;
    QuadKind kind;
    Rect viewport, clip;
    int64_t to_pixel_x, to_pixel_y; /* For QUAD_COPY: added to a unit, these give its pixel. */
    Matrix matrix; /* For QUAD_OBLIQUE: with `corner`, this takes units to the surface. */
    dip_point corner;
} TileMapping;

/* A tile's frame, placed on the map at one texel to a unit. It is transposed first, then
 * flipped. */
typedef struct TileQuad {
    int64_t left, top;
    Rect frame;
    Trim trim;
    bool transposed;
    dip_flip flip;
    Pixel tint;
} TileQuad;

/* No frame may have a side above `longest_side`. Returns false if units are too small to draw. */
bool dip_tile_mapping_make(const TileView *view, dip_sampler sampler, int32_t longest_side,
                           TileMapping *mapping);

bool dip_map_any_tile(const TileMapping *mapping, const TileQuad *tile_quad, Quad *quad);

/* Makes a tile's quad, or returns false if it covers no pixel. A plain copy is handled inline. */
static inline bool map_tile(const TileMapping *mapping, const TileQuad *tile_quad, Quad *quad)
{
    if (mapping->kind != QUAD_COPY || tile_quad->transposed || tile_quad->flip != DIP_FLIP_NONE)
        return dip_map_any_tile(mapping, tile_quad, quad);
    int64_t left = tile_quad->left + mapping->to_pixel_x;
    int64_t top = tile_quad->top + mapping->to_pixel_y;
    if (left < -DIP_MAX_SIZE || left > DIP_MAX_SIZE || top < -DIP_MAX_SIZE || top > DIP_MAX_SIZE)
        return false;
    Rect pixels = rect_translate(trimmed_rect(rect_size(tile_quad->frame), tile_quad->trim),
                                 (int32_t)left, (int32_t)top);
    pixels = rect_intersect(pixels, mapping->clip);
    if (rect_is_empty(pixels))
        return false;
    quad_set_copy(quad, pixels, tile_quad->frame.left + pixels.left - (int32_t)left,
                  tile_quad->frame.top + pixels.top - (int32_t)top, tile_quad->tint);
    return true;
}

#endif
