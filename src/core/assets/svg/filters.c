/* Converts a filter into figures. Each primitive's result is a figure made of its inputs, so a
 * chain such as Figma and Inkscape export for a shadow needs only groups, masks and effects. A
 * filter with any other primitive is left out whole. Colours are mixed as they are stored, not in
 * linear light. */
#include "core/assets/svg/color_matrices.h"

#include <string.h>

#define BLACK ((SvgColor){.color.a = 255})

#define PRIMITIVE_NAMES                                                                            \
    "feGaussianBlur feOffset feDropShadow feFlood feMerge feBlend feColorMatrix "                  \
    "feComponentTransfer feComposite feMorphology"

typedef enum FilterPrimitive {
    FE_GAUSSIAN_BLUR,
    FE_OFFSET,
    FE_DROP_SHADOW,
    FE_FLOOD,
    FE_MERGE,
    FE_BLEND,
    FE_COLOR_MATRIX,
    FE_COMPONENT_TRANSFER,
    FE_COMPOSITE,
    FE_MORPHOLOGY
} FilterPrimitive;

#define OPERATOR_NAMES "over in out atop xor arithmetic"

typedef enum CompositeOperator {
    OPERATOR_OVER,
    OPERATOR_IN,
    OPERATOR_OUT,
    OPERATOR_ATOP,
    OPERATOR_XOR,
    OPERATOR_ARITHMETIC
} CompositeOperator;

enum {
    WORK_OF_A_LOOKUP = 2
};

typedef struct FilterResult {
    const Figure *figure;
    bool is_black; /* It is a silhouette: only its alpha varies. */
} FilterResult;

typedef struct NamedResult {
    const struct NamedResult *earlier;
    const char *name; /* NULL if its primitive gives none. */
    FilterResult result;
} NamedResult;

typedef struct FilterChain {
    SvgReader *reader;
    const Scope *scope;
    SvgElement *primitive;
    const Figure *source;
    const NamedResult *last;
    Box region;
    dip_transform units; /* To user units, from those of the primitives' numbers. */
    bool is_unsupported;
} FilterChain;

static SvgMatrix silhouette(double gain)
{
    return (SvgMatrix){.rows[COLUMN_ALPHA][COLUMN_ALPHA] = gain};
}

static const Figure *inside(SvgReader *reader, const Figure *figure, const Figure *other)
{
    return dip_figure_mask(reader, figure, other, DIP_MASK_ALPHA);
}

static const Figure *outside(SvgReader *reader, const Figure *figure, const Figure *other)
{
    return dip_figure_mask(reader, figure, other, DIP_MASK_INVERSE_ALPHA);
}

static const Figure *blend(SvgReader *reader, const Figure *beneath, const Figure *above,
                           int32_t mode)
{
    return dip_figure_isolate(
        reader, dip_figure_over(reader, beneath, dip_figure_blend(reader, above, mode)));
}

/* What lies behind an element is transparent to its filter, as it is in browsers. */
static FilterResult input_of(FilterChain *chain, const SvgElement *element, const char *attribute)
{
    const char *name = dip_svg_attribute(element, attribute);
    if (name && strcmp(name, "SourceAlpha") == 0)
        return (FilterResult){dip_figure_recolor(chain->reader, chain->source, silhouette(1)),
                              true};
    if (name && (strcmp(name, "BackgroundImage") == 0 || strcmp(name, "BackgroundAlpha") == 0))
        return (FilterResult){NULL, true};
    for (const NamedResult *named = chain->last;
         name && named &&
         dip_svg_spend(chain->reader, element, WORK_OF_A_LOOKUP + strlen(name) / 8);
         named = named->earlier) {
        if (named->name && strcmp(named->name, name) == 0)
            return named->result;
    }
    bool is_source = !chain->last || (name && strcmp(name, "SourceGraphic") == 0);
    return is_source ? (FilterResult){chain->source, false} : chain->last->result;
}

/* Reads one length for both axes or one for each, in user units. A negative one gives zeros. */
static dip_point pair_of(const FilterChain *chain, const char *name, double otherwise)
{
    const char *text = dip_svg_attribute(chain->primitive, name);
    double n[] = {otherwise, otherwise};
    size_t count = text ? dip_svg_take_numbers(&text, n, 2) : 0;
    if (n[0] < 0 || n[1] < 0 || (text && !dip_svg_at_end(&text)))
        return (dip_point){0, 0};
    return (dip_point){n[0] * chain->units.xx, n[count != 1] * chain->units.yy};
}

static dip_point offset_of(const FilterChain *chain, double otherwise)
{
    return (dip_point){dip_svg_number(chain->primitive, "dx", otherwise) * chain->units.xx,
                       dip_svg_number(chain->primitive, "dy", otherwise) * chain->units.yy};
}

static GroupEffect blur_of(dip_point sigma)
{
    double largest = max_real(sigma.x, sigma.y);
    if (largest == 0)
        return (GroupEffect){0};
    return (GroupEffect){
        .sigma = (float)min_real(largest, DIP_MAX_FACTOR),
        .sharpness = {(float)(1 - sigma.x / largest), (float)(1 - sigma.y / largest)}};
}

static const Figure *blur(SvgReader *reader, const Figure *figure, dip_point sigma)
{
    return sigma.x + sigma.y > 0 ? dip_figure_effect(reader, figure, blur_of(sigma)) : figure;
}

static const Figure *move(SvgReader *reader, const Figure *figure, dip_point offset)
{
    return dip_figure_transform(reader, figure, translation(offset.x, offset.y));
}

/* An effect's colour is fixed, so a shadow in the picture's colour is a box that is masked. */
static const Figure *drop_shadow(SvgReader *reader, const Figure *figure, dip_point sigma,
                                 dip_point offset, SvgColor color)
{
    if (color.is_current) {
        const Figure *form = move(reader, blur(reader, figure, sigma), offset);
        const Figure *box = form ? dip_figure_of_box(reader, form->box, color, 1) : NULL;
        return dip_figure_over(reader, inside(reader, box, form), figure);
    }
    GroupEffect effect = blur_of(sigma);
    effect.kind = DIP_EFFECT_SHADOW;
    effect.color = color.color;
    effect.offset = (dip_vec2){(float)clamp_real(offset.x, -DIP_MAX_FACTOR, DIP_MAX_FACTOR),
                               (float)clamp_real(offset.y, -DIP_MAX_FACTOR, DIP_MAX_FACTOR)};
    return dip_figure_effect(reader, figure, effect);
}

static SvgColor flood_color(const FilterChain *chain)
{
    const SvgStyle *style = dip_svg_own_style(chain->reader, chain->primitive);
    SvgColor color = resolve_color(style->flood_color, style);
    color.color.a = faded_alpha(color.color.a, style->flood_opacity);
    return color;
}

/* A group's matrix works on premultiplied colours, and has no offsets. So alpha can depend on the
 * colours, grow or be inverted only in a silhouette, and can be offset in no other way. */
static FilterResult recolor(FilterChain *chain, FilterResult in, SvgMatrix matrix)
{
    SvgReader *reader = chain->reader;
    FilterResult result = {.is_black = true};
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = in.is_black ? COLUMN_ALPHA : 0; column <= COLUMN_OFFSET; column++)
            result.is_black &= matrix.rows[row][column] == 0;
    }
    const double *alpha = matrix.rows[COLUMN_ALPHA];
    double gain = alpha[COLUMN_ALPHA];
    double offset = alpha[COLUMN_OFFSET];
    bool follows_colors = alpha[0] != 0 || alpha[1] != 0 || alpha[2] != 0;
    if (result.is_black && !follows_colors && gain < 0 && offset > 0 && offset <= 1) {
        const Figure *hole = dip_figure_recolor(reader, in.figure, silhouette(-gain / offset));
        result.figure =
            outside(reader, dip_figure_of_box(reader, chain->region, BLACK, offset), hole);
        return result;
    }
    chain->is_unsupported |= offset != 0 || (!result.is_black && (follows_colors || gain > 1));
    result.figure = dip_figure_recolor(reader, in.figure, matrix);
    return result;
}

/* Of arithmetic, it has only the difference with which an inner shadow starts. */
static FilterResult composite(FilterChain *chain, FilterResult in)
{
    SvgReader *reader = chain->reader;
    const SvgElement *element = chain->primitive;
    FilterResult other = input_of(chain, element, "in2");
    const Figure *a = in.figure;
    const Figure *b = other.figure;
    bool are_black = in.is_black && other.is_black;
    switch ((CompositeOperator)dip_svg_choice(element, "operator", OPERATOR_NAMES)) {
    case OPERATOR_OVER:
        return (FilterResult){dip_figure_over(reader, b, a), are_black};
    case OPERATOR_IN:
        return (FilterResult){inside(reader, a, b), in.is_black};
    case OPERATOR_OUT:
        return (FilterResult){outside(reader, a, b), in.is_black};
    case OPERATOR_ATOP:
        return (FilterResult){
            blend(reader, outside(reader, b, a), inside(reader, a, b), BLEND_PLUS_LIGHTER),
            are_black};
    case OPERATOR_XOR:
        return (FilterResult){
            blend(reader, outside(reader, b, a), outside(reader, a, b), BLEND_PLUS_LIGHTER),
            are_black};
    default:
        chain->is_unsupported |=
            dip_svg_number(element, "k1", 0) != 0 || dip_svg_number(element, "k2", 0) != -1 ||
            dip_svg_number(element, "k3", 0) != 1 || dip_svg_number(element, "k4", 0) != 0;
        return (FilterResult){outside(reader, b, a), other.is_black};
    }
}

/* It widens a silhouette, with round corners, or narrows it by widening what is around it. */
static FilterResult morphology(FilterChain *chain, FilterResult in)
{
    SvgReader *reader = chain->reader;
    dip_point radius = pair_of(chain, "radius", 0);
    GroupEffect widen = {.kind = DIP_EFFECT_OUTLINE,
                         .spread = (float)min_real(radius.x, DIP_MAX_SIGMA),
                         .color.a = 255};
    chain->is_unsupported |= !in.is_black;
    if (!in.figure || radius.x == 0)
        return in;
    if (dip_svg_choice(chain->primitive, "operator", "erode dilate") == 1)
        return (FilterResult){dip_figure_effect(reader, in.figure, widen), true};
    const Figure *all =
        dip_figure_of_box(reader, box_grow(in.figure->box, widen.spread + 1), BLACK, 1);
    const Figure *around = dip_figure_effect(reader, outside(reader, all, in.figure), widen);
    return (FilterResult){outside(reader, in.figure, around), true};
}

static const Figure *merge(FilterChain *chain)
{
    size_t mark = dip_figures_start(chain->reader);
    for (const SvgElement *child = chain->primitive->first;
         child && dip_svg_spend(chain->reader, child, 1 + child->work); child = child->next) {
        if (strcmp(child->name, "feMergeNode") == 0)
            dip_figures_add(chain->reader, input_of(chain, child, "in").figure);
    }
    return dip_figures_end(chain->reader, mark);
}

static FilterResult convert_primitive(FilterChain *chain)
{
    SvgReader *reader = chain->reader;
    const SvgElement *element = chain->primitive;
    FilterResult in = input_of(chain, element, "in");
    SvgMatrix matrix;
    switch (dip_svg_take_choice(&(const char *){element->name}, PRIMITIVE_NAMES)) {
    case FE_GAUSSIAN_BLUR:
        in.figure = blur(reader, in.figure, pair_of(chain, "stdDeviation", 0));
        return in;
    case FE_OFFSET:
        in.figure = move(reader, in.figure, offset_of(chain, 0));
        return in;
    case FE_DROP_SHADOW:
        return (FilterResult){drop_shadow(reader, in.figure, pair_of(chain, "stdDeviation", 2),
                                          offset_of(chain, 2), flood_color(chain)),
                              false};
    case FE_FLOOD:
        return (FilterResult){dip_figure_of_box(reader, chain->region, flood_color(chain), 1),
                              false};
    case FE_MERGE:
        return (FilterResult){merge(chain), false};
    case FE_BLEND:
        return (FilterResult){blend(reader, input_of(chain, element, "in2").figure, in.figure,
                                    dip_svg_choice(element, "mode", BLEND_MODE_NAMES)),
                              false};
    case FE_COLOR_MATRIX:
        return dip_svg_read_color_matrix(reader, chain->primitive, &matrix)
                   ? recolor(chain, in, matrix)
                   : in;
    case FE_COMPONENT_TRANSFER:
        chain->is_unsupported |= !dip_svg_read_transfer(reader, element, &matrix);
        return recolor(chain, in, matrix);
    case FE_COMPOSITE:
        return composite(chain, in);
    case FE_MORPHOLOGY:
        return morphology(chain, in);
    default:
        chain->is_unsupported = true;
        return in;
    }
}

/* Cuts a result down to the sides that its primitive gives. */
static const Figure *crop_to_subregion(const FilterChain *chain, const Figure *figure)
{
    static const char *const names[] = {"x", "y", "width", "height"};
    Scope scope = *chain->scope;
    scope.viewport = transform_is_identity(chain->units) ? scope.viewport : (dip_point){1, 1};
    dip_box own = box_to_public(transform_apply_box(transform_invert(chain->units), chain->region));
    double *const sides[] = {&own.x, &own.y, &own.width, &own.height};
    bool has_any = false;
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        has_any |= dip_svg_read_length(&scope, dip_svg_attribute(chain->primitive, names[i]),
                                       i % 2 ? ALONG_Y : ALONG_X, sides[i]);
    return has_any ? dip_figure_crop(chain->reader, figure,
                                     transform_apply_box(chain->units, box_from_public(own)))
                   : figure;
}

static const Figure *apply_filter(SvgReader *reader, const Scope *scope, SvgElement *filter,
                                  Converted content)
{
    bool is_by_box = dip_svg_is_by_box(dip_svg_inherited(reader, filter, "primitiveUnits"), false);
    Box region = box_from_public(dip_svg_region(reader, scope, filter, "filterUnits", content.box,
                                                (dip_box){-0.1, -0.1, 1.2, 1.2}));
    const SvgElement *holder = dip_svg_with_children(reader, filter, TAG_PRIMITIVE);
    if (!holder || !box_has_area(region) || (is_by_box && !box_has_area(content.box)))
        return NULL;
    FilterChain chain = {
        .reader = reader,
        .scope = scope,
        .source = dip_figure_isolate(reader, dip_figure_crop(reader, content.figure, region)),
        .region = region,
        .units = is_by_box ? box_units(content.box) : IDENTITY};
    for (SvgElement *child = holder->first; child && dip_svg_spend(reader, child, 1 + child->work);
         child = child->next) {
        NamedResult *named =
            child->tag == TAG_PRIMITIVE ? scratch_allocate(reader, 1, sizeof *named) : NULL;
        if (!named)
            continue;
        chain.primitive = child;
        *named = (NamedResult){chain.last, dip_svg_attribute(child, "result"),
                               convert_primitive(&chain)};
        if (chain.is_unsupported) {
            dip_svg_leave_out(reader, child->name);
            return content.figure;
        }
        named->result.figure = crop_to_subregion(&chain, named->result.figure);
        chain.last = named;
    }
    return chain.last ? dip_figure_crop(reader, chain.last->result.figure, region) : NULL;
}

/* Applies CSS's blur() or drop-shadow(), whose name has been taken. */
static const Figure *apply_function(SvgReader *reader, const Scope *scope, const char **text,
                                    bool is_shadow, const Figure *figure)
{
    SvgColor color = scope->style->color;
    double n[3] = {0};
    Length length;
    size_t count = 0;
    while (!dip_svg_take(text, ")")) {
        if (count < (is_shadow ? 3U : 1U) && dip_svg_take_length(text, &length))
            n[count++] = resolve_length(length, scope->style, 0);
        else if (!dip_svg_take_color(text, &color))
            return figure;
    }
    double sigma = max_real(n[is_shadow ? 2 : 0], 0);
    if (!is_shadow || count < 2)
        return blur(reader, figure, (dip_point){sigma, sigma});
    return drop_shadow(reader, figure, (dip_point){sigma, sigma}, (dip_point){n[0], n[1]},
                       resolve_color(color, scope->style));
}

const Figure *dip_svg_filter(SvgReader *reader, const Scope *scope, const SvgElement *element,
                             Converted content)
{
    for (const char *text = scope->style->filter;
         !dip_svg_at_end(&text) && !reader->reading->failed;) {
        Text url;
        int function = dip_svg_take_choice(&text, "blur( drop-shadow(");
        if (function >= 0) {
            content.figure = apply_function(reader, scope, &text, function == 1, content.figure);
        } else if (dip_svg_take_url(&text, &url)) {
            SvgElement *filter = dip_svg_find(reader, element, url);
            if (filter && filter->tag == TAG_FILTER && dip_svg_spend(reader, filter, filter->work))
                content.figure = apply_filter(reader, scope, filter, content);
        } else {
            dip_svg_leave_out(reader, "CSS filters other than blur and drop-shadow");
            break;
        }
    }
    return content.figure;
}
