/* A text layout: a block of paragraphs and its paint, as a drawable. */
#ifndef DIP_CORE_COMPONENTS_LABEL_TEXT_LAYOUT_H
#define DIP_CORE_COMPONENTS_LABEL_TEXT_LAYOUT_H

#include "core/record/cull.h"
#include "core/record/drawable.h"
#include "core/text/typesetter.h"

enum {
    /* In pixels: a glyph's place is rounded three times, and it is hinted and antialiased. */
    GLYPH_MARGIN = 4
};

/* All that does not move a glyph, beside the runs. It is hashed as it lies, so it has no padding.
 */
typedef struct TextPaint {
    dip_color color, outline_color, shadow_color;
    float outline_width;
    dip_vec2 shadow_offset;
    uint32_t glides;
} TextPaint;

/* A style that has been checked. It points to the caller's strings and to the typesetter's runs. */
typedef struct TextStyle {
    LayoutParams params;
    TextPaint paint;
    int32_t revealed;
} TextStyle;

/* The block's paragraphs follow it, then a box tree over them, then the runs. A copy that is kept
 * is a user of the paragraphs, the fonts and the images. */
typedef struct TextLayout {
    Drawable drawable;
    TextBlock block; /* Its pointer is not set: see layout_block(). */
    TextPaint paint;
    int32_t revealed;
    uint64_t content_hash; /* Of all but `revealed`. */
    Font *font;
    size_t tree_size, run_count;
    bool is_decorated;               /* A run has a highlight, an underline or a strike. */
    uint8_t most_alpha, least_alpha; /* Of all the colours, and of those of the glyphs. */
} TextLayout;

static inline TextBlock layout_block(const TextLayout *layout)
{
    TextBlock block = layout->block;
    block.paragraphs = (const PlacedParagraph *)(const void *)(layout + 1);
    return block;
}

static inline const Box *layout_tree(const TextLayout *layout)
{
    return (const Box *)(const void *)(layout_block(layout).paragraphs + layout->block.count);
}

static inline const TextRun *layout_runs(const TextLayout *layout)
{
    return (const TextRun *)(const void *)(layout_tree(layout) + layout->tree_size);
}

/* Returns the run that holds a byte, or NULL. */
static inline const TextRun *layout_run_at(const TextLayout *layout, size_t offset)
{
    if (layout->run_count == 0)
        return NULL;
    const TextRun *runs = layout_runs(layout);
    size_t index = dip_run_after(runs, layout->run_count, offset);
    return index < layout->run_count && runs[index].start <= offset ? &runs[index] : NULL;
}

/* Widens the bounds of bare glyphs by their outline and their shadow. */
static inline Box painted_box(Box ink, const TextPaint *paint)
{
    ink = box_grow(ink, paint->outline_width);
    return box_union(ink, box_translate(ink, paint->shadow_offset.x, paint->shadow_offset.y));
}

const DrawableKind *dip_text_layout_kind(void);
void dip_text_layout_write(const DrawContext *context, const Drawable *drawable,
                           SurfaceTransform surface);

/* These check the caller's arguments, and give the text's length. */
bool dip_text_check(dip_renderer *renderer, const char *caller, const char *text, size_t *length);
bool dip_text_read(dip_renderer *renderer, const char *caller, const char *text,
                   const dip_text_style *given, size_t *length, TextStyle *style);
/* Checks that an offset is at the start of a character, or at the end of the text. */
bool dip_text_check_offset(dip_renderer *renderer, const char *caller, const char *name,
                           const char *text, size_t length, size_t offset);

/* Checks a text and its style, and lays it out as dip_typeset() does. */
bool dip_text_take_block(dip_renderer *renderer, const char *caller, const char *text,
                         const dip_text_style *given, TextStyle *style, TextBlock *block);

/* Drafts a layout, or returns NULL. The block must last for as long as the draft is read. */
const Drawable *dip_text_layout_draft(dip_renderer *renderer, const TextBlock *block,
                                      const TextStyle *style);
void dip_text_layout_reveal(TextLayout *layout, int32_t revealed);

#endif
