/* Shrinks a picture by area averaging, a row at a time, in exact integer arithmetic.
 *
 * An axis is measured in units of which a stored pixel has `to` and an outgoing pixel `from`, so
 * every overlap is a whole number. An incoming pixel overlaps at most two outgoing ones. */
#include "core/assets/image/box_filter.h"

#include <string.h>

enum {
    CHANNELS = 4
};

/* How an incoming pixel divides between the outgoing pixel `target` and the next. */
typedef struct BoxOverlap {
    uint32_t target;
    uint32_t weight, next_weight;
    bool completes; /* No later pixel overlaps `target`. */
} BoxOverlap;

struct BoxFilter {
    dip_size from, to;
    int32_t reduction;
    int32_t column_count, next_row;
    BoxOverlap *columns;
    uint32_t *row_sums; /* The sums of one incoming row, with a spare pixel at the end. */
    uint64_t *sums;     /* The sums of the outgoing row so far. */
    Pixel *result;
};

static BoxOverlap overlap_of(int32_t index, int32_t reduction, int64_t from, int64_t to)
{
    int64_t start = (int64_t)index * reduction * to;
    int64_t end = start + reduction * to < from * to ? start + reduction * to : from * to;
    int64_t target = start / from;
    int64_t border = (target + 1) * from;
    int64_t beyond = end > border ? end - border : 0;
    return (BoxOverlap){(uint32_t)target, (uint32_t)(end - start - beyond), (uint32_t)beyond,
                        end >= border};
}

BoxFilter *dip_box_filter_create(CodecCall *call, dip_size from, int32_t reduction, dip_size to)
{
    BoxFilter *filter = codec_allocate(call, sizeof *filter);
    int32_t column_count = (from.width + reduction - 1) / reduction;
    size_t width = (size_t)to.width;
    *filter = (BoxFilter){.from = from, .to = to, .reduction = reduction};
    filter->column_count = column_count;
    filter->columns = codec_allocate(call, (size_t)column_count * sizeof(BoxOverlap));
    filter->row_sums = codec_allocate(call, (width + 1) * CHANNELS * sizeof(uint32_t));
    filter->sums = codec_allocate(call, width * CHANNELS * sizeof(uint64_t));
    filter->result = codec_allocate(call, width * sizeof(Pixel));
    for (int32_t x = 0; x < column_count; x++)
        filter->columns[x] = overlap_of(x, reduction, from.width, to.width);
    return filter;
}

static void sum_row(BoxFilter *filter, const Pixel *row)
{
    memset(filter->row_sums, 0, ((size_t)filter->to.width + 1) * CHANNELS * sizeof(uint32_t));
    for (int32_t x = 0; x < filter->column_count; x++) {
        BoxOverlap overlap = filter->columns[x];
        Pixel pixel = row[x];
        uint32_t *sums = filter->row_sums + (size_t)overlap.target * CHANNELS;
        for (int i = 0; i < CHANNELS; i++) {
            sums[i] += pixel_channel(pixel, i) * overlap.weight;
            sums[CHANNELS + i] += pixel_channel(pixel, i) * overlap.next_weight;
        }
    }
}

const Pixel *dip_box_filter_add(BoxFilter *filter, const Pixel *row)
{
    BoxOverlap overlap =
        overlap_of(filter->next_row++, filter->reduction, filter->from.height, filter->to.height);
    size_t count = (size_t)filter->to.width * CHANNELS;
    sum_row(filter, row);
    for (size_t i = 0; i < count; i++)
        filter->sums[i] += (uint64_t)filter->row_sums[i] * overlap.weight;
    if (!overlap.completes)
        return NULL;

    uint64_t area = (uint64_t)filter->from.width * (uint64_t)filter->from.height;
    uint8_t *channels = (uint8_t *)filter->result;
    for (size_t i = 0; i < count; i++) {
        channels[i] = (uint8_t)((filter->sums[i] + area / 2) / area);
        filter->sums[i] = (uint64_t)filter->row_sums[i] * overlap.next_weight;
    }
    return filter->result;
}
