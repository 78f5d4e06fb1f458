/* Creates, frees and scrolls pages. */
#include "bitmap/pages.h"

#include "bitmap/kernels/kernels.h"

#include <string.h>

bool dip_page_init(dip_renderer *renderer, Page *page, dip_size size)
{
    *page = (Page){.pixmap = dip_pixmap_create(renderer, size, ROW_SLACK)};
    if (!page->pixmap || !dip_region_init(renderer, &page->dirty, size)) {
        dip_page_free(renderer, page);
        return false;
    }
    return true;
}

void dip_page_free(const dip_renderer *renderer, Page *page)
{
    dip_pixmap_release(renderer, page->pixmap);
    dip_region_free(renderer, &page->dirty);
    page->pixmap = NULL;
}

/* Copies the fixed rectangles out of the page to `saved`, or back. */
static void copy_fixed(const Pixmap *pixmap, const Covers *fixed, Pixel *saved, bool back)
{
    for (const Rect *rect = fixed->rects; rect < fixed->rects + fixed->count; rect++) {
        size_t width = (size_t)(rect->right - rect->left);
        for (int32_t y = rect->top; y < rect->bottom; y++, saved += width) {
            Pixel *row = pixmap_at(pixmap, rect->left, y);
            memcpy(back ? row : saved, back ? saved : row, width * sizeof(Pixel));
        }
    }
}

bool dip_page_scroll(dip_renderer *renderer, const Page *page, const Scroll *scroll, Words *scratch)
{
    size_t fixed_pixels = 0;
    for (int32_t i = 0; i < scroll->fixed.count; i++)
        fixed_pixels += (size_t)rect_area(scroll->fixed.rects[i]);
    if (!ARRAY_RESERVE(renderer, *scratch, (fixed_pixels + 1) / 2))
        return false;
    copy_fixed(page->pixmap, &scroll->fixed, (Pixel *)scratch->items, false);

    Rect whole = rect_of_size(page->pixmap->size);
    Rect kept = rect_intersect(whole, rect_translate(whole, scroll->x, scroll->y));
    /* One move does it: what wraps into another row lands on uncovered pixels or in the slack. */
    Pixel *to = pixmap_at(page->pixmap, kept.left, kept.top);
    memmove(to, pixmap_at(page->pixmap, kept.left - scroll->x, kept.top - scroll->y),
            (size_t)(pixmap_at(page->pixmap, kept.right, kept.bottom - 1) - to) * sizeof *to);
    copy_fixed(page->pixmap, &scroll->fixed, (Pixel *)scratch->items, true);
    return true;
}
