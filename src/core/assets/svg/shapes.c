/* Converts the basic shapes and paths: their outlines, their strokes, and the order of their parts.
 */
#include "core/assets/svg/reader.h"

#include <string.h>

#define LARGEST_MITER_LIMIT 1000

enum {
    MOST_BOUND_HALVINGS = 12,
    WORK_OF_MEASURING_A_VERB = 64,
    WORK_OF_A_VERB = 8 /* In a copy. A verb may be only two bytes of the file. */
};

static bool make_room(SvgReader *reader)
{
    return dip_reading_check(reader->reading, NULL,
                             dip_builder_reserve(reader->reading->renderer, reader->builder));
}

/* A radius that is absent or negative takes the other's value. */
static dip_point read_radii(const Scope *scope, const SvgElement *element)
{
    dip_point radii = {dip_svg_length(scope, element, "rx", ALONG_X, -1),
                       dip_svg_length(scope, element, "ry", ALONG_Y, -1)};
    return (dip_point){radii.x < 0 ? max_real(radii.y, 0) : radii.x,
                       radii.y < 0 ? max_real(radii.x, 0) : radii.y};
}

static void add_rect(SvgReader *reader, const Scope *scope, const SvgElement *element,
                     dip_shape *shape)
{
    dip_box own = {dip_svg_length(scope, element, "x", ALONG_X, 0),
                   dip_svg_length(scope, element, "y", ALONG_Y, 0),
                   dip_svg_length(scope, element, "width", ALONG_X, 0),
                   dip_svg_length(scope, element, "height", ALONG_Y, 0)};
    if (!(own.width > 0 && own.height > 0))
        return;
    dip_point radii = read_radii(scope, element);
    radii = radii.x > 0 && radii.y > 0
                ? (dip_point){min_real(radii.x, own.width / 2), min_real(radii.y, own.height / 2)}
                : (dip_point){0, 0};
    Box box = box_from_public(own);
    if (radii.x == radii.y) {
        *shape = (dip_shape){.kind = DIP_SHAPE_RECT, .box = own, .radius = (float)radii.x};
        dip_builder_rounded_box(reader->builder, box,
                                (const double[]){radii.x, radii.x, radii.x, radii.x});
        return;
    }
    dip_builder_move(reader->builder, (dip_point){box.left + radii.x, box.top});
    for (int32_t corner = 0; corner < 4 && make_room(reader); corner++) {
        double left = corner < 2 ? box.right - 2 * radii.x : box.left;
        double top = corner == 1 || corner == 2 ? box.bottom - 2 * radii.y : box.top;
        dip_builder_arc(reader->builder, (Box){left, top, left + 2 * radii.x, top + 2 * radii.y},
                        90.0 * (corner - 1), 90);
    }
    dip_builder_close(reader->builder);
}

static void add_ellipse(SvgReader *reader, const Scope *scope, const SvgElement *element,
                        dip_shape *shape)
{
    double radius = dip_svg_length(scope, element, "r", ALONG_DIAGONAL, 0);
    dip_point radii =
        element->tag == TAG_CIRCLE ? (dip_point){radius, radius} : read_radii(scope, element);
    if (!(radii.x > 0 && radii.y > 0))
        return;
    dip_box box = {dip_svg_length(scope, element, "cx", ALONG_X, 0) - radii.x,
                   dip_svg_length(scope, element, "cy", ALONG_Y, 0) - radii.y, 2 * radii.x,
                   2 * radii.y};
    *shape = (dip_shape){.kind = DIP_SHAPE_ELLIPSE, .box = box};
    dip_builder_arc(reader->builder, box_from_public(box), 0, 360);
    dip_builder_close(reader->builder);
}

static void add_points(SvgReader *reader, const SvgElement *element)
{
    const char *text = dip_svg_attribute(element, "points");
    for (double n[2]; text && dip_svg_take_numbers(&text, n, 2) == 2 && make_room(reader);)
        dip_builder_line(reader->builder, (dip_point){n[0], n[1]});
    if (element->tag == TAG_POLYGON && reader->builder->verbs.count > 1)
        dip_builder_close(reader->builder);
}

/* A path is drawn up to its first fault. */
static void add_path(SvgReader *reader, const SvgElement *element)
{
    dip_renderer *renderer = reader->reading->renderer;
    const char *data = dip_svg_attribute(element, "d");
    if (data && !dip_builder_parse_svg(renderer, "the path", reader->builder, data) &&
        dip_failure(renderer) != DIP_ERROR_FORMAT)
        dip_reading_check(reader->reading, element->xml, false);
}

Converted dip_svg_convert_shape(SvgReader *reader, const Scope *scope, SvgElement *element)
{
    dip_shape shape = {.kind = DIP_SHAPE_PATH};
    dip_builder_clear(reader->builder);
    if (!make_room(reader))
        return NOTHING;
    if (element->tag == TAG_RECT) {
        add_rect(reader, scope, element, &shape);
    } else if (element->tag <= TAG_ELLIPSE) {
        add_ellipse(reader, scope, element, &shape);
    } else if (element->tag == TAG_LINE) {
        dip_builder_move(reader->builder,
                         (dip_point){dip_svg_length(scope, element, "x1", ALONG_X, 0),
                                     dip_svg_length(scope, element, "y1", ALONG_Y, 0)});
        dip_builder_line(reader->builder,
                         (dip_point){dip_svg_length(scope, element, "x2", ALONG_X, 0),
                                     dip_svg_length(scope, element, "y2", ALONG_Y, 0)});
    } else if (element->tag == TAG_PATH) {
        add_path(reader, element);
    } else {
        add_points(reader, element);
    }
    return dip_svg_paint_path(reader, scope, element, shape, NULL);
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than MOST_BOUND_HALVINGS. */
static Box bound_curve(Box box, const Curve *curve, int32_t halvings)
{
    box = box_union(box, box_of_point(curve->points[curve->last]));
    if (halvings == 0 || box_holds(box_pad(box), curve_box(curve)))
        return box;
    Curve halves[2];
    dip_curve_split(curve, halves);
    return bound_curve(bound_curve(box, &halves[0], halvings - 1), &halves[1], halvings - 1);
}

/* The ends come first, so that few curves have to be halved. */
/* Returns the least box that holds a path. */
static Box tight_bounds(const Path *path)
{
    Box box = NO_BOX;
    for (int pass = 0; pass < 2; pass++) {
        const dip_point *points = path->points;
        dip_point current = {0, 0};
        for (size_t i = 0; i < path->verb_count; points += verb_points(path->verbs[i++])) {
            Verb verb = path->verbs[i];
            if (verb == VERB_CLOSE)
                continue;
            if (pass == 1 && verb > VERB_LINE) {
                Curve curve = curve_of(verb, current, points);
                box = bound_curve(box, &curve, MOST_BOUND_HALVINGS);
            }
            current = points[verb == VERB_CUBIC ? 2 : verb == VERB_CONIC];
            box = box_union(box, box_of_point(current));
        }
    }
    return box;
}

/* Returns a little less than the length of a path, as its chords measure it. */
static double path_length(const Path *path)
{
    double length = 0;
    const dip_point *points = path->points;
    dip_point start = {0, 0};
    dip_point current = start;
    for (size_t i = 0; i < path->verb_count; points += verb_points(path->verbs[i++])) {
        Verb verb = path->verbs[i];
        Curve pieces[32] = {{{current, verb == VERB_CLOSE ? start : points[0]}, 1, 1}};
        size_t count = 1;
        if (verb == VERB_CONIC || verb == VERB_CUBIC) {
            pieces[0] = curve_of(verb, current, points);
            for (; count < COUNT_OF(pieces); count *= 2) {
                for (size_t j = count; j-- > 0;)
                    dip_curve_split(&(Curve[]){pieces[j]}[0], &pieces[2 * j]);
            }
        }
        for (size_t j = 0; j < count && verb != VERB_MOVE; j++)
            length +=
                point_length(point_subtract(pieces[j].points[pieces[j].last], pieces[j].points[0]));
        current = pieces[count - 1].points[pieces[count - 1].last];
        start = verb == VERB_MOVE ? current : start;
    }
    return length;
}

/* A list with a bad or a negative length gives a solid stroke. */
static size_t read_dashes(const Scope *scope, double diagonal, double scale,
                          float dashes[DIP_MAX_DASH_LENGTHS])
{
    size_t count = 0;
    for (const char *text = scope->style->dashes;
         text && !dip_svg_at_end(&text) && count < DIP_MAX_DASH_LENGTHS; dip_svg_take(&text, ",")) {
        Length length;
        if (!dip_svg_take_length(&text, &length) || length.value < 0)
            return 0;
        dashes[count++] = (float)min_real(resolve_length(length, scope->style, diagonal) * scale,
                                          LARGEST_SVG_NUMBER / 2);
    }
    return count;
}

static dip_stroke read_stroke(SvgReader *reader, const Scope *scope, const SvgElement *element,
                              float dashes[DIP_MAX_DASH_LENGTHS])
{
    const SvgStyle *style = scope->style;
    if (scope->is_in_clip || (style->stroke.kind == SVG_PAINT_NONE && !style->stroke.url.start))
        return (dip_stroke){0};
    double diagonal = sqrt(point_dot(scope->viewport, scope->viewport) / 2);
    double area = fabs(matrix_determinant(transform_matrix(scope->to_root)));
    double scale = style->vector_effect && area > 1e-24 ? 1 / sqrt(area) : 1;
    double dash_scale = scale;
    double claimed =
        style->dashes ? dip_svg_length(scope, element, "pathLength", ALONG_DIAGONAL, 0) : 0;
    if (claimed > 1e-12) {
        Path path = builder_path(reader->builder);
        dip_svg_spend(reader, element, WORK_OF_MEASURING_A_VERB * path.verb_count);
        dash_scale = path_length(&path) / claimed;
    }
    return (dip_stroke){
        .width = (float)clamp_real(resolve_length(style->stroke_width, style, diagonal) * scale, 0,
                                   DIP_MAX_FACTOR),
        .cap = (dip_line_cap)style->cap,
        .join = (dip_line_join)style->join,
        .miter_limit = (float)min_real(style->miter_limit, LARGEST_MITER_LIMIT),
        .dash_offset = (float)clamp_real(
            resolve_length(style->dash_offset, style, diagonal) * dash_scale, -FLT_MAX, FLT_MAX),
        .dashes = dashes,
        .dash_count = read_dashes(scope, diagonal, dash_scale, dashes)};
}

/* Gives the order of the fill, the stroke and the markers. Those that are not named come last. */
static void read_paint_order(const char *text, int order[3])
{
    size_t count = 0;
    uint32_t named = 0;
    while (text && !dip_svg_at_end(&text)) {
        int part = dip_svg_take_choice(&text, "fill stroke markers");
        if (part < 0 || named >> part & 1) {
            count = named = 0;
            break;
        }
        order[count++] = part;
        named |= 1U << part;
    }
    for (int part = 0; part < 3; part++) {
        if (!(named >> part & 1))
            order[count++] = part;
    }
}

Converted dip_svg_paint_path(SvgReader *reader, const Scope *scope, const SvgElement *element,
                             dip_shape shape, const Box *box)
{
    const SvgStyle *style = scope->style;
    Path path = builder_path(reader->builder);
    if (path.verb_count < 2 ||
        !dip_svg_spend(reader, element, scope->is_copy ? WORK_OF_A_VERB * path.verb_count : 0))
        return NOTHING;
    float dashes[DIP_MAX_DASH_LENGTHS];
    dip_stroke stroke = read_stroke(reader, scope, element, dashes);
    Converted converted = {NULL, tight_bounds(&path), NO_BOX};
    converted.stroked_box = box_grow(converted.box, stroke.width / 2);
    if (style->visibility || !box_holds(box_grow((Box){0}, DIP_MAX_COORDINATE), converted.box))
        return converted;
    shape.path = reader->path;
    shape.stroke = &stroke;
    shape.fill_rule = (dip_fill_rule)(scope->is_in_clip ? style->clip_rule : style->fill_rule);
    const Shape *kept = dip_svg_keep_shape(reader, element, &shape);
    if (!kept)
        return converted;

    /* Paints and markers use the reader's path in their turn, but the shape has a copy. */
    const Figure *parts[3] = {0};
    box = box ? box : &converted.box;
    parts[0] = element->tag == TAG_LINE
                   ? NULL
                   : dip_svg_paint(reader, scope, element, kept, PART_AREA, false, *box);
    parts[1] =
        kept->stroke ? dip_svg_paint(reader, scope, element, kept, PART_STROKE, true, *box) : NULL;
    if (!scope->is_in_clip && element->tag >= TAG_LINE && element->tag <= TAG_PATH) {
        OutlineStore store;
        path = dip_shape_outline(kept, 0, &store);
        parts[2] =
            dip_figure_transform(reader, dip_svg_convert_markers(reader, scope, element, &path),
                                 translation(kept->drawable.origin.x, kept->drawable.origin.y));
    }
    int order[3];
    read_paint_order(style->paint_order, order);
    size_t mark = dip_figures_start(reader);
    for (size_t i = 0; i < COUNT_OF(order); i++)
        dip_figures_add(reader, parts[order[i]]);
    converted.figure = dip_figures_end(reader, mark);
    return converted;
}
