/* The life of a page. */
#include "bitmap/pages.h"

#include "bitmap/dirty.h"
#include "bitmap/kernels/kernels.h"

#include <string.h>

bool dip_page_init(dip_renderer *renderer, Page *page, dip_size size, bool has_pixels)
{
    *page = (Page){.pixmap = has_pixels ? dip_pixmap_create(renderer, size, ROW_SLACK)
                                        : dip_pixmap_create_hollow(renderer, size)};
    if (!page->pixmap || !dip_region_init(renderer, &page->dirty, size)) {
        dip_page_free(renderer, page);
        return false;
    }
    dip_region_add(&page->dirty, rect_of_size(size));
    return true;
}

void dip_page_free(const dip_renderer *renderer, Page *page)
{
    dip_pixmap_release(renderer, page->pixmap);
    dip_region_free(renderer, &page->dirty);
    page->pixmap = NULL;
}

void dip_page_scroll(Page *page, const Rect *dirty, size_t count, int32_t x, int32_t y)
{
    Rect whole = rect_of_size(page->pixmap->size);
    Rect kept = rect_intersect(whole, rect_translate(whole, x, y));
    /* In one piece. What wraps into another row lands where it is dirty, or in the slack. */
    Pixel *to = pixmap_at(page->pixmap, kept.left, kept.top);
    memmove(to, pixmap_at(page->pixmap, kept.left - x, kept.top - y),
            (size_t)(pixmap_at(page->pixmap, kept.right, kept.bottom - 1) - to) * sizeof *to);

    dip_region_clear(&page->dirty);
    for (size_t i = 0; i < count; i++)
        dip_region_add(&page->dirty, rect_translate(dirty[i], x, y));
    dip_region_add(&page->dirty, (Rect){0, 0, kept.left, whole.bottom});
    dip_region_add(&page->dirty, (Rect){kept.right, 0, whole.right, whole.bottom});
    dip_region_add(&page->dirty, (Rect){0, 0, whole.right, kept.top});
    dip_region_add(&page->dirty, (Rect){0, kept.bottom, whole.right, whole.bottom});
}
