/* Copies parts of pages aside, and back. */
#include "bitmap/undo.h"

#include <string.h>

static void copy_parts(const Undo *undo, const Pages *pages, bool back)
{
    Pixel *saved = undo->pixels.items;
    for (size_t i = 0; i < undo->parts.count; i++) {
        const UndoPart *part = &undo->parts.items[i];
        size_t width = (size_t)rect_size(part->rect).width;
        for (int32_t y = part->rect.top; y < part->rect.bottom; y++, saved += width) {
            Pixel *row = pixmap_at(pages->items[part->target].pixmap, part->rect.left, y);
            memcpy(back ? row : saved, back ? saved : row, width * sizeof(Pixel));
        }
    }
}

static bool add_parts(dip_renderer *renderer, Undo *undo, const FrameRecord *record,
                      const Stage *stage)
{
    size_t count = stage->is_partial ? stage->dirty.end - stage->dirty.first : 1;
    if (!ARRAY_RESERVE(renderer, undo->parts, undo->parts.count + count))
        return false;
    for (size_t i = 0; i < count; i++) {
        Rect rect = stage->is_partial ? record->dirty_rects.items[stage->dirty.first + i]
                                      : rect_of_size(stage->target.pixmap->size);
        undo->parts.items[undo->parts.count++] = (UndoPart){stage->target.slot, rect};
    }
    return true;
}

/* A target's first stage has all the dirty rectangles of its later ones. */
bool dip_undo_save(dip_renderer *renderer, Undo *undo, Pages *pages, const FrameRecord *record,
                   uint64_t frame)
{
    if (dip_demand_has_fallen(&undo->demand, ARRAY_BYTES(undo->pixels)))
        dip_undo_free(renderer, undo);
    undo->parts.count = 0;
    for (size_t i = 0; i < record->stages.count; i++) {
        const Stage *stage = &record->stages.items[i];
        Page *page = &pages->items[stage->target.slot];
        if (!stage->target.keeps_contents || page->saved_frame == frame)
            continue;
        page->saved_frame = frame;
        if (!add_parts(renderer, undo, record, stage))
            return false;
    }
    size_t area = 0;
    for (size_t i = 0; i < undo->parts.count; i++)
        area += (size_t)rect_area(undo->parts.items[i].rect);
    demand_note(&undo->demand, area * sizeof(Pixel));
    if (!ARRAY_RESERVE(renderer, undo->pixels, area))
        return false;
    copy_parts(undo, pages, false);
    return true;
}

void dip_undo_apply(const Undo *undo, const Pages *pages)
{
    copy_parts(undo, pages, true);
}

void dip_undo_free(const dip_renderer *renderer, Undo *undo)
{
    dip_free(renderer, undo->parts.items);
    dip_free(renderer, undo->pixels.items);
    *undo = (Undo){0};
}
