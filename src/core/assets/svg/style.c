/* The table of properties, and the computing of a style from declarations. A declaration whose
 * value is bad is passed over, as CSS has it. */
#include "core/assets/svg/style.h"

#include "core/base/memory.h"

#include <string.h>

#define LARGEST_FONT_SIZE 1e9

typedef enum ValueKind {
    VALUE_FONT_SIZE,
    VALUE_FONT_WEIGHT,
    VALUE_FONT,
    VALUE_COLOR,
    VALUE_PAINT,
    VALUE_FRACTION,
    VALUE_MITER_LIMIT,
    VALUE_LENGTH,
    VALUE_TEXT, /* It is read where it is used. */
    VALUE_MARKERS,
    VALUE_CHOICE
} ValueKind;

typedef struct Property {
    const char *name;
    ValueKind kind;
    uint16_t offset, size;
    const char *choices;
    bool is_css_only;
} Property;

#define FIELD(field) offsetof(SvgStyle, field), sizeof((SvgStyle){0}.field)

static const Property properties[] = {
    {"font-size", VALUE_FONT_SIZE, FIELD(font_size), NULL, false},
    {"font", VALUE_FONT, FIELD(font_size), NULL, true},
    {"color", VALUE_COLOR, FIELD(color), NULL, false},
    {"fill", VALUE_PAINT, FIELD(fill), NULL, false},
    {"stroke", VALUE_PAINT, FIELD(stroke), NULL, false},
    {"fill-opacity", VALUE_FRACTION, FIELD(fill_opacity), NULL, false},
    {"stroke-opacity", VALUE_FRACTION, FIELD(stroke_opacity), NULL, false},
    {"stroke-miterlimit", VALUE_MITER_LIMIT, FIELD(miter_limit), NULL, false},
    {"stroke-width", VALUE_LENGTH, FIELD(stroke_width), NULL, false},
    {"stroke-dashoffset", VALUE_LENGTH, FIELD(dash_offset), NULL, false},
    {"letter-spacing", VALUE_LENGTH, FIELD(letter_spacing), NULL, false},
    {"stroke-dasharray", VALUE_TEXT, FIELD(dashes), NULL, false},
    {"paint-order", VALUE_TEXT, FIELD(paint_order), NULL, false},
    {"marker", VALUE_MARKERS, FIELD(markers), NULL, true},
    {"marker-start", VALUE_TEXT, FIELD(markers[MARKER_START]), NULL, false},
    {"marker-mid", VALUE_TEXT, FIELD(markers[MARKER_MID]), NULL, false},
    {"marker-end", VALUE_TEXT, FIELD(markers[MARKER_END]), NULL, false},
    {"fill-rule", VALUE_CHOICE, FIELD(fill_rule), "nonzero evenodd", false},
    {"clip-rule", VALUE_CHOICE, FIELD(clip_rule), "nonzero evenodd", false},
    {"stroke-linecap", VALUE_CHOICE, FIELD(cap), "butt round square", false},
    {"stroke-linejoin", VALUE_CHOICE, FIELD(join), "miter round bevel", false},
    {"visibility", VALUE_CHOICE, FIELD(visibility), "visible hidden collapse", false},
    {"shape-rendering", VALUE_CHOICE, FIELD(shape_rendering),
     "auto geometricPrecision crispEdges optimizeSpeed", false},
    {"image-rendering", VALUE_CHOICE, FIELD(image_rendering),
     "auto optimizeQuality optimizeSpeed pixelated crisp-edges", false},
    {"color-interpolation-filters", VALUE_CHOICE, FIELD(filters_in_srgb), "linearRGB sRGB auto",
     false},
    {"font-weight", VALUE_FONT_WEIGHT, FIELD(font_weight), NULL, false},
    {"text-anchor", VALUE_CHOICE, FIELD(text_anchor), "start middle end", false},
    {"dominant-baseline", VALUE_CHOICE, FIELD(baseline),
     "auto alphabetic middle central hanging text-before-edge text-after-edge", false},
    {"alignment-baseline", VALUE_CHOICE, FIELD(baseline),
     "auto alphabetic middle central hanging text-before-edge text-after-edge", false},
    {"font-style", VALUE_CHOICE, FIELD(font_style), "normal italic oblique", false},
    {"writing-mode", VALUE_CHOICE, FIELD(writing_mode),
     "horizontal-tb lr-tb lr rl-tb rl vertical-rl vertical-lr tb-rl tb", false},
    {"text-decoration", VALUE_TEXT, FIELD(text_decoration), NULL, false},
    {"xml:space", VALUE_CHOICE, FIELD(white_space), "default preserve", false},
    {"white-space", VALUE_CHOICE, FIELD(white_space), "normal pre", true},
    {"opacity", VALUE_FRACTION, FIELD(opacity), NULL, false},
    {"stop-opacity", VALUE_FRACTION, FIELD(stop_opacity), NULL, false},
    {"flood-opacity", VALUE_FRACTION, FIELD(flood_opacity), NULL, false},
    {"stop-color", VALUE_COLOR, FIELD(stop_color), NULL, false},
    {"flood-color", VALUE_COLOR, FIELD(flood_color), NULL, false},
    {"display", VALUE_TEXT, FIELD(display), NULL, false},
    {"transform", VALUE_TEXT, FIELD(transform), NULL, false},
    {"transform-origin", VALUE_TEXT, FIELD(transform_origin), NULL, false},
    {"clip-path", VALUE_TEXT, FIELD(clip_path), NULL, false},
    {"mask", VALUE_TEXT, FIELD(mask), NULL, false},
    {"filter", VALUE_TEXT, FIELD(filter), NULL, false},
    {"mix-blend-mode", VALUE_CHOICE, FIELD(blend), BLEND_MODE_NAMES, true},
    {"isolation", VALUE_CHOICE, FIELD(isolation), "auto isolate", true},
    {"overflow", VALUE_CHOICE, FIELD(overflow), "visible auto hidden scroll clip", false},
    {"mask-type", VALUE_CHOICE, FIELD(mask_type), "luminance alpha", false},
    {"transform-box", VALUE_CHOICE, FIELD(transform_box), "view-box fill-box stroke-box", true},
    {"vector-effect", VALUE_CHOICE, FIELD(vector_effect), "none non-scaling-stroke", false}};

static const SvgStyle initial = {.font_size = 16,
                                 .color = {{255, 255, 255, 255}, true},
                                 .fill = {.kind = SVG_PAINT_COLOR, .color.color.a = 255},
                                 .fill_opacity = 1,
                                 .stroke_opacity = 1,
                                 .miter_limit = 4,
                                 .stroke_width.value = 1,
                                 .opacity = 1,
                                 .stop_opacity = 1,
                                 .flood_opacity = 1,
                                 .stop_color.color.a = 255,
                                 .flood_color.color.a = 255,
                                 .display = "inline"};

int32_t dip_svg_property(Text name)
{
    for (int32_t i = 0; i < (int32_t)COUNT_OF(properties) && name.length > 0; i++) {
        if (properties[i].name[0] == (name.start[0] | ('a' - 'A')) &&
            dip_text_is(name, properties[i].name))
            return i;
    }
    return -1;
}

bool dip_svg_is_attribute(int32_t property)
{
    return !properties[property].is_css_only;
}

static bool take_font_size(const char **text, const SvgStyle *parent, double *size)
{
    static const Length named[] = {{9, UNIT_PIXELS},  {10, UNIT_PIXELS},  {13, UNIT_PIXELS},
                                   {16, UNIT_PIXELS}, {18, UNIT_PIXELS},  {24, UNIT_PIXELS},
                                   {32, UNIT_PIXELS}, {1 / 1.2, UNIT_EM}, {1.2, UNIT_EM}};
    int choice = dip_svg_take_choice(
        text, "xx-small x-small small medium large x-large xx-large smaller larger");
    Length length = named[max_int(choice, 0)];
    if (choice < 0 && (!dip_svg_take_length(text, &length) || length.value < 0))
        return false;
    *size = min_real(resolve_length(length, parent, parent->font_size), LARGEST_FONT_SIZE);
    return true;
}

static bool take_font_weight(const char **text, int32_t *weight)
{
    static const double named[] = {400, 700, 700, 300};
    int choice = dip_svg_take_choice(text, "normal bold bolder lighter");
    double number = named[max_int(choice, 0)];
    if (choice < 0 && (!dip_svg_take_number(text, &number) || number < 1 || number > 1000 ||
                       !strchr(BLANKS, **text)))
        return false;
    *weight = (int32_t)number;
    return true;
}

/* Of the shorthand, as in "italic bold 12px/14px serif", the family and the line height do not
 * count. */
static void read_font(const char *text, const SvgStyle *parent, SvgStyle *style)
{
    while (!dip_svg_at_end(&text)) {
        const char *word = text;
        if (dip_svg_take_choice(&word, "italic oblique") >= 0)
            style->font_style = 1;
        else if (!take_font_weight(&word, &style->font_weight) &&
                 take_font_size(&text, parent, &style->font_size))
            return;
        text += strcspn(text, BLANKS);
    }
}

/* An ICC colour may follow the plain one. */
static bool take_plain_color(const char **text, SvgColor *color)
{
    if (!dip_svg_take_color(text, color))
        return false;
    if (dip_svg_take(text, "icc-color("))
        *text += strlen(*text);
    return true;
}

static bool take_paint(const char **text, SvgPaint *paint)
{
    static const SvgPaintKind kinds[] = {SVG_PAINT_NONE, SVG_PAINT_CONTEXT_FILL,
                                         SVG_PAINT_CONTEXT_STROKE};
    *paint = (SvgPaint){0};
    if (dip_svg_take_url(text, &paint->url) && dip_svg_at_end(text))
        return true;
    int choice = dip_svg_take_choice(text, "none context-fill context-stroke");
    paint->kind = choice >= 0 ? kinds[choice] : SVG_PAINT_COLOR;
    return choice >= 0 || take_plain_color(text, &paint->color);
}

/* Any field of a style. */
typedef union PropertyValue {
    double number;
    int32_t choice;
    SvgColor color;
    SvgPaint paint;
    Length length;
    const char *texts[MARKER_PLACES];
} PropertyValue;

static bool take_value(const char **text, const Property *property, const SvgStyle *parent,
                       const SvgStyle *style, PropertyValue *value)
{
    switch (property->kind) {
    case VALUE_FONT_SIZE:
        return take_font_size(text, parent, &value->number);
    case VALUE_FONT_WEIGHT:
        return take_font_weight(text, &value->choice);
    case VALUE_COLOR:
        if (!take_plain_color(text, &value->color))
            return false;
        if (property->offset == offsetof(SvgStyle, color))
            value->color = resolve_color(value->color, parent);
        return true;
    case VALUE_PAINT:
        return take_paint(text, &value->paint);
    case VALUE_FRACTION:
        return dip_svg_take_fraction(text, &value->number);
    case VALUE_MITER_LIMIT:
        return dip_svg_take_number(text, &value->number) && value->number >= 1;
    case VALUE_LENGTH:
        value->length = (Length){0};
        if (!dip_svg_take(text, "normal") && !dip_svg_take_length(text, &value->length))
            return false;
        if (value->length.unit == UNIT_EM)
            value->length = (Length){resolve_length(value->length, style, 0), UNIT_PIXELS};
        return true;
    case VALUE_CHOICE:
        value->choice = dip_svg_take_choice(text, property->choices);
        return value->choice >= 0;
    default:
        value->texts[0] = value->texts[1] = value->texts[2] =
            dip_svg_take(text, "none") ? NULL : *text;
        *text += strlen(*text);
        return true;
    }
}

static void declare(SvgStyle *style, const SvgStyle *parent, const SvgDeclaration *declaration)
{
    const Property *property = &properties[declaration->property];
    const char *text = declaration->value;
    bool is_inherited = property->offset < offsetof(SvgStyle, opacity);
    int keyword = dip_svg_take_choice(&text, "inherit initial unset");
    PropertyValue value;
    if (keyword >= 0) {
        const SvgStyle *source = keyword == 0 || (keyword == 2 && is_inherited) ? parent : &initial;
        memcpy((char *)style + property->offset, (const char *)source + property->offset,
               property->size);
    } else if (property->kind == VALUE_FONT) {
        read_font(text, parent, style);
    } else if (take_value(&text, property, parent, style, &value) && dip_svg_at_end(&text)) {
        memcpy((char *)style + property->offset, &value, property->size);
    }
}

size_t dip_svg_style_bytes(const SvgStyle *style)
{
    const char *const texts[] = {style->dashes,
                                 style->paint_order,
                                 style->markers[MARKER_START],
                                 style->markers[MARKER_MID],
                                 style->markers[MARKER_END],
                                 style->transform,
                                 style->transform_origin,
                                 style->clip_path,
                                 style->mask,
                                 style->filter};
    size_t bytes = 0;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        bytes += texts[i] ? strlen(texts[i]) : 0;
    return bytes;
}

/* The font's size comes first, since other lengths may be in ems. */
SvgStyle dip_svg_style(const SvgStyle *parent, const SvgDeclaration *declarations)
{
    SvgStyle style = initial;
    parent = parent ? parent : &initial;
    memcpy(&style, parent, offsetof(SvgStyle, opacity));
    for (int pass = 0; pass < 2; pass++) {
        for (const SvgDeclaration *next = declarations; next; next = next->next) {
            if ((properties[next->property].offset == offsetof(SvgStyle, font_size)) == (pass == 0))
                declare(&style, parent, next);
        }
    }
    return style;
}
