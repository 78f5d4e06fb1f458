/* A page holds the pixels of one render target: the backbuffer, or an offscreen target. Pages last
 * from frame to frame, so that only their dirty cells need repainting. */
#ifndef DIP_BITMAP_PAGES_H
#define DIP_BITMAP_PAGES_H

#include "core/base/region.h"
#include "core/record/record.h"

/* A render target's pixels, and the cells that its latest stage repaints. A zeroed page is
 * empty. */
typedef struct Page {
    Pixmap *pixmap;
    Region dirty;
    /* The last frame with a stage on the page, and during that frame the latest such stage. */
    uint64_t frame;
    const Stage *stage;
    uint64_t saved_frame; /* The last frame that copied it aside: see undo.h. */
    /* The pixels may start anywhere from the first of these to the second. */
    Pixel *lowest_start, *highest_start;
} Page;

/* Pages are indexed by render target: MAIN_TARGET, or a target's texture slot. */
typedef ARRAY(Page) Pages;

/* A page with spare rows scrolls by moving its start, and not its pixels, until it has used them
 * up. On failure the page is left zeroed. */
bool dip_page_init(dip_renderer *renderer, Page *page, dip_size size, int32_t spare_rows);
void dip_page_free(const dip_renderer *renderer, Page *page);
/* Moves the page's pixels, and leaves any colour in those that are uncovered. `scratch` saves the
 * fixed rectangles meanwhile. */
bool dip_page_scroll(dip_renderer *renderer, const Page *page, const Scroll *scroll,
                     Words *scratch);

/* Returns NULL if the render target has no page. */
static inline Page *find_page(const Pages *pages, uint32_t render_target)
{
    return render_target < pages->count && pages->items[render_target].pixmap
               ? &pages->items[render_target]
               : NULL;
}

/* Returns the pixels to sample for a texture: its own, or its page's if it is a target. */
static inline const Pixmap *texture_pixels(const Pages *pages, const TextureState *texture)
{
    return is_target(texture) ? pages->items[texture->slot].pixmap : texture->pixmap;
}

#endif
