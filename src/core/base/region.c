/* Walking a region. */
#include "core/base/region.h"

#include "core/base/compiler.h"

/* The first column from `from` on whose cell is, or is not, set; past the last if there is none. */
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
