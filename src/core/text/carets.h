/* Finds places in a block of text: by offset and by point. */
#ifndef DIP_CORE_TEXT_CARETS_H
#define DIP_CORE_TEXT_CARETS_H

#include "core/text/typesetter.h"

/* The place before a cluster, on one line. The cluster may be the line's `end`. */
typedef struct TextPlace {
    const PlacedParagraph *placed;
    const Line *line;
    uint32_t cluster;
} TextPlace;

/* Returns the paragraph that holds an offset, or the last before it. */
const PlacedParagraph *dip_paragraph_of(const TextBlock *block, size_t offset);
TextPlace dip_place_of_offset(const TextBlock *block, size_t offset, bool at_line_end);
/* Returns the start of the line that is nearest to a height. */
TextPlace dip_line_near(const TextBlock *block, double y);
TextPlace dip_place_near(const TextBlock *block, dip_point point);

static inline size_t place_offset(TextPlace place)
{
    return place.placed->start + place.placed->paragraph->clusters[place.cluster].start;
}

#endif
