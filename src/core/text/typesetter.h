/* Typesetting turns a string into a *block* of paragraphs. A paragraph that is not in the cache is
 * made in steps, with a file each:
 *
 *     letters -> items (a font for each grapheme) -> clusters (shaping) -> lines -> paragraph
 *
 * The renderer has one Typesetter, whose arrays are reused from one text to the next. */
#ifndef DIP_CORE_TEXT_TYPESETTER_H
#define DIP_CORE_TEXT_TYPESETTER_H

#include "core/primitive/mapping.h"
#include "core/text/paragraph.h"

/* A dip_text_run that has been checked, with the style's values where it had none. */
typedef struct TextRun {
    uint32_t start, end;
    Font *font;
    double size;
    int32_t weight;
    dip_color color, highlight;
    bool underline, strike;
    Texture *image; /* NULL if the run is text. */
    Rect frame;
    Trim trim;
    uint64_t user;
} TextRun;

/* What decides where the glyphs of a text go, beside its string. */
typedef struct LayoutParams {
    Font *font;
    double size, min_size, width, height, line_spacing, letter_spacing;
    dip_vec2 pivot;
    bool on_baseline; /* The first baseline takes the place of the pivot's y. */
    int32_t weight;
    int32_t max_lines; /* Never zero. */
    dip_align align;
    dip_text_direction direction;
    bool ellipsis;
    const char *features, *language; /* Neither is NULL. */
    const TextRun *runs;
    size_t run_count;
} LayoutParams;

typedef struct PlacedParagraph {
    Paragraph *paragraph;
    dip_point origin; /* Of its coordinates: at its left, on its first baseline. */
    uint32_t start;   /* Where in the text it starts, in bytes, steps of revealing and lines. */
    int32_t first_order, first_line;
} PlacedParagraph;

/* A whole text, laid out. It has at least one paragraph. */
typedef struct TextBlock {
    const PlacedParagraph *paragraphs;
    size_t count;
    dip_text_metrics metrics; /* Complete except for `bounds`, which depends on the paint. */
    double shrinkage;         /* What the sizes were multiplied by. */
    uint64_t hash;
    Box ink, extent; /* As in Paragraph. */
} TextBlock;

typedef struct TextRequest {
    const char *text;
    size_t length;
    const LayoutParams *params;
    /* The block that this one replaces, or NULL. Items that it has are not shaped again. */
    const TextBlock *replaced;
    bool is_transient; /* New paragraphs are not worth keeping once they have no user. */
} TextRequest;

/* One paragraph of a text. */
typedef struct ParagraphSource {
    const char *text;
    size_t length;
    size_t start;        /* In the whole text, from which the runs count. */
    const TextRun *runs; /* Those that reach into it. */
    size_t run_count;
    int32_t max_lines;
    dip_text_direction direction;
    bool is_followed;       /* There is a limit on lines, and more text after this. */
    const Paragraph *donor; /* An earlier paragraph that may have some of its items, or NULL. */
} ParagraphSource;

/* Working memory for typesetting. It is ready when zeroed. */
typedef struct Typesetter {
    dip_renderer *renderer;
    uint64_t used_frame;
    ARRAY(TextRun) runs; /* For the caller, while it checks a style. */

    /* The block in hand, which is a user of its paragraphs. */
    const LayoutParams *params;
    double shrinkage;
    uint64_t shaping_hash; /* Of the features, the language and the letter spacing. */
    FontFeature features[MOST_FEATURES];
    size_t feature_count;
    ARRAY(PlacedParagraph) paragraphs;

    /* The paragraph in hand. */
    const Paragraph *donor;
    Table donated; /* The indices of its items, by key. */
    Letters letters;
    ShapedGlyphs shaped;
    ARRAY(Item) items;
    ARRAY(Cluster) clusters; /* There is always room for one more. */
    ARRAY(PlacedGlyph) glyphs;
    ARRAY(Line) lines;
    ARRAY(uint32_t) order; /* One line's clusters, from left to right. */
    size_t end_offset;     /* Of the text that shows. */
    int8_t base_level;
    bool starts_on_right, is_truncated, breaks_word;
} Typesetter;

void dip_typesetter_free(const dip_renderer *renderer, Typesetter *typesetter);
/* Frees the arrays, if they are large and have long been unused. */
void dip_typesetter_age(const dip_renderer *renderer, Typesetter *typesetter);

/* Lays a text out. The block lasts until dip_typeset_end(), which must follow a success. */
bool dip_typeset(dip_renderer *renderer, const TextRequest *request, TextBlock *block);
void dip_typeset_end(dip_renderer *renderer);

/* Reads a style's features. Returns NULL, or the place of the first fault. `features` may be NULL.
 */
const char *dip_features_parse(const char *text, FontFeature *features, size_t *count);

/* Returns the index of the first run that ends after a byte. */
size_t dip_run_after(const TextRun *runs, size_t count, size_t offset);

/* ---- The steps, which only the files of this folder call. ---- */

/* Decodes and analyses a paragraph, and appends its items and clusters. */
bool dip_typeset_items(Typesetter *typesetter, const ParagraphSource *source);
/* Appends an item with its clusters. An image has no instance, and is `size` times `aspect` wide.
 */
bool dip_typeset_clusters(Typesetter *typesetter, Item item, double aspect, size_t first_letter,
                          size_t end_letter);
/* Wraps the clusters, and ends them with an ellipsis if need be. */
bool dip_typeset_lines(Typesetter *typesetter, const ParagraphSource *source);
/* Places the lines, and makes a cache entry with one user of them. Returns NULL on failure. */
Paragraph *dip_typeset_paragraph(Typesetter *typesetter, CacheEntry like);

/* Returns the first of a font and its fallbacks that has a character, or NULL. */
Font *dip_font_having(Font *font, uint32_t code);

/* How much of the room that a line leaves goes on its left. */
static inline double share_on_left(dip_align align, bool starts_on_right)
{
    if (align == DIP_ALIGN_CENTER)
        return 0.5;
    return align == DIP_ALIGN_RIGHT || (align == DIP_ALIGN_START && starts_on_right);
}

static inline double letter_spacing(const Typesetter *typesetter)
{
    return typesetter->params->letter_spacing * typesetter->shrinkage;
}

/* Returns the letter spacing that a cluster's advance includes. */
static inline double cluster_spacing(const Typesetter *typesetter, const Cluster *cluster)
{
    return cluster->flags & CLUSTER_IS_UNSPACED ? 0 : letter_spacing(typesetter);
}

#endif
