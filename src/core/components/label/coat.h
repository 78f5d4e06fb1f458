/* Text is drawn in coats: its highlights, all of its shadow, all of its outline, and then the
 * glyphs themselves. Each coat walks the lines and the clusters that are near the wanted pixels. */
#ifndef DIP_CORE_COMPONENTS_LABEL_COAT_H
#define DIP_CORE_COMPONENTS_LABEL_COAT_H

#include "core/components/label/text_layout.h"
#include "core/record/fill.h"
#include "core/record/tracing.h"

typedef enum CoatKind {
    COAT_HIGHLIGHTS,
    COAT_SILHOUETTE, /* Everything is in the coat's colour. */
    COAT_GLYPHS
} CoatKind;

typedef struct Coat {
    const DrawContext *context;
    const TextLayout *layout;
    SurfaceTransform surface;
    CoatKind kind;
    dip_color color;    /* Of a silhouette. */
    uint8_t full_alpha; /* The layout's colours count as opaque at this alpha. */
    dip_point shift;    /* In pixels. */
    double spread;      /* How far it is grown, in the text's units. */

    /* The rest is for the coat's own use, and starts as zero. */
    const PlacedParagraph *placed;
    const Item *item;
    double scale;  /* From the font's units to the text's. */
    Matrix matrix; /* From the font's units to pixels. */
    double hinted_pixels;
    uint64_t font_key;
    double baseline;  /* The y, in the text's units, that glyphs are placed from. */
    dip_point origin; /* Where (0, baseline) is on the surface, rounded. */
    dip_point steps; /* To a pixel, in each axis: what a glyph's place in the text is rounded to. */
    Fill fill;       /* It has been started for `fill_color`, if it has a writer. */
    Pixel fill_color;
} Coat;

void dip_coat_write(Coat coat);

/* Prepares for glyphs of this instance and size, or with NULL for images and rules. */
void dip_coat_take_font(Coat *coat, const FontInstance *instance, double size);
/* These take points and boxes in the text's units, and a colour that is not yet tinted. */
void dip_coat_glyph(Coat *coat, Glyph *glyph, dip_point pen, dip_color color);
void dip_coat_image(Coat *coat, const TextRun *run, Box box, dip_color color);
void dip_coat_box(Coat *coat, Box box, dip_color color);

#endif
