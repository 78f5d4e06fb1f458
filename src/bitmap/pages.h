/* Pages: the pixels of each render target that a frame draws on. */
#ifndef DIP_BITMAP_PAGES_H
#define DIP_BITMAP_PAGES_H

#include "core/base/region.h"
#include "core/record/record.h"

/* The pixels of the backbuffer or of a target, and which of them the frame in hand repaints. All
 * zero, there are none. */
typedef struct Page {
    Pixmap *pixmap;
    Region dirty;
} Page;

/* By render target: the backbuffer's, then by texture slot. */
typedef ARRAY(Page) Pages;

/* On failure the page is all zero. */
bool dip_page_init(dip_renderer *renderer, Page *page, dip_size size);
void dip_page_free(const dip_renderer *renderer, Page *page);
/* Moves the pixels. What that uncovers is left with any colour. `scratch` is for the fixed ones. */
bool dip_page_scroll(dip_renderer *renderer, const Page *page, const Scroll *scroll,
                     Words *scratch);

/* NULL if the render target has no page. */
static inline Page *find_page(const Pages *pages, uint32_t render_target)
{
    return render_target < pages->count && pages->items[render_target].pixmap
               ? &pages->items[render_target]
               : NULL;
}

/* What is sampled for a texture, which may be a target that has a page. */
static inline const Pixmap *texture_pixels(const Pages *pages, const TextureState *texture)
{
    return is_target(texture) ? pages->items[texture->slot].pixmap : texture->pixmap;
}

#endif
