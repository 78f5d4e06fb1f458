/* A frame can run out of memory between two stages. No later frame could mend a target that keeps
 * its contents, so the pixels that a record is about to draw on there are first copied aside. */
#ifndef DIP_BITMAP_UNDO_H
#define DIP_BITMAP_UNDO_H

#include "bitmap/pages.h"

typedef struct UndoPart {
    uint32_t target;
    Rect rect;
} UndoPart;

/* It starts zeroed. */
typedef struct Undo {
    ARRAY(UndoPart) parts;
    ARRAY(Pixel) pixels; /* The rows of each part in turn. */
    Demand demand;
} Undo;

/* Each of the record's targets must have its page. `frame` differs from one call to the next. */
bool dip_undo_save(dip_renderer *renderer, Undo *undo, Pages *pages, const FrameRecord *record,
                   uint64_t frame);
void dip_undo_apply(const Undo *undo, const Pages *pages);
void dip_undo_free(const dip_renderer *renderer, Undo *undo);

#endif
