/* A lettering: text that has been laid out, as an artwork. */
#ifndef DIP_CORE_COMPONENTS_LETTERING_H
#define DIP_CORE_COMPONENTS_LETTERING_H

#include "core/components/typesetter.h"

/* All that does not move a glyph. It is hashed as it lies, so it has no padding. */
typedef struct Finish {
    Pixel color, outline_color, shadow_color;
    float outline_width;
    dip_vec2 shadow_offset;
    int32_t revealed;
} Finish;

/* A style that has been checked. */
typedef struct TextStyle {
    Font *font;
    Setting setting;
    Finish finish;
} TextStyle;

typedef struct PlacedGlyph {
    dip_point pen;
    const Font *font;
    uint32_t id;
    int32_t order; /* Its cluster's, in reading. */
} PlacedGlyph;

typedef struct Lettering {
    Artwork artwork;
    TextStyle style;
    uint64_t layout_hash;
    dip_text_metrics metrics;
    Box ink; /* Of the bare glyphs; NO_BOX if there are none. */
    size_t glyph_count;
    PlacedGlyph glyphs[];
} Lettering;

const ArtworkKind *dip_lettering_kind(void);

/* These check the caller's arguments. */
bool dip_text_style_read(dip_renderer *renderer, const char *caller, const dip_text_style *given,
                         TextStyle *style);
bool dip_text_check(dip_renderer *renderer, const char *caller, const char *text, size_t *length);

/* Drafts one that has its glyphs and metrics, but no finish; or gives NULL. */
Lettering *dip_lettering_lay_out(dip_renderer *renderer, const char *text, const TextStyle *style);
uint64_t dip_layout_hash(const char *text, size_t length, const Setting *setting);

/* Drafts a copy, or gives NULL. */
Lettering *dip_lettering_copy(dip_renderer *renderer, const Lettering *lettering);
/* Gives a draft its finish, bounds and hash. NULL stays NULL. */
const Artwork *dip_lettering_finish(Lettering *lettering, Finish finish);

#endif
