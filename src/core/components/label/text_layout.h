/* A text layout: a glyph run and its paint, as a drawable. */
#ifndef DIP_CORE_COMPONENTS_LABEL_TEXT_LAYOUT_H
#define DIP_CORE_COMPONENTS_LABEL_TEXT_LAYOUT_H

#include "core/record/cull.h"
#include "core/record/drawable.h"
#include "core/text/typesetter.h"

/* All that does not move a glyph. It is hashed as it lies, so it has no padding. */
typedef struct TextPaint {
    Pixel color, outline_color, shadow_color;
    float outline_width;
    dip_vec2 shadow_offset;
    int32_t revealed;
} TextPaint;

/* A style that has been checked. */
typedef struct TextStyle {
    Font *font;
    LayoutParams params;
    TextPaint paint;
} TextStyle;

typedef struct TextLayout {
    Drawable drawable;
    TextStyle style;
    GlyphRun *run; /* A copy that is kept is a user of it. */
    dip_text_metrics metrics;
    size_t glyph_count;
    const PlacedGlyph *glyphs; /* The run's. */
} TextLayout;

static inline const Box *text_layout_tree(const TextLayout *layout)
{
    return (const Box *)(const void *)&layout->glyphs[layout->glyph_count];
}

static inline Box placed_glyph_box(const PlacedGlyph *placed, double size)
{
    double scale = size / placed->font->metrics.em;
    Box box = matrix_apply_box((Matrix){scale, 0, 0, scale},
                               glyph_box(&placed->font->glyphs.items[placed->id]));
    return box_translate(box, placed->pen.x, placed->pen.y);
}

/* Widens the bounds of bare glyphs by their outline and their shadow. */
static inline Box painted_box(Box ink, const TextPaint *paint)
{
    ink = box_grow(ink, paint->outline_width);
    return box_union(ink, box_translate(ink, paint->shadow_offset.x, paint->shadow_offset.y));
}

const DrawableKind *dip_text_layout_kind(void);

/* These check the caller's arguments. */
bool dip_text_style_read(dip_renderer *renderer, const char *caller, const dip_text_style *given,
                         TextStyle *style);
bool dip_text_check(dip_renderer *renderer, const char *caller, const char *text, size_t *length);

/* Lays a text out. The caller is the run's one user. Returns NULL on failure. */
GlyphRun *dip_text_lay_out(dip_renderer *renderer, const char *text, const TextStyle *style,
                           uint64_t key, bool is_cached);
/* The key of a text's run. */
uint64_t dip_layout_hash(const char *text, size_t length, const LayoutParams *params);

/* Drafts a layout, or returns NULL. The run must have a user for as long as the draft is read. */
const Drawable *dip_text_layout_draft(dip_renderer *renderer, GlyphRun *run,
                                      const TextStyle *style);

#endif
