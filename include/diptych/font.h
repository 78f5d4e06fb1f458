/** @file
 * Fonts: TrueType and OpenType outlines, and BMFont bitmaps. Glyphs are made when they are first
 * drawn, so there is no list of characters or sizes to give.
 */
#ifndef DIPTYCH_FONT_H
#define DIPTYCH_FONT_H

#include "base.h"

#define DIP_MAX_FONTS 4096
#define DIP_MAX_FALLBACKS 15         /**< The most fallbacks behind one font. */
#define DIP_MAX_FONT_BYTES 268435456 /**< The largest font file: 256 MiB. */

DIP_BEGIN_DECLS

typedef struct dip_font_desc {
    /** An outline or bitmap font. It and its own fallbacks supply the characters that this font
     * lacks. */
    dip_font fallback;
    /** For pixel fonts: glyphs lie on whole pixels, and are not smoothed. A BMFont that was saved
     * with `smooth=0` is always crisp. */
    bool crisp;
    int32_t index; /**< Which font of a collection (.ttc) to use. */
    DIP_RESERVED(8);
} dip_font_desc;

/** Reads a TTF, OTF or TTC file, or a BMFont in its text, XML or binary form with the images that
 * it names. The format is detected from the contents. `desc` may be NULL.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, FILE, FORMAT, STATE, UNSUPPORTED.
 * @ownership Yours until dip_font_destroy(). @thread The renderer's. */
DIP_API dip_font dip_font_load(dip_renderer *renderer, const char *path, const dip_font_desc *desc);

/** Creates an outline font from a copy of a file's bytes. `desc` may be NULL.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, FORMAT, STATE, UNSUPPORTED.
 * @ownership Yours until dip_font_destroy(). @thread The renderer's. */
DIP_API dip_font dip_font_decode(dip_renderer *renderer, const void *bytes, size_t size,
                                 const dip_font_desc *desc);

/** Gives up the id. Text that uses the font keeps it.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Ends the id. @thread The renderer's. */
DIP_API dip_result dip_font_destroy(dip_renderer *renderer, dip_font font);

DIP_END_DECLS
#endif
