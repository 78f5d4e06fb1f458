/* Thumbnails: tiles as they lie on the texels of an overview, each made once for all the cells that
 * hold it. A thumbnail follows from its tile's picture alone, so the cache never affects a pixel.
 */
#ifndef DIP_CORE_COMPONENTS_TILEMAP_THUMBNAILS_H
#define DIP_CORE_COMPONENTS_TILEMAP_THUMBNAILS_H

#include "core/base/table.h"
#include "core/components/tilemap/overview_level.h"

enum {
    PHASE_BITS = 8, /* A tile is placed on the texels with this many fraction bits. */
    PHASE_ONE = 1 << PHASE_BITS
};

/* A texel that tiles may cover only in part. Keeping coverage apart from alpha lets tiles that
 * meet add up with no seam, while tiles that overlap are blended. */
typedef struct CoveredTexel {
    float channels[4]; /* Premultiplied, from 0 to 255, and averaged over all of the texel. */
    float coverage;    /* The share of the texel that is not transparent. */
} CoveredTexel;

/* What a frame of the atlas showed when it was last looked at. */
typedef struct TileSource {
    const AtlasFrame *shown;
    uint64_t version;  /* The version of the frame's texture. */
    uint64_t revision; /* The count of changes to any frame, when this one last changed. */
} TileSource;

typedef struct ThumbnailKey {
    uint32_t tile;
    int8_t level;             /* At most 0. */
    bool is_filtered;         /* If not, the thumbnail has no texels and serves to take samples. */
    uint8_t phase_x, phase_y; /* Where in a texel the cell's base lies. */
} ThumbnailKey;

typedef struct Thumbnail {
    Box box;        /* The tile's bounds, in units from the base. */
    Stamp stamp;    /* The tile as a stamp, in the same units. */
    Matrix inverse; /* The inverse of the stamp's matrix. */
    const Texture *texture;
    uint64_t revision;

    Rect rect; /* Its texels, counted from the one that the base is in. */
    size_t first_texel;
    float opacity; /* From 0 to 1: an estimate for the picture that such tiles make together. */
} Thumbnail;

/* The cache of thumbnails. It is empty when zeroed. */
typedef struct Thumbnails {
    TileSource *sources; /* One for each frame of the atlas. */
    Table index;
    ARRAY(Thumbnail) all;
    ARRAY(CoveredTexel) texels;
} Thumbnails;

/* Returns a thumbnail that is good until the next call, or NULL. */
const Thumbnail *dip_thumbnail_fetch(dip_renderer *renderer, Thumbnails *thumbnails,
                                     const Tilemap *map, ThumbnailKey key);

void dip_thumbnails_free(const dip_renderer *renderer, Thumbnails *thumbnails);

/* Returns the tile's nearest texel to a point, in units from the base. */
static inline Pixel thumbnail_sample(const Thumbnail *thumbnail, dip_point point)
{
    const Stamp *stamp = &thumbnail->stamp;
    dip_size size = rect_size(stamp->frame);
    point = matrix_apply(thumbnail->inverse,
                         (dip_point){point.x - stamp->corner.x, point.y - stamp->corner.y});
    if (!rect_holds(rect_of_size(size), point))
        return 0;
    int32_t x = stamp->flip & DIP_FLIP_X ? size.width - 1 - (int32_t)point.x : (int32_t)point.x;
    int32_t y = stamp->flip & DIP_FLIP_Y ? size.height - 1 - (int32_t)point.y : (int32_t)point.y;
    if (!rect_holds(trimmed_rect(size, stamp->trim), (dip_point){x, y}))
        return 0;
    return *pixmap_at(thumbnail->texture->state.pixmap, stamp->frame.left + x,
                      stamp->frame.top + y);
}

#endif
