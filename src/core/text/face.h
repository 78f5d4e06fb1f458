/* Everything that text needs from libraries: outline fonts, shaping, and Unicode's rules for
 * direction and line breaks. It is one interface so that a build can choose what is behind it:
 * FreeType and HarfBuzz, or nothing. Lengths are in the font's units, with y down. */
#ifndef DIP_CORE_TEXT_FACE_H
#define DIP_CORE_TEXT_FACE_H

#include "core/text/font.h"
#include "core/vector/path.h"

typedef struct Face Face;

/* One paragraph. Each array except `scratch` has an item for each character. */
typedef struct Letters {
    ARRAY(uint32_t) codes;
    ARRAY(int8_t) levels; /* Bidi embedding levels. Odd ones read right to left. */
    ARRAY(char) breaks;   /* Not zero if a line may end after the character. */
    ARRAY(uint32_t) scratch;
    bool right_to_left;
} Letters;

typedef struct ShapedGlyph {
    uint32_t id;
    uint32_t letter; /* The index of the first letter in the glyph's cluster. */
    float advance;
    dip_vec2 offset;
} ShapedGlyph;

typedef ARRAY(ShapedGlyph) ShapedGlyphs;

/* Gives a font its face, its metrics and room for its glyphs. It copies the bytes. */
bool dip_face_open(dip_renderer *renderer, Font *font, const char *name, const void *bytes,
                   size_t size, int32_t index);
/* `face` may be NULL. */
void dip_face_close(const dip_renderer *renderer, Face *face);

bool dip_face_has(const Face *face, uint32_t code);

/* Appends the glyphs for letters of one level, and measures any that are new. Clusters are in
 * reading order, and the glyphs of each from left to right. A corrupt glyph becomes
 * MISSING_GLYPH. */
bool dip_face_shape(dip_renderer *renderer, const Font *font, const Letters *letters, size_t first,
                    size_t end, ShapedGlyphs *glyphs);

/* Adds the closed contours of a glyph to a path. Returns false if memory runs out. */
bool dip_face_trace(dip_renderer *renderer, const Face *face, uint32_t id, PathBuilder *builder);

/* Replaces the letters' levels and breaks, which start as those for a bitmap font, with
 * Unicode's. */
bool dip_letters_analyse(dip_renderer *renderer, Letters *letters);

/* Joiners, marks of direction, variation selectors, the soft hyphen and the byte order mark. */
static inline bool is_invisible(uint32_t code)
{
    return code == 0xad || (code >= 0x200b && code <= 0x200f) ||
           (code >= 0x202a && code <= 0x202e) || (code >= 0x2060 && code <= 0x206f) ||
           (code >= 0xfe00 && code <= 0xfe0f) || code == 0xfeff;
}

#endif
