/* The life of a page. */
#include "bitmap/pages.h"

#include "bitmap/dirty.h"
#include "bitmap/kernels.h"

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
