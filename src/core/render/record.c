/* The life of a frame record. */
#include "core/render/record.h"

void dip_record_reset(const dip_renderer *renderer, FrameRecord *record)
{
    for (size_t i = 0; i < record->objects.count; i++)
        dip_pixmap_release(renderer, record->objects.items[i].texture.pixmap);
    record->objects.count = 0;
    record->quads.count = 0;
}

void dip_record_free(const dip_renderer *renderer, FrameRecord *record)
{
    dip_record_reset(renderer, record);
    dip_free(renderer, record->objects.items);
    dip_free(renderer, record->quads.items);
}
