/* The raster cache: blocks of shapes and glyphs that have been turned into pixels, on pages that
 * the backends copy from like any texture.
 *
 * An entry follows from its key alone, so the cache never affects a picture. Nothing is taken out
 * while a frame is recorded; between frames, a cache that has outgrown its budget is emptied. */
#ifndef DIP_CORE_VECTOR_RASTER_CACHE_H
#define DIP_CORE_VECTOR_RASTER_CACHE_H

#include "core/base/table.h"
#include "core/resource/resources.h"

enum {
    PAGE_SIZE_TEXELS = 512, /* A page's top left texel is white. */
    SHELF_STEP = 4,         /* Shelves are multiples of this high. */
    TALLEST_PIECE = 64
};

/* A rectangle of a block: texels of a page, or one colour. */
typedef struct RasterPiece {
    int16_t left, top, right, bottom;
    Pixel color; /* Zero if it has texels. */
    uint16_t page, page_x, page_y;
} RasterPiece;

typedef struct RasterPage {
    Texture texture; /* It is in no pool, so that it does not change which slots others get. */
    Rect unpublished;
    /* For records on their way to another thread. The first is of `snapshot_version`. */
    ARRAY(Pixmap *) snapshots;
    uint64_t snapshot_version;
} RasterPage;

typedef struct Shelf {
    uint16_t page, y, room; /* It fills from the right. */
} Shelf;

/* All zero, it is empty. */
typedef struct RasterCache {
    Table entries; /* A first piece in the high half, and a count in the low one. */
    ARRAY(RasterPiece) pieces;
    ARRAY(RasterPage *) pages;
    size_t used_pages;
    int32_t next_y;                            /* On the last of those. */
    Shelf shelves[TALLEST_PIECE / SHELF_STEP]; /* The open one of each height. */
    /* The most that one frame, or one pick, has added since it was emptied. */
    size_t working_bytes;
    size_t kept_bytes; /* What it held after the last of those. */
} RasterCache;

/* The page that plain colours are drawn from, or NULL. */
const RasterPage *dip_raster_cache_last_page(dip_renderer *renderer, RasterCache *cache);

/* Adds a piece with room for its texels, and gives the first of those and their stride. */
Pixel *dip_raster_cache_add_texels(dip_renderer *renderer, RasterCache *cache, Rect rect,
                                   ptrdiff_t *stride);
/* Adds a piece of one colour, or lengthens one from `first_piece` on that lies just above it. */
bool dip_raster_cache_add_color(dip_renderer *renderer, RasterCache *cache, size_t first_piece,
                                Rect rect, Pixel color);

/* Gives the pages that have been written new versions. */
void dip_raster_cache_publish(dip_renderer *renderer, RasterCache *cache);

/* A copy of the page as it was last published, or NULL. */
Pixmap *dip_raster_page_snapshot(dip_renderer *renderer, RasterPage *page);

/* For when no record holds a page. */
void dip_raster_cache_trim(RasterCache *cache);
void dip_raster_cache_free(const dip_renderer *renderer, RasterCache *cache);

static inline Rect piece_rect(const RasterPiece *piece)
{
    return (Rect){piece->left, piece->top, piece->right, piece->bottom};
}

#endif
