/* Typesetting turns a string into lines of glyphs, in three steps with a file each. It decodes
 * UTF-8 into letters, shapes the letters into clusters of glyphs, and wraps the clusters into
 * lines. The renderer has one Typesetter, whose arrays are reused from one text to the next. */
#ifndef DIP_CORE_TEXT_TYPESETTER_H
#define DIP_CORE_TEXT_TYPESETTER_H

#include "core/text/face.h"
#include "core/text/glyph_run.h"

#include <diptych/text.h>

/* Everything except the string that decides where glyphs go. Its bytes are hashed, so it must have
 * no padding. */
typedef struct LayoutParams {
    uint64_t font_serial;
    double size, width, line_spacing;
    dip_vec2 pivot;
    int32_t max_lines; /* Never zero. */
    uint16_t align, ellipsis;
} LayoutParams;

/* Glyphs that are never parted, such as a letter and its marks. */
typedef struct Cluster {
    const Font *font;
    double advance; /* In the text's units. */
    uint32_t first_glyph, glyph_count;
    int8_t level;
    bool is_space, may_end_line;
} Cluster;

typedef struct Line {
    size_t first, end; /* The line's clusters, without any spaces at the end. */
    double width;
    bool right_to_left;
} Line;

/* Working memory for typesetting. It is ready when zeroed. */
typedef struct Typesetter {
    dip_renderer *renderer;
    Font *font;
    LayoutParams params;
    Letters letters;
    ShapedGlyphs glyphs;
    ARRAY(Cluster) clusters; /* In reading order. */
    ARRAY(Line) lines;
    bool truncated;
    ARRAY(size_t) order; /* One line's clusters, from left to right. */
} Typesetter;

typedef struct Fonts {
    Pool pool;
    Typesetter typesetter;
    uint64_t typeset_frame; /* The count of `runs.frame` when the typesetter was last used. */
} Fonts;

void dip_typesetter_free(const dip_renderer *renderer, Typesetter *typesetter);

/* Decodes and analyses a paragraph. */
bool dip_typeset_letters(Typesetter *typesetter, const char *text, size_t length);
/* Appends the letters' clusters. */
bool dip_typeset_clusters(Typesetter *typesetter);
/* Starts afresh, and makes all the lines of a text. */
bool dip_typeset_lines(Typesetter *typesetter, const char *text);

/* Returns the first of a font and its fallbacks that has a character, or NULL. */
const Font *dip_font_having(const Font *font, uint32_t code);

static inline Font *find_font(dip_renderer *renderer, const char *caller, dip_font id)
{
    return pool_find(renderer, &renderer->fonts->pool, caller, id.id);
}

#endif
