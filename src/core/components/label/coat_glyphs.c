/* Writes single glyphs of every form, inline images and boxes, for a coat. */
#include "core/base/hash.h"
#include "core/components/label/coat.h"
#include "core/components/shape/shape.h"

enum {
    SUBPIXEL_STEPS = 4,    /* Along the baseline. Each is a glyph of its own in the cache. */
    MOST_BITMAP_RINGS = 3, /* Of copies around a bitmap, to outline it. */
    LARGE_TURNED = 24,     /* These three are pixels to the em. */
    SMALLEST_HINTED = 6,
    LARGEST_HINTED = 48
};

/* Halves are common, as in centred text, so it rounds up at a point that is clear of them. */
static dip_point round_to(dip_point point, dip_point steps)
{
    const double nudge = 0.5 + 1.0 / 64;
    return (dip_point){floor(point.x * steps.x + nudge) / steps.x,
                       floor(point.y * steps.y + nudge) / steps.y};
}

/* Text that swells or turns has another matrix in each frame. Its glyphs keep their exact places,
 * but take the nearest of a set of matrices, so that the cache has them. That moves no edge within
 * an em by more than about an eighth of a pixel. `em` takes an em to pixels. */
static Matrix round_em(Matrix em)
{
    double shorter = min_real(fabs(em.xx) + fabs(em.yx), fabs(em.xy) + fabs(em.yy));
    int exponent = 0;
    frexp(shorter / 64, &exponent);
    double step = min_real(ldexp(1, exponent), matrix_is_upright(em) ? 0.25 : 0.5);
    return (Matrix){round(em.xx / step) * step + 0, round(em.xy / step) * step + 0,
                    round(em.yx / step) * step + 0, round(em.yy / step) * step + 0};
}

/* The baseline lies on a whole pixel whenever it is square to the screen. */
static dip_point find_steps(Matrix matrix, bool is_on_pixels, double size)
{
    if (!matrix_is_upright(matrix)) {
        double steps = size * matrix_largest_scale(matrix) >= LARGE_TURNED ? 2 : SUBPIXEL_STEPS;
        return (dip_point){steps, steps};
    }
    double along = is_on_pixels ? 1 : SUBPIXEL_STEPS;
    return matrix.xx != 0 ? (dip_point){along, 1} : (dip_point){1, along};
}

/* The text's position and each glyph's place in it are rounded apart, so that moving text does not
 * ripple. The position is rounded at the first baseline, so that texts which share one still do. */
void dip_coat_take_font(Coat *coat, const FontInstance *instance, double size)
{
    const dip_point fine = {SUBPIXEL_STEPS, SUBPIXEL_STEPS};
    const Font *font = instance ? instance->font : coat->layout->font;
    bool is_on_pixels = !instance || font->crisp || !font->kind->trace;
    Matrix matrix = coat->surface.matrix;
    coat->steps = find_steps(matrix, is_on_pixels, is_on_pixels ? 0 : size);
    bool glides = coat->layout->paint.glides && !font->crisp;
    const dip_text_metrics *metrics = &coat->layout->block.metrics;
    coat->baseline = matrix_is_upright(matrix) && !glides ? metrics->box.y + metrics->baseline : 0;
    dip_point position =
        point_add(coat->surface.position, matrix_apply(matrix, (dip_point){0, coat->baseline}));
    coat->origin = point_add(round_to(position, glides ? fine : coat->steps),
                             round_to(coat->shift, coat->steps));
    if (!instance)
        return;

    Matrix em = matrix_multiply(matrix, (Matrix){size, 0, 0, size});
    if (!is_on_pixels && !matrix_is_whole(matrix))
        em = round_em(em);
    double units = font->metrics.em;
    coat->scale = size / units;
    coat->matrix = (Matrix){em.xx / units, em.xy / units, em.yx / units, em.yy / units};
    double pixels = floor(fabs(em.yy) * 64 + 0.5) / 64;
    bool is_hinted = font->hinted && matrix.xy == 0 && matrix.yx == 0 &&
                     pixels >= SMALLEST_HINTED && pixels <= LARGEST_HINTED;
    coat->hinted_pixels = is_hinted ? pixels : 0;
    const double numbers[] = {coat->spread / coat->scale, coat->hinted_pixels};
    coat->font_key = hash_bytes(hash_bytes(instance->serial, &coat->matrix, sizeof coat->matrix),
                                numbers, sizeof numbers);
}

static dip_point to_surface(const Coat *coat, dip_point point)
{
    point.y -= coat->baseline;
    return point_add(coat->origin,
                     round_to(matrix_apply(coat->surface.matrix, point), coat->steps));
}

/* A glyph that is turned has no baseline to keep sharp, so it is its middle that is put right. */
static dip_point place_glyph(const Coat *coat, const Glyph *glyph, dip_point pen)
{
    if (matrix_is_upright(coat->surface.matrix))
        return to_surface(coat, pen);
    dip_point middle = {(glyph->left + glyph->right) / 2, (glyph->top + glyph->bottom) / 2};
    dip_point exact =
        matrix_apply(coat->surface.matrix, point_add(pen, point_scale(middle, coat->scale)));
    return point_add(
        coat->origin,
        round_to(point_subtract(exact, matrix_apply(coat->matrix, middle)), coat->steps));
}

static void fill_mask(Coat *coat, const Mask *mask, Rect bounds, dip_color color)
{
    Pixel pixel = pixel_from_color(color);
    if (!coat->fill.writer || coat->fill_color != pixel) {
        coat->fill_color = pixel;
        dip_fill_start(&coat->fill, coat->context, &coat->surface, pixel, NULL);
    }
    if (!coat->context->writer->failed)
        dip_fill_add(&coat->fill, mask, bounds);
}

static bool trace_mask(const Coat *coat, const PathSource *path, Mask *mask, Rect *bounds)
{
    return dip_trace_mask(coat->context->writer, path, coat->context->layer_view->viewport,
                          coat->surface.clip, mask, bounds);
}

/* A glyph to be traced. */
typedef struct GlyphSource {
    const FontInstance *instance;
    const Glyph *glyph;
    double spread; /* In the font's units. */
    double hinted_pixels;
} GlyphSource;

static Coverage trace_hollow_box(const GlyphSource *source, Tracer *tracer)
{
    double em = source->instance->font->metrics.em;
    double width = clamp_real(1 / tracer->scale, em / 16, em / 5);
    Box box = box_grow(glyph_box(source->glyph), -width / 2);
    const dip_point corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    StrokeStyle style = {.width = width + 2 * source->spread, .miter_limit = DEFAULT_MITER_LIMIT};
    return dip_trace_stroke(tracer, &(Path){.points = corners, .point_count = 4, .is_closed = true},
                            &style, NULL);
}

/* An outline that is grown is the union of itself and a stroke along it. */
static void trace_glyph(const void *context, Tracer *tracer, Coverage coverages[2])
{
    const GlyphSource *source = context;
    const FontInstance *instance = source->instance;
    if (source->glyph->form == GLYPH_BOX) {
        coverages[0] = trace_hollow_box(source, tracer);
        return;
    }
    PathBuilder *builder = &tracer->scratch->path;
    dip_builder_clear(builder);
    tracer->failed = !instance->font->kind->trace(tracer->renderer, instance, source->glyph->id,
                                                  source->hinted_pixels, builder);
    Path path = builder_path(builder);
    StrokeStyle style = {.width =
                             instance->stroke_width + 2 * (source->spread + instance->thickening),
                         .cap = DIP_CAP_ROUND,
                         .join = DIP_JOIN_ROUND,
                         .keeps_overlaps = true};
    tracer->removes_overlaps = source->glyph->overlaps;
    bool is_filled = source->glyph->form == GLYPH_OUTLINE;
    if (is_filled)
        coverages[0] = dip_trace_fill(tracer, &path, DIP_FILL_NON_ZERO);
    coverages[is_filled] = dip_trace_stroke(tracer, &path, &style, NULL);
}

static PathSource glyph_path(const Coat *coat, const GlyphSource *source, Matrix matrix,
                             uint64_t key)
{
    const FontInstance *instance = source->instance;
    const Glyph *glyph = source->glyph;
    bool is_grown = glyph->form == GLYPH_OUTLINE && source->spread + instance->thickening > 0;
    double hinting =
        source->hinted_pixels > 0 ? instance->font->metrics.em / source->hinted_pixels : 0;
    return (PathSource){.key = hash_word(key, glyph->id),
                        .box = box_grow(glyph_box(glyph), source->spread + hinting),
                        .overhangs = source->hinted_pixels > 0,
                        .matrix = matrix,
                        .is_glyph = true,
                        .formula = {.op = is_grown ? MASK_UNITE : MASK_FIRST,
                                    .is_crisp = coat->item->instance->font->crisp},
                        .trace = trace_glyph,
                        .source = source};
}

static void write_outline(Coat *coat, const Glyph *glyph, dip_point pen, dip_color color)
{
    GlyphSource source = {coat->item->instance, glyph, coat->spread / coat->scale,
                          coat->hinted_pixels};
    PathSource path = glyph_path(coat, &source, coat->matrix, coat->font_key);
    path.position = place_glyph(coat, glyph, pen);
    Mask mask;
    Rect bounds;
    if (trace_mask(coat, &path, &mask, &bounds))
        fill_mask(coat, &mask, bounds, color);
}

static void fill_gradient(Coat *coat, const ColorLayer *layer, const PathSource *path,
                          const Mask *mask, Rect bounds, uint8_t alpha)
{
    dip_gradient gradient = layer->gradient;
    gradient.stops = &coat->item->instance->stops.items[layer->first_stop];
    gradient.focus = &layer->focus;
    gradient.transform = &layer->gradient_transform;
    PaintDesc desc = {.gradient = &gradient};
    dip_paint_simplify(&desc);
    uint64_t words[(sizeof(Paint) + DIP_MAX_STOPS * sizeof(dip_gradient_stop)) / sizeof(uint64_t)];
    Paint *paint = memset(words, 0, sizeof *paint);
    if (desc.gradient)
        dip_paint_draft(&desc, (dip_point){0, 0}, path->box, paint);
    SurfaceTransform surface = coat->surface;
    surface.matrix = path->matrix;
    surface.position = path->position;
    surface.tint = tint_pixel(surface.tint, alpha * 0x01010101U);
    Fill fill;
    coat->fill.writer = NULL;
    if (dip_fill_start(&fill, coat->context, &surface, pixel_from_color(desc.color),
                       desc.gradient ? paint : NULL))
        dip_fill_add(&fill, mask, bounds);
}

static void write_layer(Coat *coat, const ColorLayer *layer, dip_point position, dip_color color)
{
    const FontInstance *instance = coat->item->instance;
    Matrix own = transform_matrix(layer->transform);
    double scale = matrix_largest_scale(own) * coat->scale;
    GlyphSource source = {instance, &instance->glyphs.items[layer->glyph],
                          scale > 0 ? coat->spread / scale : 0, 0};
    PathSource path = glyph_path(coat, &source, matrix_multiply(coat->matrix, own),
                                 hash_bytes(coat->font_key, &own, sizeof own));
    path.position =
        point_add(position, matrix_apply(coat->matrix,
                                         (dip_point){layer->transform.dx, layer->transform.dy}));
    Mask mask;
    Rect bounds;
    if (!trace_mask(coat, &path, &mask, &bounds))
        return;
    dip_color own_color = layer->has_text_color ? color : layer->color;
    own_color.a = (uint8_t)divide_255((uint32_t)layer->color.a * color.a);
    if (coat->kind == COAT_SILHOUETTE)
        fill_mask(coat, &mask, bounds, color);
    else if (layer->gradient.stop_count == 0)
        fill_mask(coat, &mask, bounds, own_color);
    else
        fill_gradient(coat, layer, &path, &mask, bounds, own_color.a);
}

/* Writes a stamp whose corner is in the text's units, and copies around it if the coat is grown. */
static void write_stamps(const Coat *coat, const BatchState *batch_state, Stamp stamp,
                         dip_point corner, double rings_wanted)
{
    int32_t rings = ceil_int(min_real(rings_wanted, MOST_BITMAP_RINGS));
    size_t side = 2 * (size_t)rings + 1;
    if (rect_is_empty(coat->surface.clip) ||
        !dip_writer_open(coat->context->writer, batch_state, side * side))
        return;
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

static void write_from_page(const Coat *coat, const Glyph *glyph, dip_point pen, dip_color color)
{
    const Font *font = coat->item->instance->font;
    BatchState batch_state = coat->context->batch_state;
    batch_state.texture = font->pages.items[glyph->page];
    batch_state.crisp = font->crisp;
    dip_size size = {floor_int(glyph->right - glyph->left + 0.5),
                     floor_int(glyph->bottom - glyph->top + 0.5)};
    Stamp stamp = {.matrix = coat->matrix,
                   .frame = rect_translate(rect_of_size(size), glyph->page_x, glyph->page_y),
                   .tint = tint_pixel(pixel_from_color(color), coat->surface.tint)};
    write_stamps(coat, &batch_state, stamp,
                 (dip_point){pen.x + glyph->left * coat->scale, pen.y + glyph->top * coat->scale},
                 coat->spread / coat->scale);
}

/* Stretches a frame over a box. In a silhouette, a colour matrix gives it the coat's colour. */
static void write_picture(const Coat *coat, BatchState batch_state, Stamp stamp, Box box,
                          dip_color color)
{
    dip_size size = rect_size(stamp.frame);
    stamp.matrix =
        matrix_multiply(coat->surface.matrix, (Matrix){(box.right - box.left) / size.width, 0, 0,
                                                       (box.bottom - box.top) / size.height});
    stamp.tint = tint_pixel(pixel_from_color(color), coat->surface.tint);
    Constant matrix = dip_built_in_constants()[CONSTANT_COLOR_MATRIX];
    if (coat->kind == COAT_SILHOUETTE) {
        color = pixel_to_color(stamp.tint);
        const float silhouette[16] = {
            [12] = color.r / 255.0F, color.g / 255.0F, color.b / 255.0F, 1};
        memcpy(matrix.value, silhouette, sizeof silhouette);
        batch_state.constants = (Constants){&matrix, 1};
    }
    write_stamps(coat, &batch_state, stamp, (dip_point){box.left, box.top},
                 coat->spread * matrix_largest_scale(coat->surface.matrix));
}

void dip_coat_image(Coat *coat, const TextRun *run, Box box, dip_color color)
{
    BatchState batch_state = coat->context->batch_state;
    batch_state.texture = run->image;
    batch_state.crisp = run->font->crisp;
    write_picture(coat, batch_state, (Stamp){.frame = run->frame, .trim = run->trim}, box, color);
}

/* Like a colour glyph's layers, its image takes only the alpha of the text's colour. */
static void write_image(const Coat *coat, const Glyph *glyph, dip_point pen, dip_color color)
{
    BatchState batch_state = coat->context->batch_state;
    batch_state.texture = glyph->image;
    batch_state.crisp = coat->item->instance->font->crisp;
    batch_state.smooth = !batch_state.crisp;
    Box box = matrix_apply_box((Matrix){coat->scale, 0, 0, coat->scale}, glyph_box(glyph));
    write_picture(coat, batch_state,
                  (Stamp){.frame = rect_of_size(glyph->image->state.pixmap->size)},
                  box_translate(box, pen.x, pen.y),
                  coat->kind == COAT_SILHOUETTE ? color : (dip_color){255, 255, 255, color.a});
}

void dip_coat_glyph(Coat *coat, Glyph *glyph, dip_point pen, dip_color color)
{
    Writer *writer = coat->context->writer;
    const FontInstance *instance = coat->item->instance;
    if (glyph->form == GLYPH_IMAGE && color.a > 0 && !writer->failed)
        writer->failed = !dip_glyph_use_image(writer->renderer, instance, glyph);
    if (color.a == 0 || writer->failed)
        return;
    if (glyph->form == GLYPH_ON_PAGE) {
        write_from_page(coat, glyph, pen, color);
    } else if (glyph->form == GLYPH_IMAGE) {
        write_image(coat, glyph, pen, color);
    } else if (glyph->form == GLYPH_LAYERS) {
        for (uint32_t i = 0; i < glyph->layer_count; i++)
            write_layer(coat, &instance->layers.items[glyph->first_layer + i],
                        place_glyph(coat, glyph, pen), color);
    } else {
        write_outline(coat, glyph, pen, color);
    }
}

static void trace_box(const void *source, Tracer *tracer, Coverage coverages[2])
{
    coverages[0] = dip_trace_box(tracer, *(const Box *)source);
}

/* Where the text is square to the screen, a box lies on whole pixels and is at least one thick. */
void dip_coat_box(Coat *coat, Box box, dip_color color)
{
    PathSource path = {.matrix = coat->surface.matrix,
                       .position = coat->origin,
                       .trace = trace_box,
                       .source = &box};
    if (matrix_is_upright(path.matrix)) {
        box = matrix_apply_box(path.matrix, box_translate(box, 0, -coat->baseline));
        dip_point corner = round_to((dip_point){box.left, box.top}, coat->steps);
        dip_point far = round_to((dip_point){box.right, box.bottom}, coat->steps);
        dip_point size =
            round_to((dip_point){box.right - box.left, box.bottom - box.top}, coat->steps);
        /* A highlight must meet its neighbours, and a rule be as thick on each line. */
        if (coat->kind != COAT_HIGHLIGHTS && path.matrix.xx != 0)
            far.y = corner.y + max_real(size.y, 1);
        else if (coat->kind != COAT_HIGHLIGHTS)
            far.x = corner.x + max_real(size.x, 1);
        box = (Box){corner.x, corner.y, far.x, far.y};
        path.matrix = (Matrix){1, 0, 0, 1};
    }
    path.box = box;
    path.key = hash_bytes(hash_bytes(0, &box, sizeof box), &path.matrix, sizeof path.matrix);
    Mask mask;
    Rect bounds;
    if (color.a > 0 && trace_mask(coat, &path, &mask, &bounds))
        fill_mask(coat, &mask, bounds, color);
}
