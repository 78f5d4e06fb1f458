/* Bands render the objects of one stage into the dirty region of its page. bands.c sorts
 * the quads into bands and shares those among the threads, band_trim.c cuts away what is hidden,
 * and band_draw.c hands the rest to the kernels, by way of band_masks.c if it has a mask. */
#ifndef DIP_BITMAP_BANDS_H
#define DIP_BITMAP_BANDS_H

#include "bitmap/compose.h"
#include "bitmap/occlusion_masks.h"
#include "bitmap/pages.h"

/* The part of a quad that lies in one band. It is empty if `right` is zero. */
typedef struct BandItem {
    uint32_t object, quad;
    int16_t left, top, right, bottom;
} BandItem;

typedef struct Band {
    size_t first, end; /* The band's range in Bands.items. */
    bool is_crowded;   /* The band has enough overdraw to be trimmed before it is drawn. */
} Band;

enum {
    COLOR_STRIDE = BLOCK_WIDTH + ROW_SLACK
};

/* What one thread needs to draw through masks and to run span programs. Each part is made when it
 * is first needed. */
typedef struct BandScratch {
    Rasteriser *rasteriser;
    Pixel (*colors)[COLOR_STRIDE]; /* BLOCK_HEIGHT rows. */
    ProgramScratch program;
} BandScratch;

/* The working memory of band rendering, kept from frame to frame. */
typedef struct Bands {
    ARRAY(BandItem) items;
    Demand demand;
    Band bands[DIP_MAX_SIZE / CELL_SIZE];
    OcclusionMasks occlusion_masks;
    ARRAY(uint32_t) hidden;     /* Scratch for trimming: a row of words for each thread. */
    ARRAY(BandScratch) scratch; /* For each thread. */
    ARRAY(Pixel) old_pixels;    /* For each thread, what a few cells held before. */
} Bands;

typedef struct BandJob {
    const Kernels *kernels;
    const FrameRecord *record;
    Range objects; /* They are drawn over what the page holds. */
    const Pages *pages;
    const Page *page;
    /* NULL, or a region of the page's size that gets the bits, and only the bits, of the dirty
     * cells whose pixels come out different. */
    const Region *changed;
    /* NULL, or an unscaled composition. Each band then writes its changed cells to the destination
     * while they are still in the cache. */
    const Composition *shown;
} BandJob;

/* Draws the job's objects in the page's dirty region, which must not be empty. On failure nothing
 * has been drawn. */
bool dip_render_bands(dip_renderer *renderer, Bands *bands, const BandJob *job);
/* Counts a frame, and gives back memory that has long been unused. */
void dip_bands_end_frame(const dip_renderer *renderer, Bands *bands);
void dip_bands_free(const dip_renderer *renderer, Bands *bands);

/* Makes the occlusion masks that trimming reads. */
bool dip_band_prepare_trim(dip_renderer *renderer, OcclusionMasks *occlusion_masks,
                           const BandJob *job);
/* Shrinks each item to the bounds of its visible part. `hidden` is scratch memory. */
void dip_band_trim(const BandJob *job, const OcclusionMasks *occlusion_masks, int32_t band,
                   BandItem *items, size_t count, uint32_t *hidden);

/* Draws the part of the items that lies in a run of dirty cells. There is at least one item. */
void dip_band_draw(const BandJob *job, const BandItem *items, size_t count, Rect run,
                   BandScratch *scratch);
/* Says how an item's pixels are made. The brush may come to point at `shading`. */
void dip_band_brush(const BandJob *job, const BandItem *item, BandScratch *scratch, Brush *brush,
                    Shading *shading);

/* These fill in the scratch of so many threads. */
bool dip_band_prepare_programs(dip_renderer *renderer, Bands *bands, const BandJob *job,
                               int32_t threads);
bool dip_band_prepare_masks(dip_renderer *renderer, Bands *bands, int32_t threads);
/* Draws the part of a masked item that lies in `rect`. */
void dip_band_draw_masked(const BandJob *job, const BandItem *item, Rect rect,
                          BandScratch *scratch);

static inline Patch page_patch(const Page *page, Rect rect)
{
    return (Patch){pixmap_at(page->pixmap, rect.left, rect.top), page->pixmap->stride, rect};
}

/* Whether the quad stretches one texel over all of its bounds. one_color() then gives its colour.
 */
static inline bool is_one_color(const RenderObject *object, const Quad *quad)
{
    return !object->effect && !object->has_inputs && quad->kind == QUAD_UPRIGHT &&
           quad->frame_width == 1 && quad->frame_height == 1 && !quad->minified;
}

static inline Pixel one_color(const BandJob *job, const RenderObject *object, const Quad *quad)
{
    Pixel texel =
        *pixmap_at(texture_pixels(job->pages, &object->texture), quad->frame_x, quad->frame_y);
    return texel == PIXEL_WHITE ? quad->tint : tint_pixel(texel, quad->tint);
}

static inline void fill_color(const BandJob *job, const Patch *patch, Pixel color, dip_blend blend)
{
    bool hides = blend == DIP_BLEND_NORMAL && pixel_alpha(color) == 255;
    job->kernels->fill(patch, color, hides ? DIP_BLEND_REPLACE : blend);
}

static inline Rect item_rect(const BandItem *item)
{
    return (Rect){item->left, item->top, item->right, item->bottom};
}

static inline void item_set_rect(BandItem *item, Rect rect)
{
    item->left = (int16_t)rect.left;
    item->top = (int16_t)rect.top;
    item->right = (int16_t)rect.right;
    item->bottom = (int16_t)rect.bottom;
}

/* Whether the quad shows one texel in each pixel, flipped or not. */
static inline bool shows_texels(const Quad *quad)
{
    return quad->kind == QUAD_COPY || quad->mirrored;
}

/* Whether the quad's opaque texels come out as opaque pixels, with normal blending. */
static inline bool keeps_opacity(const RenderObject *object, const Quad *quad)
{
    return object->blend == DIP_BLEND_NORMAL && !object->effect && pixel_alpha(quad->tint) == 255 &&
           !quad->shaded && !object->is_masked;
}

/* Returns the cheapest equivalent blend: normal blending of opaque pixels is a copy. */
static inline dip_blend simplest_blend(const RenderObject *object, const Quad *quad)
{
    return object->texture.opaque && keeps_opacity(object, quad) ? DIP_BLEND_REPLACE
                                                                 : object->blend;
}

/* Whether nothing beneath the quad's bounds can show. A shader may discard pixels. */
static inline bool fills_bounds(const RenderObject *object, const Quad *quad)
{
    return quad->kind <= QUAD_UPRIGHT && !object->is_masked && !object->is_shaded &&
           simplest_blend(object, quad) == DIP_BLEND_REPLACE;
}

#endif
