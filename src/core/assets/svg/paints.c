/* Converts what a shape is filled or stroked with: a colour, a gradient or a pattern. */
#include "core/assets/svg/reader.h"

#include <string.h>

#define FURTHEST_FOCUS 0.99
#define SMALLEST_TILE 1e-9

enum {
    FADE_STEPS = 8
};

/* The stops of a gradient, as FigurePaint has them. */
typedef struct Stops {
    size_t count;
    dip_gradient_stop stops[DIP_MAX_STOPS];
    uint8_t current_shares[DIP_MAX_STOPS];
} Stops;

static uint8_t level_between(uint8_t from, uint8_t to, double fraction)
{
    return (uint8_t)floor_int(from + (to - from) * fraction + 0.5);
}

/* SVG mixes straight colours, and a ramp premultiplied ones. The two differ where both the colour
 * and the alpha change, so there some stops are put between. */
static void add_stop(Stops *stops, dip_gradient_stop stop, uint8_t share, bool has_room)
{
    size_t last = stops->count - (stops->count > 0);
    dip_gradient_stop from = stops->stops[last];
    uint8_t from_share = stops->current_shares[last];
    bool differs = from.color.r != stop.color.r || from.color.g != stop.color.g ||
                   from.color.b != stop.color.b || from_share != share;
    bool is_stepped = has_room && stops->count > 0 && from.at < stop.at &&
                      from.color.a != stop.color.a && differs;
    for (int32_t step = is_stepped ? 1 : FADE_STEPS;
         step <= FADE_STEPS && stops->count < DIP_MAX_STOPS; step++) {
        double t = (double)step / FADE_STEPS;
        stops->current_shares[stops->count] = level_between(from_share, share, t);
        stops->stops[stops->count++] = (dip_gradient_stop){
            step == FADE_STEPS ? stop.at
                               : (float)min_real(from.at + (stop.at - from.at) * t, stop.at),
            {level_between(from.color.r, stop.color.r, t),
             level_between(from.color.g, stop.color.g, t),
             level_between(from.color.b, stop.color.b, t),
             level_between(from.color.a, stop.color.a, t)}};
    }
}

/* Of more stops than a ramp can have, some are left out evenly. */
static void read_stops(SvgReader *reader, SvgElement *gradient, Stops *stops)
{
    const SvgElement *holder = dip_svg_with_children(reader, gradient, TAG_STOP);
    size_t total = 0;
    for (const SvgElement *child = holder ? holder->first : NULL; child; child = child->next)
        total += child->tag == TAG_STOP;
    size_t index = 0;
    double offset = 0;
    for (SvgElement *child = holder ? holder->first : NULL;
         child && dip_svg_spend(reader, child, 1 + child->work / WORK_OF_A_VALUE);
         child = child->next) {
        if (child->tag != TAG_STOP)
            continue;
        const char *text = dip_svg_attribute(child, "offset");
        double own = 0;
        offset = text && dip_svg_take_fraction(&text, &own) && dip_svg_at_end(&text)
                     ? max_real(offset, own)
                     : offset;
        if (total > DIP_MAX_STOPS && index++ * (DIP_MAX_STOPS - 1) < stops->count * (total - 1))
            continue;
        const SvgStyle *style = dip_svg_own_style(reader, child);
        SvgColor color = resolve_color(style->stop_color, style);
        color.color = color.is_current ? (dip_color){0, 0, 0, 255} : color.color;
        color.color.a = faded_alpha(color.color.a, style->stop_opacity);
        add_stop(stops, (dip_gradient_stop){(float)offset, color.color}, color.is_current ? 255 : 0,
                 total * FADE_STEPS <= DIP_MAX_STOPS);
    }
}

/* Reads a coordinate of a gradient. The default is in the same units. */
static double coordinate(SvgReader *reader, const Scope *scope, const SvgElement *gradient,
                         const char *name, double otherwise)
{
    LengthAxis axis = strchr(name, 'x') ? ALONG_X : strchr(name, 'y') ? ALONG_Y : ALONG_DIAGONAL;
    dip_svg_read_length(scope, dip_svg_inherited_by_kind(reader, gradient, name), axis, &otherwise);
    return otherwise;
}

/* A focal circle with a radius is one of those on the way from a focus to the rim. Returns false if
 * the gradient has no size. */
static bool read_radial(SvgReader *reader, const Scope *scope, const SvgElement *element,
                        Stops *stops, dip_gradient *gradient, dip_point *focus)
{
    dip_point size = scope->viewport;
    gradient->from = (dip_point){coordinate(reader, scope, element, "cx", size.x / 2),
                                 coordinate(reader, scope, element, "cy", size.y / 2)};
    double radius = coordinate(reader, scope, element, "r", sqrt(point_dot(size, size) / 2) / 2);
    gradient->to = point_add(gradient->from, (dip_point){radius, 0});
    *focus = (dip_point){coordinate(reader, scope, element, "fx", gradient->from.x),
                         coordinate(reader, scope, element, "fy", gradient->from.y)};
    double share = radius > 0 ? clamp_real(coordinate(reader, scope, element, "fr", 0) / radius, 0,
                                           FURTHEST_FOCUS)
                              : 0;
    *focus = point_between(gradient->from, *focus, 1 / (1 - share));
    for (size_t i = 0; i < stops->count; i++)
        stops->stops[i].at = (float)min_real(share + stops->stops[i].at * (1 - share), 1);
    gradient->kind = DIP_GRADIENT_RADIAL;
    gradient->focus = focus;
    return radius > 0;
}

static FigurePaint keep_gradient(SvgReader *reader, const Stops *stops,
                                 const dip_gradient *gradient, const Shape *shape)
{
    FigurePaint paint = {.color = {255, 255, 255, 255},
                         .paint =
                             dip_svg_keep_paint(reader, &(PaintDesc){.gradient = gradient}, shape)};
    if (!paint.paint || !memchr(stops->current_shares, 255, stops->count))
        return paint;
    /* A gradient that repeats drops the stops that only pad. */
    size_t first = 0;
    while (gradient->extend != DIP_EXTEND_PAD && first + 1 < stops->count &&
           stops->stops[first + 1].at == 0)
        first++;
    uint8_t *shares = svg_allocate(reader, stops->count);
    paint.current_shares =
        shares ? memcpy(shares, stops->current_shares + first, stops->count - first) : NULL;
    return paint;
}

/* These two return false if the shape's fallback is to be used. */
static bool convert_gradient(SvgReader *reader, Scope scope, SvgElement *element,
                             const Shape *shape, Box box, FigurePaint *paint)
{
    static const dip_extend extends[] = {DIP_EXTEND_PAD, DIP_EXTEND_REPEAT, DIP_EXTEND_REFLECT};
    bool is_by_box = dip_svg_is_by_box(dip_svg_inherited(reader, element, "gradientUnits"), true);
    Stops stops = {0};
    read_stops(reader, element, &stops);
    if (stops.count == 0 || (is_by_box && !box_has_area(box)))
        return stops.count == 0;
    scope.style = dip_svg_own_style(reader, element);
    scope.viewport = is_by_box ? (dip_point){1, 1} : scope.viewport;
    dip_transform transform = dip_svg_own_transform(
        &scope, dip_svg_inherited(reader, element, "gradientTransform"), NO_BOX);
    transform = is_by_box ? transform_multiply(box_units(box), transform) : transform;
    const char *spread = dip_svg_inherited(reader, element, "spreadMethod");
    dip_gradient gradient = {
        .stops = stops.stops,
        .stop_count = stops.count,
        .extend =
            extends[spread ? max_int(dip_svg_take_choice(&spread, "pad repeat reflect"), 0) : 0],
        .transform = &transform};
    dip_point focus;
    bool has_size = true;
    if (element->tag == TAG_RADIAL_GRADIENT) {
        has_size = read_radial(reader, &scope, element, &stops, &gradient, &focus);
    } else {
        gradient.from = (dip_point){coordinate(reader, &scope, element, "x1", 0),
                                    coordinate(reader, &scope, element, "y1", 0)};
        gradient.to = (dip_point){coordinate(reader, &scope, element, "x2", scope.viewport.x),
                                  coordinate(reader, &scope, element, "y2", 0)};
    }
    PaintDesc desc = {.gradient = &gradient};
    dip_paint_simplify(&desc);
    dip_color last = stops.stops[stops.count - 1].color;
    bool is_current = stops.current_shares[stops.count - 1] == 255;
    if (desc.gradient && has_size && stops.count > 1 &&
        transform_is_within(transform, DIP_MAX_COORDINATE))
        *paint = keep_gradient(reader, &stops, &gradient, shape);
    else
        *paint = (FigurePaint){.color = is_current ? (dip_color){255, 255, 255, last.a} : last,
                               .is_current = is_current};
    return true;
}

static bool convert_pattern(SvgReader *reader, Scope scope, SvgElement *element, Box box,
                            FigurePaint *paint)
{
    SvgElement *holder = dip_svg_with_children(reader, element, TAG_OTHER);
    dip_box cell = dip_svg_region(reader, &scope, element, "patternUnits", box, (dip_box){0});
    dip_box view = {0};
    bool has_view = dip_svg_view_box(dip_svg_inherited(reader, element, "viewBox"), &view);
    bool is_by_box =
        !has_view &&
        dip_svg_is_by_box(dip_svg_inherited(reader, element, "patternContentUnits"), false);
    if (!holder || min_real(cell.width, cell.height) < SMALLEST_TILE ||
        (has_view && !(view.width > 0 && view.height > 0)) || (is_by_box && !box_has_area(box)) ||
        !dip_svg_enter(reader, holder))
        return false;
    Box tile = {0, 0, cell.width, cell.height};
    dip_transform inner = is_by_box ? box_units(box_translate(box, -box.left, -box.top)) : IDENTITY;
    if (has_view)
        inner = dip_svg_fit_view(
            view, dip_svg_aspect_ratio(dip_svg_inherited(reader, element, "preserveAspectRatio")),
            box_to_public(tile));
    const Figure *content =
        dip_figure_transform(reader, dip_svg_convert_content(reader, scope, holder).figure, inner);
    dip_svg_leave(reader, holder);
    scope.style = dip_svg_own_style(reader, element);
    dip_transform transform = transform_multiply(
        dip_svg_own_transform(&scope, dip_svg_inherited(reader, element, "patternTransform"),
                              NO_BOX),
        translation(cell.x, cell.y));
    const Figure *clipped = dip_figure_crop(reader, content, tile);
    Tiling *tiling = clipped &&
                             fabs(matrix_determinant(transform_matrix(transform))) >
                                 SMALLEST_TILE * SMALLEST_TILE &&
                             transform_is_within(transform, DIP_MAX_COORDINATE)
                         ? svg_allocate(reader, sizeof *tiling)
                         : NULL;
    if (tiling) {
        *tiling = (Tiling){content, clipped, {cell.width, cell.height}, transform};
        *paint = (FigurePaint){.color = {255, 255, 255, 255}, .tiling = tiling};
    }
    return true;
}

static FigurePaint convert_paint(SvgReader *reader, const Scope *scope, const SvgElement *element,
                                 const Shape *shape, bool as_stroke, Box box)
{
    const SvgStyle *style = scope->style;
    SvgPaint given = as_stroke ? style->stroke : style->fill;
    if (given.kind >= SVG_PAINT_CONTEXT_FILL && scope->context) {
        style = scope->context;
        given = given.kind == SVG_PAINT_CONTEXT_STROKE ? style->stroke : style->fill;
    }
    FigurePaint paint = {0};
    SvgElement *server = dip_svg_find(reader, element, given.url);
    bool is_gradient =
        server && (server->tag == TAG_LINEAR_GRADIENT || server->tag == TAG_RADIAL_GRADIENT);
    if (is_gradient ? dip_svg_spend(reader, server, server->work) &&
                          convert_gradient(reader, *scope, server, shape, box, &paint)
                    : server && server->tag == TAG_PATTERN &&
                          convert_pattern(reader, *scope, server, box, &paint))
        return paint;
    SvgColor color =
        given.kind == SVG_PAINT_COLOR ? resolve_color(given.color, style) : (SvgColor){0};
    return (FigurePaint){.color = color.color, .is_current = color.is_current};
}

const Figure *dip_svg_paint(SvgReader *reader, const Scope *scope, const SvgElement *element,
                            const Shape *shape, ShapePart part, bool as_stroke, Box box)
{
    const SvgStyle *style = scope->style;
    FigurePaint paint = {.color = {255, 255, 255, 255}};
    if (!scope->is_in_clip) {
        paint = convert_paint(reader, scope, element, shape, as_stroke, box);
        paint.color.a =
            faded_alpha(paint.color.a, as_stroke ? style->stroke_opacity : style->fill_opacity);
    }
    return dip_figure_of_shape(
        reader, shape,
        (PartRequest){.part = part, .is_crisp = style->shape_rendering >= RENDERING_CRISP}, paint);
}
