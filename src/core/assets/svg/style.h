/* The computed style of an element: the properties that matter to a static picture. A *declaration*
 * gives one of them a value, from an attribute, a style attribute or a style sheet. */
#ifndef DIP_CORE_ASSETS_SVG_STYLE_H
#define DIP_CORE_ASSETS_SVG_STYLE_H

#include "core/assets/svg/values.h"

typedef struct SvgDeclaration {
    struct SvgDeclaration *next;
    uint64_t priority;
    uint32_t property;
    const char *value;
} SvgDeclaration;

typedef enum SvgPaintKind {
    SVG_PAINT_NONE,
    SVG_PAINT_COLOR,
    SVG_PAINT_CONTEXT_FILL,
    SVG_PAINT_CONTEXT_STROKE
} SvgPaintKind;

/* With a URL, the rest is what to paint with if that leads to nothing. */
typedef struct SvgPaint {
    SvgPaintKind kind;
    SvgColor color; /* If it is current, it is the `color` of the element that is painted. */
    Text url;
} SvgPaint;

enum {
    MARKER_START,
    MARKER_MID,
    MARKER_END,
    MARKER_PLACES
};

/* A choice is the index of its keyword in the table of properties. A text is NULL for none. */
typedef struct SvgStyle {
    /* These are inherited. */
    double font_size;
    SvgColor color;
    SvgPaint fill, stroke;
    double fill_opacity, stroke_opacity, miter_limit;
    Length stroke_width, dash_offset, letter_spacing;
    const char *dashes, *paint_order, *markers[MARKER_PLACES];
    int32_t fill_rule, clip_rule, cap, join, visibility, shape_rendering, image_rendering;
    int32_t filters_in_srgb, font_weight, text_anchor, baseline, white_space;
    int32_t font_style, writing_mode; /* These and the next are only named in the warning. */
    const char *text_decoration;

    /* These are not. */
    double opacity, stop_opacity, flood_opacity;
    SvgColor stop_color, flood_color;
    const char *display, *transform, *transform_origin, *clip_path, *mask, *filter;
    int32_t blend, isolation, overflow, mask_type, transform_box, vector_effect;
} SvgStyle;

#define BLEND_MODE_NAMES                                                                           \
    "normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light "  \
    "difference exclusion hue saturation color luminosity plus-lighter"

/* The choices whose values are not those of a public enumeration. All but the first are the
 * lowest of several values that mean the same here. */
enum {
    BLEND_PLUS_LIGHTER = 16,
    OVERFLOW_HIDDEN = 2,
    RENDERING_CRISP = 2, /* For shapes and for images. */
    WRITING_VERTICAL = 5,
    TRANSFORM_BOX_OWN = 1
};

/* Returns the index of a property, or -1 if it does not matter. */
int32_t dip_svg_property(Text name);
/* Whether an attribute of the property's name gives it a value. */
bool dip_svg_is_attribute(int32_t property);

/* `parent` is NULL at the root. The declarations are in rising priority. */
SvgStyle dip_svg_style(const SvgStyle *parent, const SvgDeclaration *declarations);

/* Returns the length of the texts that are read again for each element that has this style. */
size_t dip_svg_style_bytes(const SvgStyle *style);

/* Returns a length in pixels, where 100% is `whole`. */
static inline double resolve_length(Length length, const SvgStyle *style, double whole)
{
    double unit = length.unit == UNIT_EM        ? style->font_size
                  : length.unit == UNIT_PERCENT ? whole / 100
                                                : 1;
    return clamp_real(length.value * unit, -LARGEST_SVG_NUMBER, LARGEST_SVG_NUMBER);
}

static inline SvgColor resolve_color(SvgColor color, const SvgStyle *style)
{
    return color.is_current ? style->color : color;
}

#endif
