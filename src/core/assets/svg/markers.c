/* Puts markers on the vertices of a path. */
#include "core/assets/svg/reader.h"

#include <string.h>

/* A marker that has been converted for one shape. */
typedef struct Marker {
    const Figure *figure; /* It lies about the vertex, before it is turned. */
    bool follows_path, reverses_at_start;
    dip_point direction; /* If it does not follow the path. */
} Marker;

/* The directions in which a path arrives at a vertex and leaves it. Either is zero if it does not.
 */
typedef struct Vertex {
    dip_point point, in, out;
} Vertex;

static Marker convert_marker(SvgReader *reader, const Scope *outer, SvgElement *element)
{
    Scope scope = *outer;
    scope.style = dip_svg_own_style(reader, element);
    dip_box size = {0, 0, dip_svg_length(&scope, element, "markerWidth", ALONG_X, 3),
                    dip_svg_length(&scope, element, "markerHeight", ALONG_Y, 3)};
    dip_box view = size;
    dip_svg_view_box(dip_svg_attribute(element, "viewBox"), &view);
    if (!(size.width > 0 && size.height > 0 && view.width > 0 && view.height > 0) ||
        !dip_svg_enter(reader, element))
        return (Marker){0};
    dip_transform fit = dip_svg_fit_view(
        view, dip_svg_aspect_ratio(dip_svg_attribute(element, "preserveAspectRatio")), size);
    dip_point anchor =
        transform_apply(fit, (dip_point){dip_svg_length(&scope, element, "refX", ALONG_X, 0),
                                         dip_svg_length(&scope, element, "refY", ALONG_Y, 0)});
    scope.context = outer->style;
    const Figure *figure =
        dip_figure_transform(reader, dip_svg_convert_content(reader, scope, element).figure, fit);
    dip_svg_leave(reader, element);
    if (scope.style->overflow >= OVERFLOW_HIDDEN)
        figure = dip_figure_crop(reader, figure, box_from_public(size));

    const char *units = dip_svg_attribute(element, "markerUnits");
    double scale =
        units && dip_svg_take(&units, "userSpaceOnUse")
            ? 1
            : max_real(resolve_length(outer->style->stroke_width, outer->style,
                                      sqrt(point_dot(scope.viewport, scope.viewport) / 2)),
                       0);
    const char *orient = dip_svg_attribute(element, "orient");
    int following = orient ? dip_svg_take_choice(&orient, "auto auto-start-reverse") : -1;
    double degrees = 0;
    if (orient)
        dip_svg_take_angle(&orient, &degrees);
    return (Marker){dip_figure_transform(
                        reader, figure,
                        (dip_transform){scale, 0, -anchor.x * scale, 0, scale, -anchor.y * scale}),
                    following >= 0, following == 1, dip_direction(degrees)};
}

static bool is_zero(dip_point point)
{
    return point.x == 0 && point.y == 0;
}

static dip_point unit(dip_point point)
{
    double length = point_length(point);
    return length > 0 ? point_scale(point, 1 / length) : (dip_point){0, 0};
}

/* A path that turns right back is taken to have turned clockwise. */
static dip_point bisect(Vertex vertex)
{
    dip_point in = unit(vertex.in);
    dip_point sum = point_add(in, unit(vertex.out));
    if (point_dot(sum, sum) > 1e-18)
        return unit(sum);
    return is_zero(in) ? (dip_point){1, 0} : (dip_point){-in.y, in.x};
}

/* The vertex before, and the start of the contour, are finished as each segment comes. */
static void add_segment(Vertex *vertices, size_t *count, const Curve *curve, bool continues_arc)
{
    dip_point end = curve->points[curve->last];
    dip_point out = {0, 0};
    dip_point in = out;
    for (int32_t i = 1; i <= curve->last; i++) {
        out = is_zero(out) ? point_subtract(curve->points[i], curve->points[0]) : out;
        in = is_zero(in) ? point_subtract(end, curve->points[curve->last - i]) : in;
    }
    Vertex *before = &vertices[*count - 1];
    if (continues_arc) {
        *before = (Vertex){end, in, {0, 0}};
        return;
    }
    before->out = out;
    vertices[(*count)++] = (Vertex){end, is_zero(in) ? before->in : in, {0, 0}};
}

/* `vertices` has room for one for each verb. Returns how many there are. */
static size_t list_vertices(const Path *path, Vertex *vertices)
{
    size_t count = 0;
    size_t start = 0;
    bool continues_arc = false;
    const dip_point *points = path->points;
    for (size_t i = 0; i < path->verb_count; points += verb_points(path->verbs[i++])) {
        Verb verb = path->verbs[i];
        if (verb == VERB_MOVE) {
            start = count;
            vertices[count++] = (Vertex){.point = points[0]};
            continue;
        }
        dip_point from = vertices[count - 1].point;
        Curve curve =
            verb == VERB_LINE || verb == VERB_CLOSE
                ? (Curve){{from, verb == VERB_LINE ? points[0] : vertices[start].point}, 1, 1}
                : curve_of(verb, from, points);
        add_segment(vertices, &count, &curve, continues_arc);
        continues_arc = verb == VERB_CONIC && points[2].y != 0;
        if (verb == VERB_CLOSE) {
            vertices[count - 1].out = vertices[start].out;
            vertices[start].in = vertices[count - 1].in;
        }
    }
    return count;
}

const Figure *dip_svg_convert_markers(SvgReader *reader, const Scope *scope,
                                      const SvgElement *element, const Path *path)
{
    Marker markers[MARKER_PLACES] = {0};
    bool has_any = false;
    for (size_t i = 0; i < MARKER_PLACES; i++) {
        SvgElement *found = dip_svg_find_url(reader, element, scope->style->markers[i], TAG_MARKER);
        markers[i] = found ? convert_marker(reader, scope, found) : (Marker){0};
        has_any |= markers[i].figure != NULL;
    }
    Vertex *vertices = has_any && dip_svg_spend(reader, element, 8 * path->verb_count)
                           ? scratch_allocate(reader, path->verb_count, sizeof *vertices)
                           : NULL;
    size_t count = vertices ? list_vertices(path, vertices) : 0;
    size_t mark = dip_figures_start(reader);
    for (size_t i = 0; i < count && !reader->reading->failed; i++) {
        const Marker *marker = &markers[i == 0          ? MARKER_START
                                        : i + 1 < count ? MARKER_MID
                                                        : MARKER_END];
        dip_point to = marker->follows_path ? bisect(vertices[i]) : marker->direction;
        to = point_scale(to, i == 0 && marker->reverses_at_start ? -1 : 1);
        dip_figures_add(reader,
                        dip_figure_transform(reader, marker->figure,
                                             (dip_transform){to.x, -to.y, vertices[i].point.x, to.y,
                                                             to.x, vertices[i].point.y}));
    }
    return dip_figures_end(reader, mark);
}
