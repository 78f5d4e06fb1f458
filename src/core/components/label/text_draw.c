/* Writes a text layout as coats, and composes those that would otherwise show through each other.
 */
#include "core/components/label/coat.h"
#include "core/record/compose/composing.h"
#include "core/text/carets.h"

/* Some coats, to be drawn aside and blended as one picture. */
typedef struct CoatGroup {
    const Coat *coat;
    void (*write)(const Coat *coat);
    dip_point anchor; /* Of the view that the group lies in. */
} CoatGroup;

/* Writes with the material that the draw has chosen, but with another blend mode. */
static void write_blended(Coat coat, dip_blend blend, void (*write)(const Coat *coat))
{
    Writer *writer = coat.context->writer;
    const Material *overriding = writer->material;
    Material material = *context_material(coat.context);
    material.blend = blend;
    DrawContext context = *coat.context;
    context.batch_state.material = &material;
    coat.context = &context;
    dip_writer_close(writer);
    writer->material = NULL;
    write(&coat);
    dip_writer_close(writer);
    writer->material = overriding;
}

static void write_inside(Writer *writer, const LayerView *view, void *context)
{
    const CoatGroup *group = context;
    Coat coat = *group->coat;
    DrawContext inner = *coat.context;
    inner.layer_view = view;
    coat.context = &inner;
    coat.surface.position =
        point_add(coat.surface.position, point_subtract(view->anchor, group->anchor));
    coat.surface.clip = rect_intersect(view->clip, writer->wanted);
    coat.surface.tint = PIXEL_WHITE;
    if (!rect_is_empty(coat.surface.clip))
        write_blended(coat, DIP_BLEND_NORMAL, group->write);
}

/* A blend that wipes cannot be applied to the picture, since it would reach beyond the glyphs. */
static bool can_compose(const Coat *coat)
{
    return coat->context->writer->purpose == PURPOSE_RENDER &&
           !blend_changes_under_transparency(context_material(coat->context)->blend);
}

/* The group lies in a view of plain pixels, which count from a whole pixel near the text. */
static void write_composed(const Coat *coat, uint8_t alpha, void (*write)(const Coat *coat))
{
    const DrawContext *context = coat->context;
    const SurfaceTransform *surface = &coat->surface;
    Box box = box_translate(matrix_apply_box(surface->matrix, coat->layout->drawable.box),
                            surface->position.x, surface->position.y);
    LayerView view = *context->layer_view;
    view.matrix = (Matrix){1, 0, 0, 1};
    view.origin = view.anchor = (dip_point){0, 0};
    view.clip = surface->clip;
    view.tint = pixel_to_color(surface->tint);
    view.opacity = (float)alpha / 255;
    GroupStyle style = *dip_plain_style();
    style.blend = context_material(context)->blend;
    GroupForm form = {&style, box_clamp(box, view.viewport), GLYPH_MARGIN, .is_composed = true};
    dip_write_group(
        context->writer, &view,
        &(GroupDraw){form, write_inside, .context = &(CoatGroup){coat, write, view.anchor}});
}

static void write_coat(const Coat *coat)
{
    dip_coat_write(*coat);
}

/* Translucent glyphs are cut out of their outline, so that it does not show through them. */
static void write_hollow_outline(const Coat *coat)
{
    dip_coat_write(*coat);
    Coat cut = *coat;
    cut.spread = 0;
    write_blended(cut, DIP_BLEND_ERASE, write_coat);
}

/* The outlines of neighbouring glyphs overlap, so a translucent coat of them is composed. */
static void write_silhouette(Coat coat, dip_color color, bool is_hollow)
{
    coat.kind = COAT_SILHOUETTE;
    coat.color = color;
    coat.color.a = (uint8_t)min_int((color.a * 255 + coat.full_alpha / 2) / coat.full_alpha, 255);
    uint8_t alpha = coat.color.a;
    if (alpha == 0)
        return;
    if (coat.spread > 0 && (alpha < 255 || is_hollow) && can_compose(&coat)) {
        coat.color.a = 255;
        write_composed(&coat, alpha, is_hollow ? write_hollow_outline : write_coat);
    } else {
        dip_coat_write(coat);
    }
}

static void write_coats(const Coat *glyphs)
{
    const TextLayout *layout = glyphs->layout;
    const TextPaint *paint = &layout->paint;
    Coat coat = *glyphs;
    coat.kind = COAT_HIGHLIGHTS;
    if (layout->is_decorated)
        dip_coat_write(coat);
    coat.spread = paint->outline_width;
    coat.shift = matrix_apply(coat.surface.matrix,
                              (dip_point){paint->shadow_offset.x, paint->shadow_offset.y});
    write_silhouette(coat, paint->shadow_color, false);
    coat.shift = (dip_point){0, 0};
    write_silhouette(coat, paint->outline_color, layout->least_alpha < coat.full_alpha);
    dip_coat_write(*glyphs);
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

/* Returns the user value of the run whose cluster is under a pick's pixel, or zero. */
static uint64_t pick_run(const Writer *writer, const TextLayout *layout, SurfaceTransform surface)
{
    dip_point pixel = {writer->wanted.left + 0.5, writer->wanted.top + 0.5};
    dip_point point =
        matrix_apply(matrix_invert(surface.matrix), point_subtract(pixel, surface.position));
    TextBlock block = layout_block(layout);
    TextPlace place = dip_line_near(&block, point.y);
    point = point_subtract(point, place.placed->origin);
    Box line = line_box(place.line);
    for (; place.cluster < place.line->ink_end && point.y >= line.top && point.y < line.bottom;
         place.cluster++) {
        const Cluster *cluster = &place.placed->paragraph->clusters[place.cluster];
        const TextRun *run =
            point.x >= cluster->left && point.x < cluster->left + cluster_advance(cluster)
                ? layout_run_at(layout, place_offset(place))
                : NULL;
        if (run && place.placed->first_order + cluster->order < layout->revealed)
            return run->user;
    }
    return 0;
}

static void write_text(const DrawContext *context, const TextLayout *layout,
                       SurfaceTransform surface)
{
    if (context->writer->picks_by_shape)
        write_box(context, surface, layout->block.metrics.box);
    Coat coat = {.context = context,
                 .layout = layout,
                 .surface = surface,
                 .kind = COAT_GLYPHS,
                 .full_alpha = 255};
    const TextPaint *paint = &layout->paint;
    bool has_coats =
        paint->outline_color.a > 0 || paint->shadow_color.a > 0 || layout->is_decorated;
    bool is_faded = pixel_alpha(surface.tint) < 255 || layout->most_alpha < 255;
    if (has_coats && is_faded && layout->most_alpha > 0 && can_compose(&coat)) {
        coat.full_alpha = layout->most_alpha;
        write_composed(&coat, layout->most_alpha, write_coats);
    } else {
        write_coats(&coat);
    }
}

void dip_text_layout_write(const DrawContext *context, const Drawable *drawable,
                           SurfaceTransform surface)
{
    const TextLayout *layout = (const TextLayout *)drawable;
    Writer *writer = context->writer;
    bool picks_runs = writer->purpose == PURPOSE_PICK && layout->run_count > 0;
    uint64_t run_user = picks_runs ? pick_run(writer, layout, surface) : 0;
    if (run_user != 0) {
        dip_writer_close(writer);
        writer->picked_first_quad = writer->record->quads.count;
    }
    write_text(context, layout, surface);
    if (run_user != 0) {
        dip_writer_close(writer);
        writer->picked_end_quad = writer->record->quads.count;
        writer->picked_run_user = run_user;
    }
}
