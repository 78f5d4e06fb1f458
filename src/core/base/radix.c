/* Sorts by one digit at a time, from the least significant up. */
#include "core/base/radix.h"

#include "core/base/compiler.h"
#include "core/base/geometry.h"

#include <string.h>

enum {
    NARROWEST_DIGIT = 5,
    WIDEST_DIGIT = 11
};

static void sort_by_digit(const SortItem *from, SortItem *to, size_t count, int shift, int width)
{
    uint32_t starts[1 << WIDEST_DIGIT];
    uint64_t mask = (UINT64_C(1) << width) - 1;
    memset(starts, 0, sizeof starts[0] << width);
    for (size_t i = 0; i < count; i++)
        starts[from[i].key >> shift & mask]++;
    uint32_t total = 0;
    for (uint64_t digit = 0; digit <= mask; digit++) {
        uint32_t digit_count = starts[digit];
        starts[digit] = total;
        total += digit_count;
    }
    for (size_t i = 0; i < count; i++)
        to[starts[from[i].key >> shift & mask]++] = from[i];
}

const SortItem *dip_radix_sort(SortItem *items, size_t count)
{
    uint64_t varying = 0;
    bool ascending = true;
    for (size_t i = 1; i < count; i++) {
        varying |= items[i].key ^ items[i - 1].key;
        ascending &= items[i].key >= items[i - 1].key;
    }
    if (ascending)
        return items;

    SortItem *spare = items + count;
    int width = clamp_int(highest_bit(count), NARROWEST_DIGIT, WIDEST_DIGIT);
    while (varying) {
        int shift = lowest_bit(varying);
        sort_by_digit(items, spare, count, shift, width);
        SortItem *sorted = spare;
        spare = items;
        items = sorted;
        varying &= ~(((UINT64_C(1) << width) - 1) << shift);
    }
    return items;
}
