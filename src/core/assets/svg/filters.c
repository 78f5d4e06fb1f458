/* Converts a filter into figures. Each primitive's result is a figure made of its inputs, so a
 * chain such as Figma and Inkscape export for a shadow needs only groups, masks and effects. A
 * filter with any other primitive is left out whole. Colours are mixed as they are stored, not in
 * linear light. */
#include "core/assets/svg/reader.h"

#include <string.h>

#define LARGEST_WEIGHT 16 /* Of a colour matrix. */

enum {
    MATRIX_VALUES = 20,
    WORK_OF_A_LOOKUP = 2
};

typedef struct FilterResult {
    const struct FilterResult *earlier;
    const char *name;
    const Figure *figure;
    bool is_black; /* Only its alpha varies. */
} FilterResult;

typedef struct FilterChain {
    SvgReader *reader;
    const Scope *scope;
    SvgElement *primitive;
    const Figure *source;
    const FilterResult *last;
    Box region;
    dip_transform units; /* To user units, from those of the primitives' numbers. */
    bool is_unsupported;
} FilterChain;

/* `values` are the rows of SVG's matrix for straight colours, each with its offset. */
static const Figure *recolor(SvgReader *reader, const Figure *figure,
                             const double values[MATRIX_VALUES])
{
    GroupEffect effect = {.kind = DIP_EFFECT_COLOR_MATRIX};
    double gain = clamp_real(values[18] + values[19], 0, LARGEST_WEIGHT);
    for (size_t row = 0; row < 4; row++) {
        for (size_t column = 0; column < 4; column++) {
            double weight = values[5 * row + column] + (column == 3 ? values[5 * row + 4] : 0);
            effect.matrix[4 * column + row] =
                (float)clamp_real(weight * (row < 3 ? gain : 1), -LARGEST_WEIGHT, LARGEST_WEIGHT);
        }
    }
    return dip_figure_effect(reader, figure, effect);
}

static FilterResult input_of(FilterChain *chain, const SvgElement *element, const char *attribute)
{
    static const double alpha_only[MATRIX_VALUES] = {[18] = 1};
    const char *name = dip_svg_attribute(element, attribute);
    if (name && strcmp(name, "SourceAlpha") == 0)
        return (FilterResult){.figure = recolor(chain->reader, chain->source, alpha_only),
                              .is_black = true};
    if (name && strncmp(name, "Background", 10) == 0 &&
        (strcmp(name + 10, "Image") == 0 || strcmp(name + 10, "Alpha") == 0))
        return (FilterResult){0};
    for (const FilterResult *result = chain->last;
         name && result && dip_svg_spend(chain->reader, element, WORK_OF_A_LOOKUP);
         result = result->earlier) {
        if (result->name && strcmp(result->name, name) == 0)
            return *result;
    }
    bool is_source = !chain->last || (name && strcmp(name, "SourceGraphic") == 0);
    return is_source ? (FilterResult){.figure = chain->source} : *chain->last;
}

static double number_of(const SvgElement *element, const char *name, double otherwise)
{
    const char *text = dip_svg_attribute(element, name);
    double number = 0;
    return text && dip_svg_take_number(&text, &number) && dip_svg_at_end(&text) ? number
                                                                                : otherwise;
}

static int choice_of(const SvgElement *element, const char *name, const char *choices)
{
    const char *text = dip_svg_attribute(element, name);
    return text ? max_int(dip_svg_take_choice(&text, choices), 0) : 0;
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
    return (dip_point){number_of(chain->primitive, "dx", otherwise) * chain->units.xx,
                       number_of(chain->primitive, "dy", otherwise) * chain->units.yy};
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

/* A shadow in the picture's own colour is black. */
static const Figure *drop_shadow(SvgReader *reader, const Figure *figure, dip_point sigma,
                                 dip_point offset, SvgColor color)
{
    GroupEffect effect = blur_of(sigma);
    effect.kind = DIP_EFFECT_SHADOW;
    effect.color = color.is_current ? (dip_color){0, 0, 0, color.color.a} : color.color;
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

/* Gives the matrix of saturate or of hueRotate, which turns the chroma by `turn` and scales it. */
static void turn_chroma(dip_point turn, double values[MATRIX_VALUES])
{
    static const double luma[] = {0.213, 0.715, 0.072};
    static const double across[3][3] = {
        {-0.213, -0.715, 0.928}, {0.143, 0.140, -0.283}, {-0.787, 0.715, 0.072}};
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++)
            values[5 * row + column] = luma[column] + turn.x * ((row == column) - luma[column]) +
                                       turn.y * across[row][column];
    }
}

/* Takes each channel that a matrix sets to a constant, as it does to colour a shadow, from linear
 * light to sRGB. The power 5/12 is found by halving, since pow() differs between platforms. */
static void encode_constants(double values[MATRIX_VALUES])
{
    for (double *row = values; row < values + 15; row += 5) {
        if (row[0] != 0 || row[1] != 0 || row[2] != 0 || row[3] != 0)
            continue;
        double light = clamp_real(row[4], 0, 1);
        double low = 0;
        double high = 1;
        for (int32_t i = 0; i < 16; i++) {
            double root = (low + high) / 2;
            double square = root * root;
            double fourth = square * square;
            *(fourth * fourth * fourth < light ? &low : &high) = root;
        }
        row[4] = light <= 0.0031308 ? 12.92 * light : 1.055 * low * low * low * low * low - 0.055;
    }
}

static FilterResult color_matrix(FilterChain *chain, FilterResult in)
{
    const SvgElement *element = chain->primitive;
    double values[MATRIX_VALUES] = {[0] = 1, [6] = 1, [12] = 1, [18] = 1};
    const char *text = dip_svg_attribute(element, "values");
    int type = choice_of(element, "type", "matrix saturate hueRotate luminanceToAlpha");
    if (type == 0 && (!text || dip_svg_take_numbers(&text, values, MATRIX_VALUES) < MATRIX_VALUES ||
                      !dip_svg_at_end(&text)))
        return in;
    if (type == 1 || type == 2)
        turn_chroma(type == 1 ? (dip_point){number_of(element, "values", 1), 0}
                              : dip_direction(number_of(element, "values", 0)),
                    values);
    if (type == 3)
        memcpy(values, (const double[MATRIX_VALUES]){[15] = 0.2125, 0.7154, 0.0721}, sizeof values);
    bool is_black = true;
    for (size_t i = 0; i < 15; i++)
        is_black &= values[i] == 0;
    /* Premultiplied colours cannot follow an alpha that depends on them. */
    chain->is_unsupported |= !is_black && (values[15] != 0 || values[16] != 0 || values[17] != 0);
    if (!dip_svg_own_style(chain->reader, chain->primitive)->filters_in_srgb)
        encode_constants(values);
    return (FilterResult){.figure = recolor(chain->reader, in.figure, values),
                          .is_black = is_black};
}

/* Only linear functions are a matrix, as a table of two values is. */
static FilterResult transfer(FilterChain *chain, FilterResult in)
{
    static const char channels[] = "RGBA";
    double values[MATRIX_VALUES] = {[0] = 1, [6] = 1, [12] = 1, [18] = 1};
    for (const SvgElement *child = chain->primitive->first; child; child = child->next) {
        const char *channel = strncmp(child->name, "feFunc", 6) == 0 && child->name[6]
                                  ? strchr(channels, child->name[6])
                                  : NULL;
        int type = channel ? choice_of(child, "type", "identity linear table discrete gamma") : 0;
        const char *table = dip_svg_attribute(child, "tableValues");
        double n[3] = {0};
        chain->is_unsupported |=
            type > 2 || (type == 2 && !(table && dip_svg_take_numbers(&table, n, 3) == 2));
        if (type == 0)
            continue;
        values[6 * (channel - channels)] = type == 1 ? number_of(child, "slope", 1) : n[1] - n[0];
        values[5 * (channel - channels) + 4] = type == 1 ? number_of(child, "intercept", 0) : n[0];
    }
    return (FilterResult){.figure = recolor(chain->reader, in.figure, values)};
}

/* Of arithmetic, it has only the difference with which an inner shadow starts. */
static FilterResult composite(FilterChain *chain, FilterResult in)
{
    SvgReader *reader = chain->reader;
    const SvgElement *element = chain->primitive;
    FilterResult other = input_of(chain, element, "in2");
    const Figure *a = in.figure;
    const Figure *b = other.figure;
    switch (choice_of(element, "operator", "over in out atop xor arithmetic")) {
    case 0:
        return (FilterResult){.figure = dip_figure_over(reader, b, a),
                              .is_black = in.is_black && other.is_black};
    case 1:
        return (FilterResult){.figure = dip_figure_mask(reader, a, b, DIP_MASK_ALPHA),
                              .is_black = in.is_black};
    case 2:
        return (FilterResult){.figure = dip_figure_mask(reader, a, b, DIP_MASK_INVERSE_ALPHA),
                              .is_black = in.is_black};
    case 3:
        return (FilterResult){
            .figure = dip_figure_over(reader, b, dip_figure_mask(reader, a, b, DIP_MASK_ALPHA))};
    case 4:
        return (FilterResult){
            .figure = dip_figure_over(reader, dip_figure_mask(reader, b, a, DIP_MASK_INVERSE_ALPHA),
                                      dip_figure_mask(reader, a, b, DIP_MASK_INVERSE_ALPHA))};
    default:
        chain->is_unsupported |=
            number_of(element, "k1", 0) != 0 || number_of(element, "k2", 0) != -1 ||
            number_of(element, "k3", 0) != 1 || number_of(element, "k4", 0) != 0;
        return (FilterResult){.figure = dip_figure_mask(reader, b, a, DIP_MASK_INVERSE_ALPHA),
                              .is_black = other.is_black};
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
    if (choice_of(chain->primitive, "operator", "erode dilate") == 1)
        return (FilterResult){.figure = dip_figure_effect(reader, in.figure, widen),
                              .is_black = true};
    const Figure *all = in.figure
                            ? dip_figure_of_box(reader, box_grow(in.figure->box, widen.spread + 1),
                                                (SvgColor){.color.a = 255}, 1)
                            : NULL;
    const Figure *around = dip_figure_effect(
        reader, dip_figure_mask(reader, all, in.figure, DIP_MASK_INVERSE_ALPHA), widen);
    return (FilterResult){.figure =
                              dip_figure_mask(reader, in.figure, around, DIP_MASK_INVERSE_ALPHA),
                          .is_black = true};
}

static const Figure *merge(FilterChain *chain)
{
    size_t mark = dip_figures_start(chain->reader);
    for (const SvgElement *child = chain->primitive->first;
         child && dip_svg_spend(chain->reader, child, child->work); child = child->next) {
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
    dip_point offset = offset_of(chain, 0);
    switch (dip_svg_take_choice(&(const char *){element->name},
                                "feGaussianBlur feOffset feDropShadow feFlood feMerge feBlend "
                                "feColorMatrix feComponentTransfer feComposite feMorphology")) {
    case 0:
        return (FilterResult){.figure = blur(reader, in.figure, pair_of(chain, "stdDeviation", 0)),
                              .is_black = in.is_black};
    case 1:
        return (FilterResult){
            .figure = dip_figure_transform(reader, in.figure, translation(offset.x, offset.y)),
            .is_black = in.is_black};
    case 2:
        return (FilterResult){.figure =
                                  drop_shadow(reader, in.figure, pair_of(chain, "stdDeviation", 2),
                                              offset_of(chain, 2), flood_color(chain))};
    case 3:
        return (FilterResult){.figure =
                                  dip_figure_of_box(reader, chain->region, flood_color(chain), 1)};
    case 4:
        return (FilterResult){.figure = merge(chain)};
    case 5:
        in.figure =
            dip_figure_blend(reader, in.figure, choice_of(element, "mode", BLEND_MODE_NAMES));
        return (FilterResult){
            .figure = dip_figure_isolate(
                reader,
                dip_figure_over(reader, input_of(chain, element, "in2").figure, in.figure))};
    case 6:
        return color_matrix(chain, in);
    case 7:
        return transfer(chain, in);
    case 8:
        return composite(chain, in);
    case 9:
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
        reader,
        scope,
        NULL,
        dip_figure_isolate(reader, dip_figure_crop(reader, content.figure, region)),
        NULL,
        region,
        is_by_box ? box_units(content.box) : IDENTITY,
        false};
    for (SvgElement *child = holder->first; child && dip_svg_spend(reader, child, child->work);
         child = child->next) {
        FilterResult *result =
            child->tag == TAG_PRIMITIVE ? scratch_allocate(reader, 1, sizeof *result) : NULL;
        if (!result)
            continue;
        chain.primitive = child;
        *result = convert_primitive(&chain);
        if (chain.is_unsupported) {
            dip_svg_leave_out(reader, child->name);
            return content.figure;
        }
        *result = (FilterResult){chain.last, dip_svg_attribute(child, "result"),
                                 crop_to_subregion(&chain, result->figure), result->is_black};
        chain.last = result;
    }
    return chain.last ? dip_figure_crop(reader, chain.last->figure, region) : NULL;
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
