/* Bands render the objects of one render target into the dirty region of its page. bands.c sorts
 * the quads into bands and shares those among the threads, band_trim.c cuts away what is hidden,
 * and band_draw.c hands the rest to the kernels. */
#ifndef DIP_BITMAP_BANDS_H
#define DIP_BITMAP_BANDS_H

#include "bitmap/occlusion_masks.h"
#include "bitmap/pages.h"
#include "bitmap/raster_context.h"

/* The part of a quad that lies in one band. It is empty if `right` is zero. */
typedef struct BandItem {
    uint32_t object, quad;
    int16_t left, top, right, bottom;
} BandItem;

typedef struct Band {
    size_t first, end; /* The band's range in Bands.items. */
    bool is_crowded;   /* The band has enough overdraw to be trimmed before it is drawn. */
} Band;

/* The working memory of band rendering, kept from frame to frame. */
typedef struct Bands {
    ARRAY(BandItem) items;
    Band bands[DIP_MAX_SIZE / CELL_SIZE];
    OcclusionMasks occlusion_masks;
    ARRAY(uint32_t) hidden; /* Scratch for trimming: a row of words for each thread. */
} Bands;

typedef struct BandJob {
    const Kernels *kernels;
    const FrameRecord *record;
    Range objects; /* The first of these objects clears the page. */
    const Pages *pages;
    const Page *page;
} BandJob;

/* Draws the job's objects in the page's dirty region. On failure nothing has been drawn. */
bool dip_render_bands(dip_renderer *renderer, Bands *bands, const RasterContext *raster,
                      const BandJob *job);
void dip_bands_free(const dip_renderer *renderer, Bands *bands);

/* Makes the occlusion masks that trimming reads. */
bool dip_band_prepare_trim(dip_renderer *renderer, OcclusionMasks *occlusion_masks,
                           const BandJob *job);
/* Shrinks each item to the bounds of its visible part. `hidden` is scratch memory. */
void dip_band_trim(const BandJob *job, const OcclusionMasks *occlusion_masks, int32_t band,
                   BandItem *items, size_t count, uint32_t *hidden);

/* Draws the part of the items that lies in a run of dirty cells. */
void dip_band_draw(const BandJob *job, const BandItem *items, size_t count, Rect run);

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
           !quad->shaded;
}

/* Returns the cheapest equivalent blend: normal blending of opaque pixels is a copy. */
static inline dip_blend simplest_blend(const RenderObject *object, const Quad *quad)
{
    return object->texture.opaque && keeps_opacity(object, quad) ? DIP_BLEND_REPLACE
                                                                 : object->blend;
}

/* Whether nothing beneath the quad's bounds can show. */
static inline bool fills_bounds(const RenderObject *object, const Quad *quad)
{
    return quad->kind <= QUAD_UPRIGHT && simplest_blend(object, quad) == DIP_BLEND_REPLACE;
}

#endif
