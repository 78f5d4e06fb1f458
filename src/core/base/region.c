/* Changes a region, and reads it as runs or as disjoint rectangles. */
#include "core/base/region.h"

#include "core/base/compiler.h"
#include "core/base/memory.h"

#include <string.h>

/* Finds the first column from `from` on whose cell is set, or with `set` false is clear. Returns a
 * column past the last if there is none. */
static int32_t find_column(const Region *region, int32_t row, int32_t from, bool set)
{
    const uint64_t *words = region_row(region, row);
    for (int32_t word = from / 64; word < region->row_words; word++) {
        uint64_t bits = (set ? words[word] : ~words[word]) & UINT64_MAX
                                                                 << max_int(from - word * 64, 0);
        if (bits)
            return word * 64 + lowest_bit(bits);
    }
    return region->columns;
}

bool dip_region_next_run(const Region *region, int32_t row, int32_t *column, Rect *run)
{
    int32_t first = find_column(region, row, *column, true);
    if (first >= region->columns)
        return false;
    *column = find_column(region, row, first, false);
    *run = region_cell_pixels(region, (Rect){first, row, *column, row + 1});
    return true;
}

static size_t word_count(const Region *region)
{
    return (size_t)region->rows * (size_t)region->row_words;
}

bool dip_region_init(dip_renderer *renderer, Region *region, dip_size size)
{
    Rect cells = region_cells(rect_of_size(size));
    *region = (Region){.size = size,
                       .columns = cells.right,
                       .rows = cells.bottom,
                       .row_words = (cells.right + 63) / 64};
    region->bits = dip_allocate(renderer, word_count(region), sizeof *region->bits);
    return region->bits != NULL;
}

void dip_region_free(const dip_renderer *renderer, Region *region)
{
    dip_free(renderer, region->bits);
    *region = (Region){0};
}

void dip_region_clear(Region *region)
{
    if (region->cell_count > 0)
        memset(region->bits, 0, word_count(region) * sizeof *region->bits);
    region->cell_count = 0;
    region->bounds = (Rect){0};
}

static void set_bits(Region *region, uint64_t *word, uint64_t bits)
{
    uint64_t fresh = bits & ~*word;
    if (fresh) {
        *word |= fresh;
        region->cell_count += count_bits(fresh);
    }
}

void dip_region_add(Region *region, Rect pixels)
{
    pixels = rect_intersect(pixels, rect_of_size(region->size));
    if (rect_is_empty(pixels))
        return;
    Rect cells = region_cells(pixels);
    int32_t before = region->cell_count;
    for (int32_t word = cells.left / 64; word * 64 < cells.right; word++) {
        uint64_t mask = region_word_mask(cells, word);
        for (int32_t row = cells.top; row < cells.bottom; row++)
            set_bits(region, &region_row(region, row)[word], mask);
    }
    if (region->cell_count > before)
        region->bounds = rect_union(region->bounds, region_cell_pixels(region, cells));
}

void dip_region_merge(Region *region, const Region *other)
{
    if (other->cell_count == 0)
        return;
    for (size_t i = 0; i < word_count(region); i++)
        set_bits(region, &region->bits[i], other->bits[i]);
    region->bounds = rect_union(region->bounds, other->bounds);
}

void dip_region_subtract(Region *region, const Region *other)
{
    for (size_t i = 0; i < word_count(region); i++) {
        region->cell_count -= count_bits(region->bits[i] & other->bits[i]);
        region->bits[i] &= ~other->bits[i];
    }
}

size_t dip_region_rect_limit(const Region *region)
{
    return (size_t)region->rows * (size_t)((region->columns + 1) / 2);
}

size_t dip_region_rects(const Region *region, Rect *rects)
{
    /* For each column, the last rectangle to begin there. An equal run just below extends it. */
    uint32_t last_at[DIP_MAX_SIZE / CELL_SIZE] = {0};
    size_t count = 0;
    for (int32_t row = 0; row < region->rows && region->cell_count > 0; row++) {
        Rect run;
        for (int32_t column = 0; dip_region_next_run(region, row, &column, &run);) {
            uint32_t *last = &last_at[run.left / CELL_SIZE];
            Rect *above = *last > 0 ? &rects[*last - 1] : NULL;
            if (above && above->right == run.right && above->bottom == run.top) {
                above->bottom = run.bottom;
            } else {
                rects[count++] = run;
                *last = (uint32_t)count;
            }
        }
    }
    return count;
}

bool dip_region_covers(const Region *region, Rect pixels)
{
    if (!rect_equal(rect_intersect(pixels, region->bounds), pixels))
        return false;
    Rect cells = region_cells(pixels);
    for (int32_t word = cells.left / 64; word * 64 < cells.right; word++) {
        uint64_t mask = region_word_mask(cells, word);
        for (int32_t row = cells.top; row < cells.bottom; row++) {
            if (~region_row(region, row)[word] & mask)
                return false;
        }
    }
    return true;
}
