/* A glyph run is the placed glyphs of a text. Runs are entries of the renderer's cache, so they are
 * shared by counting, and a string that is drawn or measured in every frame is shaped once.
 *
 * Runs are not users of their fonts. A key takes in the font's serial number, so a run whose font
 * has gone is never asked for again. */
#ifndef DIP_CORE_TEXT_GLYPH_RUN_H
#define DIP_CORE_TEXT_GLYPH_RUN_H

#include "core/text/font.h"

#include <diptych/text.h>

typedef struct PlacedGlyph {
    dip_point pen;
    const Font *font;
    uint32_t id;
    int32_t order; /* The position of the glyph's cluster in reading order. */
} PlacedGlyph;

typedef struct GlyphRun {
    CacheEntry entry;         /* Its key is a hash of the text and its layout params. */
    dip_text_metrics metrics; /* Complete except for `bounds`, which depends on the paint. */
    Box ink;                  /* The bounds of the bare glyphs; NO_BOX if there are none. */
    bool is_in_reading_order; /* No glyph has a lower `order` than the one before it. */
    size_t glyph_count;
    PlacedGlyph glyphs[]; /* Line by line, from left to right. Their box tree follows them. */
} GlyphRun;

#endif
