/* Keeps the regions that the last few presentations changed. */
#include "bitmap/history.h"

#include <string.h>

bool dip_history_init(dip_renderer *renderer, History *history, dip_size size)
{
    *history = (History){0};
    for (int i = 0; i < OLDEST_AGE; i++) {
        if (!dip_region_init(renderer, &history->changes[i], size))
            return false;
    }
    return dip_region_init(renderer, &history->painted, size) &&
           dip_region_init(renderer, &history->differing, size) &&
           dip_region_init(renderer, &history->latest, size) &&
           dip_region_init(renderer, &history->missing, size);
}

void dip_history_free(const dip_renderer *renderer, History *history)
{
    for (int i = 0; i < OLDEST_AGE; i++)
        dip_region_free(renderer, &history->changes[i]);
    dip_region_free(renderer, &history->painted);
    dip_region_free(renderer, &history->differing);
    dip_region_free(renderer, &history->latest);
    dip_region_free(renderer, &history->missing);
}

static void take_differing(History *history, const Region *painted)
{
    const Region *differing = &history->differing;
    for (int32_t row = painted->bounds.top / CELL_SIZE; row * CELL_SIZE < painted->bounds.bottom;
         row++) {
        Rect run;
        for (int32_t column = 0; dip_region_next_run(differing, row, &column, &run);)
            dip_region_add(&history->latest, run);
        memset(region_row(differing, row), 0, (size_t)differing->row_words * sizeof(uint64_t));
    }
}

void dip_history_add_frame(History *history, const Region *painted, bool was_compared, bool marking)
{
    if (marking)
        dip_region_merge(&history->changes[0], &history->painted);
    dip_region_clear(&history->latest);
    if (was_compared)
        take_differing(history, painted);
    else
        dip_region_merge(&history->latest, painted);
    dip_region_merge(&history->changes[0], &history->latest);
    dip_region_clear(&history->painted);
    dip_region_merge(&history->painted, painted);
}

const Region *dip_history_missing(History *history, int32_t age)
{
    if (!history_knows(history, age))
        return NULL;
    dip_region_clear(&history->missing);
    for (int32_t i = 0; i < age; i++)
        dip_region_merge(&history->missing, &history->changes[i]);
    return &history->missing;
}

const Region *dip_history_missing_bar_latest(History *history, int32_t age)
{
    if (!dip_history_missing(history, age))
        dip_region_add(&history->missing, rect_of_size(history->missing.size));
    dip_region_subtract(&history->missing, &history->latest);
    return &history->missing;
}

void dip_history_add_presentation(History *history)
{
    Region oldest = history->changes[OLDEST_AGE - 1];
    for (int i = OLDEST_AGE - 1; i > 0; i--)
        history->changes[i] = history->changes[i - 1];
    history->changes[0] = oldest;
    dip_region_clear(&history->changes[0]);
    history->known = min_int(history->known + 1, OLDEST_AGE);
}
