/* Writes a text layout: all of its shadow, then all of its outline, then the glyphs themselves. */
#include "core/base/hash.h"
#include "core/components/label/text_layout.h"
#include "core/record/fill.h"
#include "core/record/tracing.h"

enum {
    SUBPIXEL_STEPS = 4, /* Along the baseline. Each is a glyph of its own in the cache. */
    ROUNDING_REACH =
        3, /* In pixels: position, shadow and pen are each rounded, then antialiased. */
    MOST_BITMAP_RINGS = 3 /* Of copies around a bitmap glyph, to outline it. */
};

/* One coat of one colour. */
typedef struct Coat {
    const DrawContext *context;
    const TextLayout *layout;
    SurfaceTransform surface;
    Pixel color;
    dip_point shift; /* In pixels. */
    double spread;   /* How far it is grown, in the text's units. */

    /* For the font of the glyph in hand. */
    const Font *font;
    uint32_t id;
    double scale;
    BatchState batch_state;
    PathSource path;
    Fill fill; /* It is started for the first outline glyph. */
    uint64_t font_key;
    dip_point steps; /* To a pixel, in each axis: what glyphs are rounded to. */
    dip_point origin;
} Coat;

/* Halves are common, as in centred text, so it rounds up at a point that is clear of them. */
static dip_point round_to(dip_point point, dip_point steps)
{
    const double nudge = 0.5 + 1.0 / 64;
    return (dip_point){floor(point.x * steps.x + nudge) / steps.x,
                       floor(point.y * steps.y + nudge) / steps.y};
}

static void trace_missing(const Coat *coat, Tracer *tracer, Coverage coverages[2])
{
    const Font *font = coat->font;
    double width = clamp_real(1 / tracer->scale, font->metrics.em / 16, font->metrics.em / 5);
    Box box = box_grow(glyph_box(&font->glyphs.items[MISSING_GLYPH]), -width / 2);
    const dip_point corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    StrokeStyle style = {.width = width + 2 * coat->spread / coat->scale,
                         .miter_limit = DEFAULT_MITER_LIMIT};
    coverages[0] = dip_trace_stroke(
        tracer, &(Path){.points = corners, .point_count = 4, .is_closed = true}, &style, NULL);
    coverages[1] = (Coverage){.kind = COVERAGE_NONE};
}

/* A glyph that is grown is the union of itself and a stroke along its outline. */
static void trace_glyph(const void *source, Tracer *tracer, Coverage coverages[2])
{
    const Coat *coat = source;
    if (coat->id == MISSING_GLYPH) {
        trace_missing(coat, tracer, coverages);
        return;
    }
    PathBuilder *builder = &tracer->scratch->path;
    dip_builder_clear(builder);
    tracer->failed = !dip_face_trace(tracer->renderer, coat->font->face, coat->id, builder);
    Path path = builder_path(builder);
    StrokeStyle style = {
        .width = 2 * coat->spread / coat->scale, .join = DIP_JOIN_ROUND, .keeps_overlaps = true};
    coverages[0] = dip_trace_fill(tracer, &path, DIP_FILL_NON_ZERO);
    coverages[1] = dip_trace_stroke(tracer, &path, &style, NULL);
}

/* The baseline lies on a whole pixel whenever it is square to the screen. The text's position and
 * each glyph's place in it are rounded apart, so that moving text does not ripple. */
static void take_font(Coat *coat, const Font *font, double size)
{
    coat->font = font;
    coat->scale = size / font->metrics.em;
    Matrix matrix = matrix_multiply(coat->surface.matrix, (Matrix){coat->scale, 0, 0, coat->scale});
    coat->path = (PathSource){
        .matrix = matrix,
        .is_glyph = true,
        .formula = {.op = coat->spread > 0 ? MASK_UNITE : MASK_FIRST, .is_crisp = font->crisp},
        .trace = trace_glyph,
        .source = coat};
    double spread = coat->spread / coat->scale;
    coat->font_key =
        hash_bytes(hash_bytes(font->serial, &matrix, sizeof matrix), &spread, sizeof spread);
    coat->batch_state.crisp = font->crisp;

    bool is_upright = matrix_is_upright(matrix);
    coat->steps = (dip_point){SUBPIXEL_STEPS, SUBPIXEL_STEPS};
    if (is_upright && (font->crisp || !font->face))
        coat->steps = (dip_point){1, 1};
    else if (is_upright)
        coat->steps =
            matrix.xx != 0 ? (dip_point){SUBPIXEL_STEPS, 1} : (dip_point){1, SUBPIXEL_STEPS};
    dip_point position = round_to(coat->surface.position, coat->steps);
    dip_point shift = round_to(coat->shift, coat->steps);
    coat->origin = (dip_point){position.x + shift.x, position.y + shift.y};
}

static dip_point to_surface(const Coat *coat, dip_point point)
{
    point = round_to(matrix_apply(coat->surface.matrix, point), coat->steps);
    return (dip_point){coat->origin.x + point.x, coat->origin.y + point.y};
}

static void write_outline_glyph(Coat *coat, const Glyph *glyph, dip_point pen)
{
    coat->path.key = hash_word(coat->font_key, coat->id);
    coat->path.box = box_grow(glyph_box(glyph), coat->spread / coat->scale);
    coat->path.position = to_surface(coat, pen);
    const DrawContext *context = coat->context;
    Mask mask;
    Rect bounds;
    if (dip_trace_mask(context->writer, &coat->path, context->layer_view->viewport,
                       coat->surface.clip, &mask, &bounds) &&
        (coat->fill.writer ||
         dip_fill_start(&coat->fill, context, &coat->surface, coat->color, NULL)) &&
        !context->writer->failed)
        dip_fill_add(&coat->fill, &mask, bounds);
}

static void write_bitmap_glyph(Coat *coat, const Glyph *glyph, dip_point pen)
{
    int32_t rings = ceil_int(min_real(coat->spread / coat->scale, MOST_BITMAP_RINGS));
    size_t side = 2 * (size_t)rings + 1;
    coat->batch_state.texture = coat->font->pages.items[glyph->page];
    if (!dip_writer_open(coat->context->writer, &coat->batch_state, side * side))
        return;
    dip_size size = {floor_int(glyph->right - glyph->left + 0.5),
                     floor_int(glyph->bottom - glyph->top + 0.5)};
    Stamp stamp = {.matrix = coat->path.matrix,
                   .frame = rect_translate(rect_of_size(size), glyph->page_x, glyph->page_y),
                   .tint = tint_pixel(coat->color, coat->surface.tint)};
    dip_point corner = {pen.x + glyph->left * coat->scale, pen.y + glyph->top * coat->scale};
    double step = rings > 0 ? coat->spread / rings : 0;
    for (int32_t y = -rings; y <= rings; y++) {
        for (int32_t x = -rings; x <= rings; x++) {
            stamp.corner = to_surface(coat, (dip_point){corner.x + x * step, corner.y + y * step});
            if (x * x + y * y <= rings * (rings + 1))
                writer_add_stamp(coat->context->writer, coat->context->layer_view,
                                 coat->surface.clip, &stamp);
        }
    }
}

static void write_glyphs(void *context, size_t first, size_t end, Overlap overlap)
{
    (void)overlap;
    Coat *coat = context;
    const TextLayout *layout = coat->layout;
    coat->context->writer->renderer->visits.primitives += end - first;
    for (size_t i = first; i < end; i++) {
        const PlacedGlyph *placed = &layout->glyphs[i];
        if (placed->order >= layout->style.paint.revealed)
            continue;
        if (!coat->font || placed->font != coat->font)
            take_font(coat, placed->font, layout->style.params.size);
        coat->id = placed->id;
        const Glyph *glyph = &placed->font->glyphs.items[placed->id];
        if (placed->font->face || placed->id == MISSING_GLYPH)
            write_outline_glyph(coat, glyph, placed->pen);
        else
            write_bitmap_glyph(coat, glyph, placed->pen);
    }
}

/* Writes only the glyphs that are near the wanted pixels. */
static void write_coat(Coat coat, Pixel color)
{
    if (color == 0)
        return;
    SurfaceTransform surface = coat.surface;
    coat.color = color;
    Box reach = matrix_apply_box(surface.matrix, box_grow((Box){0}, coat.spread));
    dip_point position = {surface.position.x + coat.shift.x, surface.position.y + coat.shift.y};
    Cull cull = dip_cull_start(coat.context->writer, surface.matrix, position,
                               box_grow(reach, ROUNDING_REACH), surface.clip);
    dip_box_tree_query(text_layout_tree(coat.layout), coat.layout->glyph_count, &cull, write_glyphs,
                       &coat);
}

static void write_box(const DrawContext *context, SurfaceTransform surface, dip_box box)
{
    Writer *writer = context->writer;
    BatchState batch_state = context->batch_state;
    batch_state.texture = writer->renderer->resources->white;
    dip_point corner = matrix_apply(surface.matrix, (dip_point){box.x, box.y});
    Stamp stamp = {.matrix = matrix_multiply(surface.matrix, (Matrix){box.width, 0, 0, box.height}),
                   .corner = {surface.position.x + corner.x, surface.position.y + corner.y},
                   .frame = {0, 0, 1, 1}};
    if (dip_writer_open(writer, &batch_state, 1))
        writer_add_stamp(writer, context->layer_view, surface.clip, &stamp);
}

static void write_text_layout(const DrawContext *context, const Drawable *drawable,
                              SurfaceTransform surface)
{
    const TextLayout *layout = (const TextLayout *)drawable;
    const TextPaint *paint = &layout->style.paint;
    if (context->writer->picks_by_shape)
        write_box(context, surface, layout->metrics.box);
    Coat coat = {.context = context,
                 .layout = layout,
                 .surface = surface,
                 .batch_state = context->batch_state};
    Coat outline = coat;
    outline.spread = paint->outline_width;
    Coat shadow = outline;
    shadow.shift =
        matrix_apply(surface.matrix, (dip_point){paint->shadow_offset.x, paint->shadow_offset.y});
    write_coat(shadow, paint->shadow_color);
    write_coat(outline, paint->outline_color);
    write_coat(coat, paint->color);
}

static void retain(const Drawable *drawable)
{
    ((const TextLayout *)drawable)->style.font->users++;
    ((const TextLayout *)drawable)->run->entry.users++;
}

static void release(dip_renderer *renderer, const Drawable *drawable)
{
    dip_cache_release(renderer, &((const TextLayout *)drawable)->run->entry);
    dip_font_release(renderer, ((const TextLayout *)drawable)->style.font);
}

const DrawableKind *dip_text_layout_kind(void)
{
    static const DrawableKind kind = {
        .write = write_text_layout, .retain = retain, .release = release};
    return &kind;
}
