/* Makes the weights that shrink the backbuffer by area along one axis. */
#include "bitmap/area_table.h"

#include <string.h>

static int32_t texel_weight(Footprint footprint, int32_t texel, int32_t unit)
{
    return max_int(
        min_int(footprint.end, (texel + 1) * unit) - max_int(footprint.start, texel * unit), 0);
}

static void write_pixel(int32_t *column, ptrdiff_t stride, Footprint footprint, int32_t unit)
{
    column[0] = footprint.start / unit;
    column[stride] = footprint_scale(footprint);
    int32_t *weights = column + 2 * stride;
    for (int32_t texel = column[0]; texel * unit < footprint.end; texel += 2, weights += stride)
        *weights = texel_weight(footprint, texel, unit) | texel_weight(footprint, texel + 1, unit)
                                                              << 16;
}

bool dip_area_table_update(dip_renderer *renderer, AreaTable *table, const Fitting *fitting,
                           bool vertical)
{
    FittedSide side = fitted_side(fitting, vertical);
    int32_t pixels = side.count;
    int32_t unit = fitting->numerator;
    if (memcmp(&table->side, &side, sizeof side) == 0 && table->numerator == unit &&
        table->denominator == fitting->denominator)
        return true;
    Footprint last = pixel_footprint(fitting, side, pixels - 1);
    int32_t longest = max_int(last.end - last.start, fitting->denominator);
    int32_t pairs = (longest / unit + 3) / 2; /* A footprint may cut into a texel at each end. */
    ptrdiff_t stride = pixels + TAP_SLACK;
    size_t count = (size_t)stride * (size_t)(2 + pairs + 1);
    if (!ARRAY_RESERVE(renderer, table->entries, count))
        return false;

    memset(table->entries.items, 0, count * sizeof *table->entries.items);
    for (int32_t i = 0; i < pixels; i++)
        write_pixel(table->entries.items + i, stride, pixel_footprint(fitting, side, i), unit);
    for (int32_t i = pixels; i < stride; i++)
        table->entries.items[i] = table->entries.items[pixels - 1];
    table->stride = stride;
    table->side = side;
    table->numerator = unit;
    table->denominator = fitting->denominator;
    table->reach = 2 * pairs;
    return true;
}
