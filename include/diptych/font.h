/** @file
 * Fonts: OpenType outlines and colour emoji, and BMFont bitmaps. Glyphs are made when they are
 * first drawn, so there is no list of characters or sizes to give. Text that names no font has a
 * built-in one.
 */
#ifndef DIPTYCH_FONT_H
#define DIPTYCH_FONT_H

#include "base.h"

#define DIP_MAX_FONTS 4096
#define DIP_MAX_FALLBACKS 15         /**< The most fallbacks behind one font. */
#define DIP_MAX_FONT_BYTES 268435456 /**< The largest font file: 256 MiB. */
#define DIP_MAX_FONT_AXES 64

DIP_BEGIN_DECLS

/** A value on an axis of a variable font. */
typedef struct dip_font_axis {
    const char *tag; /**< Four letters, such as "wght", "wdth" or "opsz". */
    float value;     /**< Within the font's range for the axis. */
} dip_font_axis;

typedef struct dip_font_desc {
    /** An outline or bitmap font. It and its own fallbacks supply the characters that this font
     * lacks. */
    dip_font fallback;
    /** For pixel fonts: glyphs lie on whole pixels, and are not smoothed. A BMFont that was saved
     * with `smooth=0` is always crisp. */
    bool crisp;
    int32_t index; /**< Which font of a collection (.ttc) to use. */
    /** A named instance of a variable font, such as "Condensed Bold". Default: Regular. */
    const char *instance;
    const dip_font_axis *axes; /**< These replace the instance's values. */
    size_t axis_count;
    /** Fits the heights of small, upright letters to whole pixels. It never changes the layout. */
    bool hinted;
    DIP_RESERVED(4);
} dip_font_desc;

/** Reads a TTF, OTF, TTC, WOFF or WOFF2 file, or a BMFont in its text, XML or binary form with the
 * images that it names. The format is detected from the contents. Fonts from the same file share
 * one copy of it. `desc` may be NULL.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, FILE, FORMAT, STATE, UNSUPPORTED.
 * @ownership Yours until dip_font_destroy(). @thread The renderer's. */
DIP_API dip_font dip_font_load(dip_renderer *renderer, const char *path, const dip_font_desc *desc);

/** Reads only a BMFont. A program that loads its fonts with this alone is linked without the
 * libraries for outline fonts, which makes a web page far smaller.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, FILE, FORMAT, STATE, UNSUPPORTED.
 * @ownership Yours until dip_font_destroy(). @thread The renderer's. */
DIP_API dip_font dip_font_load_bitmap(dip_renderer *renderer, const char *path,
                                      const dip_font_desc *desc);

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
