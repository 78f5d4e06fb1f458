/* Cuts a panel into slices and repeats, and writes those that are wanted. */
#include "core/components/panel/panel.h"

#include "core/record/smooth_edges.h"
#include "core/vector/path.h"

/* Repeats shorter than this are not drawn one by one. A single span shows their mean colour. */
#define SHORTEST_REPEAT_PIXELS 2
/* An averaged span is stretched from this much of a texel, at the middle of the pattern. */
#define AVERAGED_TEXELS (1.0 / 256)

/* One axis of a slice or a repeat. */
typedef struct SliceSpan {
    int32_t first, end; /* The span's range of texels. */
    double start, stop; /* Where those texels lie, in units. */
    double from, to;    /* The part of that range which is shown. */
    /* How many texels a pixel averages, if the span shows their mean; otherwise zero. */
    double footprint;
    uint16_t trim_before, trim_after; /* How many of the averaged texels are trimmed away. */
} SliceSpan;

/* The spans along one axis: the first border, the wanted repeats or one stretched middle, and the
 * last border. */
typedef struct Layout {
    const PanelAxis *axis;
    double inner_start, inner_stop;
    double period; /* The length of a repeat, or zero if the middle stretches. */
    double phase, first_repeat;
    int32_t span_count;
    double footprint; /* The footprint of the span that stands for too-short repeats. */
} Layout;

/* `pixels` is how thick a band of one unit is on the surface. Only repeats from `low` to `high`
 * are wanted. */
static Layout lay_out(const Panel *panel, const PanelAxis *axis, double pixels, double low,
                      double high)
{
    double before = (axis->cuts[1] - axis->cuts[0]) * panel->texel_size;
    double after = (axis->cuts[3] - axis->cuts[2]) * panel->texel_size;
    Layout layout = {axis, before, axis->length - after, .span_count = 3};
    if (before + after > axis->length) {
        layout.inner_start = axis->length * before / (before + after);
        layout.inner_stop = layout.inner_start;
    }
    int32_t texels = axis->cuts[2] - axis->cuts[1];
    double period = texels * panel->texel_size;
    if (!panel->tiled)
        return layout;
    if (!(period * pixels >= SHORTEST_REPEAT_PIXELS)) {
        /* A target's box must fit the pattern, and a texture's last level may reach past it. */
        if (texels > 1)
            layout.footprint = is_target(&panel->texture->state) ? texels : 2 * texels;
        return layout;
    }
    layout.period = period;
    layout.phase = layout.inner_start + fmod(axis->scroll, period);
    layout.first_repeat = floor((max_real(low, layout.inner_start) - layout.phase) / period);
    double end = ceil((min_real(high, layout.inner_stop) - layout.phase) / period);
    layout.span_count = 2 + (int32_t)clamp_real(end - layout.first_repeat, 0, DIP_MAX_SIZE);
    return layout;
}

/* Makes every pixel of a span sample the middle of the pattern, and average all of it from there.
 * What is trimmed away counts towards the mean. */
static void average_span(const Layout *layout, SliceSpan *span)
{
    int32_t first = layout->axis->cuts[1];
    int32_t end = layout->axis->cuts[2];
    double reach = (span->to - span->from) * (end - first) / (2 * AVERAGED_TEXELS);
    span->start -= reach;
    span->stop += reach;
    span->footprint = layout->footprint;
    span->trim_before = (uint16_t)(span->first - first);
    span->trim_after = (uint16_t)(end - span->end);
    span->first = first;
    span->end = end;
}

static bool is_averaged(SliceSpan x, SliceSpan y)
{
    return x.footprint > 0 || y.footprint > 0;
}

static Trim trim_of(SliceSpan x, SliceSpan y)
{
    return (Trim){x.trim_before, y.trim_before, x.trim_after, y.trim_after};
}

/* Finds a span of the layout. Returns false if none of it is shown. */
static bool find_span(const Layout *layout, int32_t index, SliceSpan *span)
{
    const PanelAxis *axis = layout->axis;
    const double edges[] = {0, layout->inner_start, layout->inner_stop, axis->length};
    int slice = index == layout->span_count - 1 ? 2 : index > 0;
    int32_t first = axis->cuts[slice];
    int32_t end = axis->cuts[slice + 1];
    *span = (SliceSpan){.first = max_int(first, axis->kept[0]),
                        .end = min_int(end, axis->kept[1]),
                        .start = edges[slice],
                        .stop = edges[slice + 1],
                        .from = edges[slice],
                        .to = edges[slice + 1]};
    if (span->first >= span->end)
        return false;
    if (slice == 1 && layout->footprint > 0) {
        average_span(layout, span);
        return span->from < span->to;
    }
    if (slice == 1 && layout->period > 0) {
        span->start = layout->phase + (layout->first_repeat + (index - 1)) * layout->period;
        span->stop = layout->phase + (layout->first_repeat + index) * layout->period;
    }
    double texel = (span->stop - span->start) / (end - first);
    span->start += (span->first - first) * texel;
    span->stop -= (end - span->end) * texel;
    span->from = max_real(span->from, span->start);
    span->to = min_real(span->to, span->stop);
    return span->from < span->to;
}

static dip_point pixel_corner(const SurfaceTransform *surface, double x, double y)
{
    dip_point offset = matrix_apply(surface->matrix, (dip_point){x, y});
    return snap_point((dip_point){surface->position.x + offset.x, surface->position.y + offset.y});
}

static void write_upright(const DrawContext *context, const SurfaceTransform *surface, SliceSpan x,
                          SliceSpan y)
{
    dip_point corner = pixel_corner(surface, x.start, y.start);
    dip_point across = pixel_corner(surface, x.stop, y.start);
    dip_point down = pixel_corner(surface, x.start, y.stop);
    Stamp stamp = {.matrix = {(across.x - corner.x) / (x.end - x.first),
                              (down.x - corner.x) / (y.end - y.first),
                              (across.y - corner.y) / (x.end - x.first),
                              (down.y - corner.y) / (y.end - y.first)},
                   .corner = corner,
                   .frame = {x.first, y.first, x.end, y.end},
                   .trim = trim_of(x, y),
                   .tint = surface->tint};
    dip_point from = pixel_corner(surface, x.from, y.from);
    dip_point to = pixel_corner(surface, x.to, y.to);
    Box shown = box_from_public((dip_box){from.x, from.y, to.x - from.x, to.y - from.y});
    Rect clip = box_pixels(shown, surface->clip);
    if (!is_averaged(x, y)) {
        writer_add_stamp(context->writer, context->layer_view, clip, &stamp);
        return;
    }
    Mapper mapper = writer_mapper(context->writer, context->layer_view, clip);
    size_t first = context->writer->record->quads.count;
    dip_writer_add_shrunk_stamp(
        context->writer, &mapper, &stamp,
        footprint_max(matrix_footprint(stamp.matrix), (MipFootprint){x.footprint, y.footprint}));
    writer_note_stamp(context->writer, first, &stamp);
}

/* The smooth edge of a turned panel. One mask covers all of the slices, and the outer ones are
 * stretched over its fringe. */
typedef struct PanelEdge {
    Mask mask;
    dip_point reach; /* The width of the fringe along each axis, in units. */
} PanelEdge;

/* Moves a coordinate outward if it is at an end of its axis, give or take rounding. */
static double reach_out(const PanelAxis *axis, double at, double reach)
{
    if (at <= axis->length * 1e-9)
        return -reach;
    return at >= axis->length * (1 - 1e-9) ? axis->length + reach : at;
}

static float span_fraction(SliceSpan span, double at)
{
    return (float)clamp_real((at - span.start) / (span.stop - span.start), -DIP_MAX_UV, DIP_MAX_UV);
}

/* Writes a rotated slice as triangles, since rotated stamps could overlap or leave a seam. `edge`
 * is NULL for hard edges. */
static void write_turned(const DrawContext *context, const Panel *panel, dip_point origin,
                         const PanelEdge *edge, SliceSpan x, SliceSpan y)
{
    static const int corners[] = {0, 1, 2, 2, 1, 3};
    dip_vertex vertices[COUNT_OF(corners)];
    dip_point points[COUNT_OF(corners)];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        dip_point at = {corners[i] & 1 ? x.to : x.from, corners[i] & 2 ? y.to : y.from};
        if (edge)
            at = (dip_point){reach_out(&panel->axes[0], at.x, edge->reach.x),
                             reach_out(&panel->axes[1], at.y, edge->reach.y)};
        points[i] = (dip_point){origin.x + at.x, origin.y + at.y};
        vertices[i] = (dip_vertex){.uv = {span_fraction(x, at.x), span_fraction(y, at.y)},
                                   .color = color_or_white(NULL)};
    }
    dip_write_triangles(context, &(TriangleList){.vertices = vertices,
                                                 .vertex_count = COUNT_OF(corners),
                                                 .points = points,
                                                 .texture = panel->texture,
                                                 .frame = {x.first, y.first, x.end, y.end},
                                                 .least_footprint = {x.footprint, y.footprint},
                                                 .trim = trim_of(x, y),
                                                 .mask = edge ? &edge->mask : NULL});
}

static void write_panel(const DrawContext *context, const Drawable *drawable,
                        SurfaceTransform surface)
{
    const Panel *panel = (const Panel *)drawable;
    Matrix m = surface.matrix;
    double area = fabs(matrix_determinant(m));
    if (!(area > 1e-100))
        return;
    Box wanted = box_translate(box_of_rect(rect_grow(surface.clip, ANTIALIASING_MARGIN)),
                               -surface.position.x, -surface.position.y);
    wanted = matrix_apply_box(matrix_invert(m), wanted);
    dip_point pixels = {area / point_length((dip_point){m.xy, m.yy}),
                        area / point_length((dip_point){m.xx, m.yx})};
    Layout across = lay_out(panel, &panel->axes[0], pixels.x, wanted.left, wanted.right);
    Layout down = lay_out(panel, &panel->axes[1], pixels.y, wanted.top, wanted.bottom);

    DrawContext slice = *context;
    bool is_upright = matrix_is_upright(m);
    bool is_smooth = !is_upright && context_smooths_triangles(context);
    PanelEdge edge = {.reach = {FRINGE_WIDTH / pixels.x, FRINGE_WIDTH / pixels.y}};
    Rect bounds = slice.clip;
    if (is_smooth &&
        !dip_trace_box_mask(slice.writer, drawable->box, m, surface.position,
                            slice.layer_view->viewport, surface.clip, &edge.mask, &bounds))
        return;
    slice.clip = rect_intersect(slice.clip, bounds);
    slice.batch_state.texture = panel->texture;
    for (int32_t row = 0; row < down.span_count; row++) {
        SliceSpan x;
        SliceSpan y;
        if (!find_span(&down, row, &y))
            continue;
        bool is_open = false;
        for (int32_t column = 0; column < across.span_count; column++) {
            if (!find_span(&across, column, &x))
                continue;
            is_open = is_open && slice.batch_state.smooth == is_averaged(x, y);
            slice.batch_state.smooth = is_averaged(x, y);
            if (!is_upright) {
                write_turned(&slice, panel, surface.origin, is_smooth ? &edge : NULL, x, y);
                continue;
            }
            if (!is_open &&
                !dip_writer_open(slice.writer, &slice.batch_state, (size_t)across.span_count))
                return;
            is_open = true;
            write_upright(&slice, &surface, x, y);
        }
    }
}

static void retain(const Drawable *drawable)
{
    ((const Panel *)drawable)->texture->users++;
}

static void release(dip_renderer *renderer, const Drawable *drawable)
{
    dip_texture_release(renderer, ((const Panel *)drawable)->texture);
}

const DrawableKind *dip_panel_drawable_kind(void)
{
    static const DrawableKind kind = {
        .write = write_panel, .retain = retain, .release = release, .has_hard_edges = true};
    return &kind;
}
