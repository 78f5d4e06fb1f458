/* A text layout: text that has been laid out, as a drawable. */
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

typedef struct PlacedGlyph {
    dip_point pen;
    const Font *font;
    uint32_t id;
    int32_t order; /* Its cluster's, in reading. */
} PlacedGlyph;

typedef struct TextLayout {
    Drawable drawable;
    TextStyle style;
    uint64_t layout_hash;
    dip_text_metrics metrics;
    Box ink; /* Of the bare glyphs; NO_BOX if there are none. */
    size_t glyph_count;
    PlacedGlyph glyphs[]; /* Line by line, from left to right. Their box tree follows them. */
} TextLayout;

static inline const Box *text_layout_tree(const TextLayout *layout)
{
    return (const Box *)(const void *)&layout->glyphs[layout->glyph_count];
}

const DrawableKind *dip_text_layout_kind(void);

/* These check the caller's arguments. */
bool dip_text_style_read(dip_renderer *renderer, const char *caller, const dip_text_style *given,
                         TextStyle *style);
bool dip_text_check(dip_renderer *renderer, const char *caller, const char *text, size_t *length);

/* Drafts one that has its glyphs and metrics, but no finish; or gives NULL. */
TextLayout *dip_text_lay_out(dip_renderer *renderer, const char *text, const TextStyle *style);
uint64_t dip_layout_hash(const char *text, size_t length, const LayoutParams *params);

/* Drafts a copy, or gives NULL. */
TextLayout *dip_text_layout_copy(dip_renderer *renderer, const TextLayout *layout);
/* Gives a draft its finish, bounds and hash. NULL stays NULL. */
const Drawable *dip_text_layout_set_paint(TextLayout *layout, TextPaint paint);

#endif
