/* Creates, frees and scrolls pages. */
#include "bitmap/pages.h"

#include "bitmap/kernels/kernels.h"

#include <string.h>

bool dip_page_init(dip_renderer *renderer, Page *page, dip_size size, int32_t spare_rows)
{
    dip_size room = {size.width, size.height + spare_rows};
    *page = (Page){.pixmap = dip_pixmap_create(renderer, room, ROW_SLACK)};
    if (!page->pixmap || !dip_region_init(renderer, &page->dirty, size)) {
        dip_page_free(renderer, page);
        return false;
    }
    page->pixmap->size = size;
    page->lowest_start = page->pixmap->pixels;
    page->highest_start = pixmap_at(page->pixmap, 0, spare_rows);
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

/* What wraps into another row lands on uncovered pixels, or in the slack. */
static void move_picture(const Page *page, int32_t x, int32_t y)
{
    Pixmap *pixmap = page->pixmap;
    ptrdiff_t shift = (ptrdiff_t)y * pixmap->stride + x;
    if (shift <= pixmap->pixels - page->lowest_start &&
        -shift <= page->highest_start - pixmap->pixels) {
        pixmap->pixels -= shift;
        return;
    }
    Rect whole = rect_of_size(pixmap->size);
    Rect kept = rect_intersect(whole, rect_translate(whole, x, y));
    const Pixel *from = pixmap_at(pixmap, kept.left - x, kept.top - y);
    pixmap->pixels = shift > 0 ? page->highest_start : page->lowest_start;
    Pixel *to = pixmap_at(pixmap, kept.left, kept.top);
    memmove(to, from, (size_t)(pixmap_at(pixmap, kept.right, kept.bottom - 1) - to) * sizeof *to);
}

bool dip_page_scroll(dip_renderer *renderer, const Page *page, const Scroll *scroll, Words *scratch)
{
    size_t fixed_pixels = 0;
    for (int32_t i = 0; i < scroll->fixed.count; i++)
        fixed_pixels += (size_t)rect_area(scroll->fixed.rects[i]);
    if (!ARRAY_RESERVE(renderer, *scratch, (fixed_pixels + 1) / 2))
        return false;
    copy_fixed(page->pixmap, &scroll->fixed, (Pixel *)scratch->items, false);
    move_picture(page, scroll->x, scroll->y);
    copy_fixed(page->pixmap, &scroll->fixed, (Pixel *)scratch->items, true);
    return true;
}
