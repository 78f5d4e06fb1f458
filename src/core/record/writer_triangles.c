/* Writes a list of triangles: places their corners on the surface, and maps each to quads. */
#include "core/record/smooth_edges.h"

/* A list of triangles on the surface, where a vertex at p is at matrix * p + position. */
typedef struct PlacedTriangles {
    const TriangleList *list;
    Matrix matrix;
    dip_point position;
    Pixel tint;
} PlacedTriangles;

static Corner place_vertex(const PlacedTriangles *placed, size_t index)
{
    const TriangleList *list = placed->list;
    const dip_vertex *vertex = &list->vertices[index];
    dip_point offset = matrix_apply(
        placed->matrix,
        list->points ? list->points[index] : (dip_point){vertex->position.x, vertex->position.y});
    Corner corner = {{placed->position.x + offset.x, placed->position.y + offset.y,
                      (double)vertex->uv.x * (list->frame.right - list->frame.left),
                      (double)vertex->uv.y * (list->frame.bottom - list->frame.top)}};
    Pixel color = tint_pixel(pixel_from_color(vertex->color), placed->tint);
    for (int i = 0; i < 4; i++)
        corner.values[CORNER_COLOR + i] = pixel_channel(color, i);
    return corner;
}

/* The footprint comes from the pixel-to-texel map, since a triangle's texels may have no area. */
static MipFootprint triangle_footprint(const Corner corners[3])
{
    const double *a = corners[0].values;
    const double *b = corners[1].values;
    const double *c = corners[2].values;
    Matrix pixels = {b[CORNER_X] - a[CORNER_X], c[CORNER_X] - a[CORNER_X],
                     b[CORNER_Y] - a[CORNER_Y], c[CORNER_Y] - a[CORNER_Y]};
    Matrix texels = {b[CORNER_U] - a[CORNER_U], c[CORNER_U] - a[CORNER_U],
                     b[CORNER_V] - a[CORNER_V], c[CORNER_V] - a[CORNER_V]};
    if (matrix_determinant(pixels) == 0)
        return (MipFootprint){0, 0};
    Matrix steps = matrix_multiply(texels, matrix_invert(pixels));
    return (MipFootprint){sqrt(steps.xx * steps.xx + steps.xy * steps.xy),
                          sqrt(steps.yx * steps.yx + steps.yy * steps.yy)};
}

/* Cuts a quad's frame down to the texels between the corners, so that a mesh which needs many mip
 * levels has only a little of each made. The margin is for rounding, and for the centre of a
 * multisampled pixel, which may lie outside the triangle. */
static void narrow_frame(Quad *quad, const Corner corners[3], MipFootprint footprint)
{
    const double margins[] = {footprint.u + 2, footprint.v + 2};
    const int32_t sides[] = {quad->frame_width, quad->frame_height};
    int32_t first[2];
    int32_t end[2];
    for (int axis = 0; axis < 2; axis++) {
        double a = corners[0].values[CORNER_U + axis];
        double b = corners[1].values[CORNER_U + axis];
        double c = corners[2].values[CORNER_U + axis];
        double margin = margins[axis] < sides[axis] ? margins[axis] : sides[axis];
        first[axis] = (int32_t)clamp_real(min_real(a, min_real(b, c)) - margin, 0, sides[axis] - 1);
        end[axis] = (int32_t)clamp_real(max_real(a, max_real(b, c)) + margin + 1, first[axis] + 1,
                                        sides[axis]);
    }
    quad->u = quad_step(quad->u, 1 << quad->u_shift, -first[0], 0, 0);
    quad->v = quad_step(quad->v, 1 << quad->v_shift, -first[1], 0, 0);
    quad_set_frame(quad, (Rect){first[0], first[1], end[0], end[1]});
}

/* How one triangle and its fringe are drawn. */
typedef struct TriangleStyle {
    TriangleMapper mapper;
    bool may_minify;
    MipFootprint footprint;
    const Mask *mask; /* NULL for hard edges. */
    uint32_t clip;    /* The operand that clips the mask. */
    bool is_fringe;
} TriangleStyle;

static void add_triangle(Writer *writer, const TriangleStyle *style, Trim trim,
                         const Corner corners[3])
{
    FrameRecord *record = writer->record;
    writer->failed =
        !dip_writer_reserve(writer, MOST_PIECES) ||
        !ARRAY_RESERVE(writer->renderer, record->triangles, record->triangles.count + MOST_PIECES);
    if (writer->failed)
        return;
    TriangleMapper mapper = style->mapper;
    ShrunkFrame shrunk;
    bool minifies = style->may_minify &&
                    dip_writer_shrink(writer, style->footprint, &mapper.frame, &trim, &shrunk);
    Quad *quads = writer_next_quad(writer);
    size_t pieces = dip_map_triangle(&mapper, corners, quads,
                                     &record->triangles.items[record->triangles.count]);
    for (size_t i = 0; minifies && i < pieces; i++) {
        narrow_frame(&quads[i], corners, style->footprint);
        if (!dip_writer_minify(writer, &quads[i], &shrunk))
            return;
    }
    record->triangles.count += pieces;
    if (!style->mask)
        record->quads.count += pieces;
    for (size_t i = 0; style->mask && i < pieces; i++) {
        quads[i].is_fringe = style->is_fringe;
        writer_keep_masked_quad(writer, *style->mask, style->clip);
    }
}

/* Adds the list's triangle at `index`, masked by its island's outline, and then its fringe. */
static void add_smooth_triangle(Writer *writer, const PlacedTriangles *placed, TriangleStyle style,
                                size_t index, const Corner corners[3])
{
    const TriangleList *list = placed->list;
    Boundary *boundary = list->boundary;
    const TriangleLinks *links =
        &boundary->triangles.items[list->numbers ? list->numbers[index] : index];
    Island *island = links->island ? &boundary->islands.items[links->island - 1] : NULL;
    Mapper *mapper = &style.mapper.mapper;
    PlacedBoundary where = {boundary, placed->matrix, placed->position, mapper->viewport,
                            mapper->clip};
    Mask outline;
    bool is_upright = island && island->is_rectilinear && matrix_is_upright(placed->matrix);
    if (island && !is_upright) {
        if (!dip_island_place(writer, &where, island))
            return;
        outline = writer->record->mask_data.operands.items[island->outline - 1];
        style.mask = &outline;
        mapper->clip = rect_intersect(mapper->clip, long_rect(island->pixels));
    }
    /* Rounding can give a triangle without area a pixel, where its neighbours leave a gap. */
    add_triangle(writer, &style, list->trim, corners);
    if (!style.mask)
        return;

    style.clip = island->fringe_clip;
    style.is_fringe = true;
    for (int side = 0; side < 3; side++) {
        if (!links->edges[side])
            continue;
        const BoundaryEdge *edge = &boundary->edges.items[links->edges[side] - 1];
        dip_vec2 position = list->vertices[3 * index + (size_t)side].position;
        bool is_forward = position.x == edge->start.x && position.y == edge->start.y;
        int next = (side + 1) % 3;
        Corner fringe[MOST_FRINGE_TRIANGLES][3];
        size_t count = dip_fringe_make(&where, edge, corners, is_forward ? side : next,
                                       is_forward ? next : side, fringe);
        for (size_t i = 0; i < count; i++)
            add_triangle(writer, &style, list->trim, fringe[i]);
    }
}

void dip_write_triangles(const DrawContext *context, const TriangleList *triangles)
{
    Writer *writer = context->writer;
    const LayerView *layer_view = context->layer_view;
    const DrawState *state = &context->state;
    bool is_smooth = triangles->mask || triangles->boundary;
    /* Clipping to the bounds keeps the triangles inside them, however their corners are rounded. */
    Rect bounds = rect_grow(layer_view_pixels(layer_view, draw_state_bounds(state)),
                            writer->multisampled || is_smooth);
    Rect clip = rect_intersect(context->clip, bounds);
    BatchState batch_state = context->batch_state;
    batch_state.kind = OBJECT_TRIANGLES;
    batch_state.texture = triangles->texture;
    batch_state.is_masked = is_smooth;
    if (rect_is_empty(clip) || !dip_writer_open(writer, &batch_state, 0))
        return;

    dip_sampler sampler = writer->object->sampler;
    TriangleStyle style = {
        .mapper = dip_triangle_mapper(
            (Mapper){layer_view->viewport, clip, sampler, writer->multisampled, NULL},
            triangles->frame),
        .may_minify = sampler == DIP_SAMPLER_LINEAR && rect_area(triangles->frame) > 1,
        .mask = triangles->mask,
        .clip = writer->clip};
    PlacedTriangles placed = {triangles, matrix_multiply(layer_view->matrix, state->matrix),
                              draw_context_position(context, true),
                              draw_state_tint(state, layer_view)};
    writer->renderer->visits.primitives += triangles->vertex_count / 3;
    size_t first = writer->record->quads.count;
    for (size_t i = 0; i < triangles->vertex_count && !writer->failed; i += 3) {
        Corner corners[] = {place_vertex(&placed, i), place_vertex(&placed, i + 1),
                            place_vertex(&placed, i + 2)};
        if (style.may_minify)
            style.footprint =
                footprint_max(triangle_footprint(corners), triangles->least_footprint);
        if (triangles->boundary)
            add_smooth_triangle(writer, &placed, style, i / 3, corners);
        else
            add_triangle(writer, &style, triangles->trim, corners);
    }
    writer_note_frame(writer, first, triangles->frame, triangles->trim);
}
