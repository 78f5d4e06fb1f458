/* Tolerates the broken parts of a map. The Tiled editor opens a map whose tileset, image or
 * animation is broken, so such a failure is set aside. It fails the load if a cell or an object
 * uses that part, and is otherwise a warning. */
#include "core/assets/tiled/tiled.h"
#include "core/base/check.h"

enum {
    MOST_FAULTS = 16384
};

static void keep_fault(Tiled *tiled, uint32_t first_tile, uint32_t end_tile)
{
    Reading *reading = &tiled->reading;
    if (!dip_reading_recover(reading))
        return;
    Fault fault = {dip_reading_keep_failure(reading), first_tile, end_tile};
    size_t count = tiled->faults.count + 1;
    if (dip_reading_check(
            reading, tiled->root,
            dip_check_count(reading->renderer, "the map", "broken parts", count, MOST_FAULTS) &&
                ARRAY_RESERVE(reading->renderer, tiled->faults, count)))
        tiled->faults.items[tiled->faults.count++] = fault;
}

void dip_tiled_set_aside(Tiled *tiled, uint32_t first_tile, uint32_t end_tile)
{
    if (tiled->reading.error.code != DIP_ERROR_LIMIT)
        keep_fault(tiled, first_tile, end_tile);
}

dip_texture dip_tiled_try_image(Tiled *tiled, const Element *owner, uint32_t first_tile,
                                uint32_t end_tile)
{
    if (tiled->reading.failed)
        return (dip_texture){0};
    dip_texture texture = dip_tiled_read_image(tiled, owner);
    keep_fault(tiled, first_tile, end_tile);
    return texture;
}

void dip_tiled_refuse_tile(Tiled *tiled, const Element *where, const char *user, uint32_t number)
{
    /* The last tileset's range has no end, so the later and narrower faults are tried first. */
    for (size_t i = tiled->faults.count; i-- > 0;) {
        const Fault *fault = &tiled->faults.items[i];
        if (number >= fault->first_tile && number < fault->end_tile)
            dip_reading_fail(&tiled->reading, where, fault->cause.code,
                             "%s has tile %u, which cannot be shown: %s", user, number,
                             fault->cause.message);
    }
    dip_reading_fail(&tiled->reading, where, DIP_ERROR_FORMAT,
                     "%s has tile %u, which is in no tileset", user, number);
}

void dip_tiled_warn_of_faults(Tiled *tiled)
{
    for (size_t i = 0; i < tiled->faults.count; i++)
        dip_reading_warn(&tiled->reading, NULL, "%s (the map shows nothing that needs it)",
                         tiled->faults.items[i].cause.message);
}
