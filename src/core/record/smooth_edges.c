/* Makes the masks of smooth edges, and writes the stamps that have them. */
#include "core/record/smooth_edges.h"

#include "core/base/hash.h"
#include "core/record/tracing.h"

enum {
    /* An upright quad is slower in an object with masks, and another object is another draw call.
     * So this many upright quads in a row get an object without masks, and fewer do not. */
    FEWEST_UNMASKED = 16
};

static void trace_box(const void *source, Tracer *tracer, Coverage coverages[2])
{
    coverages[0] = dip_trace_box(tracer, *(const Box *)source);
}

bool dip_trace_box_mask(Writer *writer, Box box, Matrix matrix, dip_point position, Rect viewport,
                        Rect clip, Mask *mask, Rect *bounds)
{
    PathSource path = {.key = hash_bytes(hash_bytes(0, &box, sizeof box), &matrix, sizeof matrix),
                       .box = box,
                       .matrix = matrix,
                       .position = position,
                       .trace = trace_box,
                       .source = &box};
    return dip_trace_mask(writer, &path, viewport, clip, mask, bounds);
}

/* Leaves an open object with room for a quad. It has masks if the quad needs one. */
static bool choose_object(Writer *writer, bool needs_mask)
{
    const FrameRecord *record = writer->record;
    const RenderObject *object = writer->object;
    size_t unmasked =
        record->quads.count - object->first_quad - (record->masks.count - object->first_mask);
    if (needs_mask != object->is_masked && !writer->batch_state.is_masked &&
        unmasked >= FEWEST_UNMASKED) {
        BatchState batch_state = writer->batch_state;
        dip_writer_close(writer);
        if (!dip_writer_open(writer, &batch_state, 1))
            return false;
    }
    /* The batch state stays as it was, so that the caller's next stamp joins this object. */
    writer->object->is_masked |= needs_mask;
    writer->object->is_untinted &= !needs_mask;
    return true;
}

/* Returns the part of a stamp's frame that its mask lets through, in texels. A trimmed side ends in
 * a transparent texel and needs no smoothing, so there the mask stays clear of what is kept. */
static Box masked_texels(const Stamp *stamp)
{
    dip_size size = rect_size(stamp->frame);
    Box kept = box_of_rect(flip_rect(trimmed_rect(size, stamp->trim), size, stamp->flip));
    if (!is_trimmed(stamp->trim))
        return kept;
    Matrix steps = matrix_invert(stamp->matrix);
    double across = FRINGE_WIDTH * point_length((dip_point){steps.xx, steps.xy});
    double down = FRINGE_WIDTH * point_length((dip_point){steps.yx, steps.yy});
    return box_clamp(box_add(kept, (Box){-across, -down, across, down}), rect_of_size(size));
}

static void add_masked_stamp(Writer *writer, const LayerView *layer_view, Rect clip, Stamp stamp)
{
    ShrunkFrame shrunk;
    bool minifies = writer_minifies(writer, stamp.matrix) &&
                    dip_writer_shrink(writer, matrix_footprint(stamp.matrix), &stamp.frame,
                                      &stamp.trim, &shrunk);
    Mask mask;
    Rect bounds;
    if (matrix_determinant(stamp.matrix) == 0 ||
        !dip_trace_box_mask(writer, masked_texels(&stamp), stamp.matrix, stamp.corner,
                            layer_view->viewport, clip, &mask, &bounds))
        return;
    /* A multisampled quad has the same mapping, and bounds that hold every pixel that it touches.
     * As an upright quad it then covers them all, and multisampling leaves it alone. */
    Mapper mapper = writer_mapper(writer, layer_view, rect_intersect(clip, bounds));
    mapper.multisampled = true;
    Quad *quad = writer_next_quad(writer);
    if (!dip_map_stamp(&mapper, &stamp, quad) ||
        (minifies && !dip_writer_minify(writer, quad, &shrunk)))
        return;
    quad->kind = QUAD_UPRIGHT;
    writer_keep_masked_quad(writer, mask, writer->clip);
}

void dip_writer_add_smooth_stamp(Writer *writer, const LayerView *layer_view, Rect clip,
                                 const Stamp *stamp)
{
    bool needs_mask = !matrix_is_upright(stamp->matrix) && stamp->padding == 0;
    if (writer->failed || !choose_object(writer, needs_mask))
        return;
    if (!needs_mask) {
        writer_add_stamp(writer, layer_view, clip, stamp);
        return;
    }
    size_t first = writer->record->quads.count;
    add_masked_stamp(writer, layer_view, clip, *stamp);
    writer_note_stamp(writer, first, stamp);
}

Boundary *dip_writer_find_boundary(Writer *writer, const dip_vertex *vertices, size_t vertex_count,
                                   Boundary *boundary)
{
    dip_renderer *renderer = writer->renderer;
    TraceScratch *scratch = &renderer->tracing->scratch;
    demand_note(&renderer->tracing->scratch_demand, vertex_count * SCRATCH_BYTES_AN_EDGE);
    renderer->visits.primitives += vertex_count / 3;
    boundary = boundary ? boundary : &scratch->boundary;
    writer->failed = writer->failed || !dip_boundary_find(renderer, &scratch->sides, vertices,
                                                          vertex_count, boundary);
    boundary->placement++;
    return writer->failed ? NULL : boundary;
}

typedef struct IslandSource {
    const Boundary *boundary;
    const Island *island;
} IslandSource;

static void trace_island(const void *source, Tracer *tracer, Coverage coverages[2])
{
    const IslandSource *given = source;
    coverages[0] = dip_trace_island(tracer, given->boundary, given->island);
}

bool dip_island_place(Writer *writer, const PlacedBoundary *placed, Island *island)
{
    /* Edges also lie inside an island, at T-junctions and where it overlaps itself, and a fringe
     * there would be blended twice. So the fringe is clipped to the pixels that the outline leaves
     * partly uncovered. For the outline's coverage q this formula is (1 - q) / (1 - 0.99 q), made
     * crisp: it is one up to a q of 0.99, which allows for rounding, and zero above. */
    static const MaskFormula not_covered = {.op = MASK_INTERSECT,
                                            .beneath = BENEATH_FIRST,
                                            .alpha = 252,
                                            .taken = 255,
                                            .is_crisp = true};
    if (island->placement == placed->boundary->placement)
        return island->outline != 0;
    island->placement = placed->boundary->placement;
    island->outline = island->fringe_clip = 0;

    IslandSource source = {placed->boundary, island};
    PathSource path = {.key = hash_bytes(hash_word(island->hash, island->is_folded),
                                         &placed->matrix, sizeof placed->matrix),
                       .box = island->box,
                       .matrix = placed->matrix,
                       .position = placed->position,
                       .trace = trace_island,
                       .source = &source};
    Mask mask;
    Rect bounds;
    if (!dip_trace_mask(writer, &path, placed->viewport, placed->clip, &mask, &bounds))
        return false;
    island->pixels = short_rect(bounds);
    island->outline = dip_add_operand(writer, &mask);
    island->fringe_clip = dip_add_operand(
        writer, &(Mask){.second = island->outline, .clip = writer->clip, .formula = not_covered});
    return !writer->failed;
}
