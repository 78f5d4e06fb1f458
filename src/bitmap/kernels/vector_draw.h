/* The vector kernel that draws a quad. Include it after an instruction set's vector operations.
 *
 * A mapped quad is drawn a list of vectors at a time, in three flat loops: work out where each one
 * samples, fetch and filter, then blend. Short loops with no row ends in them keep the processor
 * busier than one long chain from coordinate to pixel. */
#ifndef DIP_BITMAP_KERNELS_VECTOR_DRAW_H
#define DIP_BITMAP_KERNELS_VECTOR_DRAW_H

#include "bitmap/kernels/shading_kernel.h"
#include "bitmap/kernels/span.h"
#include "bitmap/kernels/vector_ramp.h"
#include "bitmap/kernels/vector_upright.h"
#include "bitmap/kernels/vector_warp.h"

enum {
    /* A whole list must fit one span. */
    LIST_LENGTH = LONGEST_SPAN / LANES < 64 ? LONGEST_SPAN / LANES : 64
};

/* A list of vectors to draw. `u` and `v` hold their coordinates, and after sampling `u` holds their
 * colours. After shading, `v` says which are discarded. */
typedef struct VectorList {
    Vector u[LIST_LENGTH], v[LIST_LENGTH];
    Vector tints[LIST_LENGTH]; /* Used only for a triangle whose colours vary. */
    Pixel *targets[LIST_LENGTH];
    int32_t lanes[LIST_LENGTH]; /* How many lanes of each to draw; may exceed LANES. */
    int32_t count;
} VectorList;

/* The arguments of one call of the kernel. */
typedef struct QuadDrawing {
    const Patch *patch;
    const Quad *quad;
    const Brush *brush;
    Sampling sampling;
} QuadDrawing;

static ALWAYS_INLINE Vector texel_offsets(const Sampling *sampling, Vector columns, Vector rows)
{
    return numbers_add(columns, numbers_multiply_small(rows, vector_splat(sampling->stride)));
}

/* Gives the window that a vector reads, and makes its columns relative to that. */
static ALWAYS_INLINE const Pixel *find_window(const Sampling *sampling, Vector *columns,
                                              Vector rows)
{
    int32_t start = enter_window(sampling, 1, columns);
    return sampling->frame + (ptrdiff_t)vector_first(rows) * sampling->stride + start;
}

static void sample_nearest(const Sampling *given, VectorList *list)
{
    const Sampling sampling = *given;
    for (int32_t i = 0, count = list->count; i < count; i++) {
        Vector columns = apply_rule(sampling.u, list->u[i]);
        Vector rows = apply_rule(sampling.v, list->v[i]);
        if (sampling.windowed) {
            const Pixel *window = find_window(&sampling, &columns, rows);
            list->u[i] = texels_from_window(window, columns);
        } else {
            list->u[i] = texels_gather(sampling.frame, texel_offsets(&sampling, columns, rows));
        }
    }
}

static ALWAYS_INLINE Vector filter(WideVector above, WideVector below, Vector u_taps, Vector v_taps)
{
    WideVector weights = column_weights(u_taps);
    return rows_mix(pairs_mix(above, weights), pairs_mix(below, weights), row_weights(v_taps));
}

/* Samples at the list's coordinates, and puts the colours in `colors`, which may be its `u`. */
static void sample_linear_windows(const Sampling *given, const VectorList *list, Vector *colors)
{
    const Sampling sampling = *given;
    for (int32_t i = 0, count = list->count; i < count; i++) {
        Vector u_taps = apply_rule(sampling.u, list->u[i]);
        Vector v_taps = apply_rule(sampling.v, list->v[i]);
        Vector columns = taps_texels(u_taps);
        const Pixel *window = find_window(&sampling, &columns, taps_texels(v_taps));
        colors[i] = filter(pairs_from_window(window, columns),
                           pairs_from_window(window + sampling.stride, columns), u_taps, v_taps);
    }
}

/* Does the same as sample_linear_windows() for texels that have to be gathered. */
static void sample_linear_anywhere(const Sampling *given, const VectorList *list, Vector *colors)
{
    const Sampling sampling = *given;
    int32_t count = list->count;
    Vector v_taps[LIST_LENGTH];
    uint32_t offsets[LIST_LENGTH][LANES];
    for (int32_t i = 0; i < count; i++) {
        Vector u_taps = apply_rule(sampling.u, list->u[i]);
        v_taps[i] = apply_rule(sampling.v, list->v[i]);
        colors[i] = u_taps;
        vector_store(offsets[i],
                     texel_offsets(&sampling, taps_texels(u_taps), taps_texels(v_taps[i])));
    }
    const Pixel *below = sampling.frame + sampling.stride;
    for (int32_t i = 0; i < count; i++)
        colors[i] = filter(pairs_gather(sampling.frame, offsets[i]),
                           pairs_gather(below, offsets[i]), colors[i], v_taps[i]);
}

static void sample_linear(const Sampling *sampling, const VectorList *list, Vector *colors)
{
    if (sampling->windowed)
        sample_linear_windows(sampling, list, colors);
    else
        sample_linear_anywhere(sampling, list, colors);
}

/* Whether all of a vector's offsets lie within a window that starts at the first. A shader that
 * reads near its own position mostly gives such offsets. */
static ALWAYS_INLINE bool lie_in_window(Ints offsets)
{
    return !ints_any(((offsets - offsets[0]) & -LANES) != 0);
}

static ALWAYS_INLINE Ints read_texels(const Pixmap *pixmap, Ints columns, Ints rows)
{
    Ints offsets =
        columns + (Ints)numbers_multiply_small((Vector)rows, vector_splat(pixmap->stride));
    /* Four texels are gathered in less time than the test takes. */
    if (LANES > 4 && lie_in_window(offsets))
        return (Ints)texels_from_window(pixmap->pixels + offsets[0],
                                        (Vector)(offsets - offsets[0]));
    return (Ints)texels_gather(pixmap->pixels, (Vector)offsets);
}

static ALWAYS_INLINE Ints read_taps(const Pixmap *pixmap, Ints x_taps, Ints y_taps)
{
    Ints offsets =
        (x_taps >> WEIGHT_BITS) +
        (Ints)numbers_multiply_small((Vector)(y_taps >> WEIGHT_BITS), vector_splat(pixmap->stride));
    const Pixel *above = pixmap->pixels;
    if (lie_in_window(offsets)) {
        Vector columns = (Vector)(offsets - offsets[0]);
        above += offsets[0];
        return (Ints)filter(pairs_from_window(above, columns),
                            pairs_from_window(above + pixmap->stride, columns), (Vector)x_taps,
                            (Vector)y_taps);
    }
    uint32_t places[LANES];
    ints_store(places, offsets);
    return (Ints)filter(pairs_gather(above, places), pairs_gather(above + pixmap->stride, places),
                        (Vector)x_taps, (Vector)y_taps);
}

static void add_shares(WideVector *sums, bool is_first, const Vector *colors, uint32_t share,
                       int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        sums[i] = shares_add(is_first ? shares_start() : sums[i], colors[i], share);
}

static void end_shares(Vector *colors, const WideVector *sums, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        colors[i] = shares_end(sums[i]);
}

static void sample_levels(const Quad *quad, const Sampler *sampler, VectorList *list)
{
    LevelSamplings levels;
    choose_level_samplings(&levels, quad, sampler);
    Vector colors[LIST_LENGTH];
    WideVector sums[LIST_LENGTH];
    for (int i = 0; i < levels.count; i++) {
        sample_linear(&levels.items[i], list, colors);
        add_shares(sums, i == 0, colors, levels.shares[i], list->count);
    }
    end_shares(list->u, sums, list->count);
}

static void sample_box(const Quad *quad, const Sampler *sampler, VectorList *list)
{
    ShortPoint box = sampler->minification->box;
    int32_t across = box_reach(box.x);
    int32_t down = box_reach(box.y);
    Vector colors[LIST_LENGTH];
    WideVector row[LIST_LENGTH];
    WideVector sums[LIST_LENGTH];
    for (int32_t y = -down; y <= down; y++) {
        for (int32_t x = -across; x <= across; x++) {
            MipSource source = base_source(quad, sampler->minification);
            source.u_offset += x * FINE_ONE;
            source.v_offset += y * FINE_ONE;
            Sampling sampling = source_sampling(quad, sampler, sampler->texture, source);
            sample_linear(&sampling, list, colors);
            add_shares(row, x == -across, colors, box_share(box.x, x), list->count);
        }
        end_shares(colors, row, list->count);
        add_shares(sums, y == -down, colors, box_share(box.y, y), list->count);
    }
    end_shares(list->u, sums, list->count);
}

static void sample_minified(const Quad *quad, const Sampler *sampler, VectorList *list)
{
    const AxisRule fine_u = fine_rule(quad->u_shift, quad->frame_width);
    const AxisRule fine_v = fine_rule(quad->v_shift, quad->frame_height);
    for (int32_t i = 0, count = list->count; i < count; i++) {
        list->u[i] = apply_rule(fine_u, list->u[i]);
        list->v[i] = apply_rule(fine_v, list->v[i]);
    }
    if (sampler->minification->method == MINIFY_BOX)
        sample_box(quad, sampler, list);
    else
        sample_levels(quad, sampler, list);
}

static ALWAYS_INLINE void blend_list_with(const VectorList *list, dip_blend blend)
{
    for (int32_t i = 0, count = list->count; i < count; i++) {
        Vector old = vector_load(list->targets[i]);
        vector_store_first(list->targets[i], blend_vector(list->u[i], old, blend), old,
                           list->lanes[i]);
    }
}

/* The vectors of one row lie side by side in the list, and so make one run. */
static void shade_list(const QuadDrawing *drawing, VectorList *list)
{
    const Patch *patch = drawing->patch;
    PixelRun runs[LIST_LENGTH];
    int32_t count = 0;
    for (int32_t first = 0, vectors = 0; first < list->count; first += vectors) {
        vectors = min_int((list->lanes[first] + LANES - 1) / LANES, list->count - first);
        int32_t offset = (int32_t)(list->targets[first] - patch->pixels);
        int32_t stride = (int32_t)patch->stride;
        runs[count++] =
            (PixelRun){patch->rect.left + offset % stride, patch->rect.top + offset / stride,
                       min_int(list->lanes[first], vectors * LANES)};
    }
    shade_runs(drawing->quad, drawing->brush, runs, count, (Pixel *)list->u, (int32_t *)list->v);
}

/* Gives discarded pixels the colour that leaves the target as it is, where that is not transparent.
 */
static void spare_discarded(VectorList *list, dip_blend blend)
{
    for (int32_t i = 0; i < list->count; i++) {
        Ints neutral = blend == DIP_BLEND_REPLACE ? ints_load(list->targets[i]) : ints_splat(-1);
        list->u[i] = (Vector)ints_select((Ints)list->v[i], neutral, (Ints)list->u[i]);
    }
}

static void recolor_list(VectorList *list, ColorMatrix color_matrix)
{
    for (int32_t i = 0, count = list->count; i < count; i++)
        list->u[i] = recolor_vector(&color_matrix, list->u[i]);
}

static void color_list(const QuadDrawing *drawing, VectorList *list)
{
    int32_t count = list->count;
    if (drawing->quad->shaded) {
        for (int32_t i = 0; i < count; i++)
            list->u[i] = pixels_multiply(list->u[i], list->tints[i]);
    } else if (drawing->quad->tint != PIXEL_WHITE) {
        Vector tint = vector_splat((int32_t)drawing->quad->tint);
        for (int32_t i = 0; i < count; i++)
            list->u[i] = pixels_multiply(list->u[i], tint);
    }
    const Brush *brush = drawing->brush;
    if (brush->color_matrix)
        recolor_list(list, *brush->color_matrix);
    if (brush->inputs && brush->inputs->flash)
        recolor_list(list, flash_matrix(brush->inputs->flash));
    if (shading_discards(brush->shading) && blend_changes_under_transparency(brush->blend))
        spare_discarded(list, brush->blend);
}

static ALWAYS_INLINE void sample_list(const QuadDrawing *drawing, VectorList *list)
{
    const Sampling *sampling = &drawing->sampling;
    if (drawing->brush->sampler.warp)
        warp_list(*drawing->brush->sampler.warp, drawing->quad, list->u, list->v, list->count);
    if (drawing->quad->minified)
        sample_minified(drawing->quad, &drawing->brush->sampler, list);
    else if (sampling->linear)
        sample_linear(sampling, list, list->u);
    else
        sample_nearest(sampling, list);
}

static void draw_list(const QuadDrawing *drawing, VectorList *list, int32_t count)
{
    list->count = count;
    if (shading_needs_samples(drawing->brush->shading))
        sample_list(drawing, list);
    if (drawing->brush->shading)
        shade_list(drawing, list);
    color_list(drawing, list);

    if (drawing->brush->blend == DIP_BLEND_NORMAL)
        blend_list_with(list, DIP_BLEND_NORMAL);
    else
        blend_list_with(list, drawing->brush->blend);
}

/* `triangle` and `shaded` are constants where it is called, so each shape has a loop of its own. */
static ALWAYS_INLINE void draw_mapped(const Patch *patch, const Quad *given, const Brush *brush,
                                      bool triangle, bool shaded)
{
    const Quad quad = *given;
    Rect rect = patch->rect;
    QuadDrawing drawing = {patch, given, brush, choose_sampling(&quad, brush)};
    const Quad padded = quad_with_padding(quad, brush->inputs);
    SpanFinder finder = triangle ? (SpanFinder){0} : span_finder(&padded);
    EdgeWalker walker =
        triangle ? edge_walker(&quad, brush->triangle, rect.left, rect.top) : (EdgeWalker){0};
    Slope u_slope = make_slope(quad.du_dx);
    Slope v_slope = make_slope(quad.dv_dx);
    ColorWalker colors;
    if (shaded)
        start_colors(&colors, brush->triangle);

    VectorList list;
    int32_t count = 0;
    Pixel *row = patch->pixels;
    for (int32_t y = rect.top; y < rect.bottom; y++, row += patch->stride) {
        Span span = {0, rect.right - rect.left};
        if (triangle)
            span = next_triangle_span(&walker, span.end);
        else if (quad.kind == QUAD_OBLIQUE)
            span = find_span(&finder, quad_u(&padded, rect.left, y), quad_v(&padded, rect.left, y),
                             span.end);
        Vector u = slope_from(u_slope, quad_u(&quad, rect.left + span.start, y));
        Vector v = slope_from(v_slope, quad_v(&quad, rect.left + span.start, y));
        if (shaded)
            move_colors(&colors, &quad, brush->triangle, rect.left + span.start, y);
        for (int32_t x = span.start; x < span.end; x += LANES) {
            list.u[count] = u;
            list.v[count] = v;
            list.targets[count] = row + x;
            list.lanes[count] = span.end - x;
            if (shaded)
                list.tints[count] = next_colors(&colors);
            u = numbers_add(u, u_slope.step);
            v = numbers_add(v, v_slope.step);
            if (++count == LIST_LENGTH) {
                draw_list(&drawing, &list, count);
                count = 0;
            }
        }
    }
    draw_list(&drawing, &list, count);
}

/* It is kept apart, so that a small ramp does not pay for its large frame on the stack. */
static NEVER_INLINE void draw_sampled(const Patch *patch, const Quad *quad, const Brush *brush)
{
    /* A quad that is shrunk some thousands of times has too few fraction bits to hold a weight. */
    if (quad->u_shift <= WEIGHT_BITS || quad->v_shift <= WEIGHT_BITS)
        dip_scalar_kernels()->draw(patch, quad, brush);
    else if (is_separable(quad, brush))
        draw_upright(patch, quad, brush);
    else if (!brush->triangle)
        draw_mapped(patch, quad, brush, false, false);
    else if (!quad->shaded)
        draw_mapped(patch, quad, brush, true, false);
    else
        draw_mapped(patch, quad, brush, true, true);
}

static void draw(const Patch *patch, const Quad *quad, const Brush *brush)
{
#if LANE_COUNT == 16
    /* Half of each vector would be idle. */
    if (patch->rect.right - patch->rect.left <= LANES / 2) {
        dip_avx2_kernels()->draw(patch, quad, brush);
        return;
    }
#endif
    if (is_plain_ramp(quad, brush))
        draw_ramp(patch, quad, brush);
    else
        draw_sampled(patch, quad, brush);
}

#endif
