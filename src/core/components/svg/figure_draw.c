/* Writes a picture's figures into the frame record. */
#include "core/components/svg/figure_draw.h"

#include "core/base/hash.h"
#include "core/record/compose/offscreens.h"
#include "core/record/cull.h"
#include "core/record/fill.h"
#include "core/record/tracing.h"

/* Gives a copy of a gradient the picture's colour, in the stops that have a share of it. */
static const Paint *recolor_stops(FigurePaint given, dip_color color, Paint *paint)
{
    memcpy(paint, given.paint, sizeof *paint + given.paint->stop_count * sizeof(dip_gradient_stop));
    for (uint32_t i = 0; i < paint->stop_count; i++) {
        uint8_t share = given.current_shares[i];
        dip_color added = color_multiply(color, (dip_color){share, share, share, share});
        dip_color *own = &paint->stops[i].color;
        *own = (dip_color){(uint8_t)min_int(own->r + added.r, 255),
                           (uint8_t)min_int(own->g + added.g, 255),
                           (uint8_t)min_int(own->b + added.b, 255),
                           (uint8_t)divide_255(own->a * (255U - share + added.a))};
    }
    paint->key = hash_bytes(0, paint->stops, paint->stop_count * sizeof(dip_gradient_stop));
    return paint;
}

static void fill_with_current_stops(const FigurePen *pen, const LayerView *view,
                                    const Figure *figure, FigurePaint paint)
{
    uint64_t words[(sizeof(Paint) + DIP_MAX_STOPS * sizeof(dip_gradient_stop)) / sizeof(uint64_t)];
    paint.paint = recolor_stops(paint, pen->color, (Paint *)(void *)words);
    dip_figure_fill(pen, view, figure, paint);
}

void dip_figure_fill(const FigurePen *pen, const LayerView *view, const Figure *figure,
                     FigurePaint paint)
{
    Writer *writer = pen->writer;
    DrawContext context = {.writer = writer, .layer_view = view, .batch_state = pen->batch_state};
    SurfaceTransform surface = {.matrix = view->matrix,
                                .position =
                                    layer_view_to_surface(view, figure->shape->drawable.origin),
                                .clip = rect_intersect(view->clip, writer->wanted)};
    dip_color color = paint.is_current ? color_multiply(pen->color, paint.color) : paint.color;
    surface.tint = pixel_from_faded_color(
        paint.paint ? color_multiply(view->tint, color) : view->tint, view->opacity);
    Mask mask;
    Rect bounds;
    Fill fill;
    if (!dip_shape_mask(&context, figure->shape, &surface, figure->part, &mask, &bounds) ||
        !dip_fill_start(&fill, &context, &surface, pixel_from_color(color), paint.paint))
        return;
    if (paint.paint && paint.paint->texture) {
        fill.batch_state.crisp = paint.is_pixelated;
        fill.batch_state.smooth = !paint.is_pixelated;
    }
    dip_fill_add(&fill, &mask, bounds);
}

/* NOLINTBEGIN(misc-no-recursion): the reader bounds a figure's depth. */

void dip_figure_write_plain(const FigurePen *pen, const LayerView *view, const Figure *figure)
{
    Writer *writer = pen->writer;
    FigurePen plain = *pen;
    plain.batch_state =
        (BatchState){.kind = OBJECT_QUADS, .material = &writer->renderer->offscreens->plain};
    const WriterDraw outer = writer_draw(writer);
    dip_writer_close(writer);
    writer_set_draw(writer, (WriterDraw){0});
    dip_figure_write(&plain, view, figure);
    dip_writer_close(writer);
    writer_set_draw(writer, outer);
}

/* The children of a group, as one view shows them. */
typedef struct ChildWalk {
    const FigurePen *pen;
    const FigureGroup *group;
    const LayerView *view;
} ChildWalk;

static void write_range(void *context, size_t first, size_t end, Overlap overlap)
{
    (void)overlap;
    const ChildWalk *walk = context;
    const Writer *writer = walk->pen->writer;
    writer->renderer->visits.primitives += end - first;
    for (size_t i = first; i < end && !writer->failed; i++) {
        const Figure *child = walk->group->children[i];
        if (writer_wants(writer,
                         rect_intersect(layer_view_reach(walk->view, child->box, child->margin),
                                        writer->wanted)))
            dip_figure_write(walk->pen, walk->view, child);
    }
}

/* A pick leaves a mask out. */
static void write_children(Writer *writer, const LayerView *view, void *context)
{
    ChildWalk walk = *(const ChildWalk *)context;
    const FigureGroup *group = walk.group;
    walk.view = view;
    if (group->tree) {
        Cull cull =
            dip_cull_start(writer, view->matrix, layer_view_to_surface(view, (dip_point){0, 0}),
                           box_grow((Box){0}, group->form.margin + 1), view->clip);
        dip_box_tree_query(group->tree, group->count, &cull, write_range, &walk);
    } else {
        write_range(&walk, 0, group->count, OVERLAP_PART);
    }
    if (group->mask && writer->purpose == PURPOSE_RENDER)
        dip_figure_write_plain(walk.pen, view, group->mask);
}

void dip_figure_write(const FigurePen *pen, const LayerView *view, const Figure *figure)
{
    if (figure->shape) {
        if (figure->paint.tiling && pen->writer->purpose == PURPOSE_RENDER)
            dip_figure_tile(pen, view, figure);
        else if (figure->paint.current_shares)
            fill_with_current_stops(pen, view, figure, figure->paint);
        else
            dip_figure_fill(pen, view, figure, figure->paint);
        return;
    }
    LayerView inner;
    ChildWalk walk = {pen, &figure->group, NULL};
    if (!view_enter_transform(view, figure->group.transform, &inner))
        return;
    if (figure->group.form.style)
        dip_write_group(pen->writer, &inner,
                        &(GroupDraw){figure->group.form, write_children, .context = &walk});
    else
        write_children(pen->writer, &inner, &walk);
}

/* NOLINTEND(misc-no-recursion) */

/* Fills the picture's box, for a pick by shape; or all its bounds, to find damage. */
static void write_box(const DrawContext *context, const SurfaceTransform *surface, dip_point size)
{
    Writer *writer = context->writer;
    BatchState batch_state = context->batch_state;
    batch_state.texture = writer->renderer->resources->white;
    if (!dip_writer_open(writer, &batch_state, 1))
        return;
    if (writer->picks_by_shape) {
        writer_add_stamp(writer, context->layer_view, surface->clip,
                         &(Stamp){matrix_multiply(surface->matrix, (Matrix){size.x, 0, 0, size.y}),
                                  surface->position, .frame = {0, 0, 1, 1}});
    } else {
        quad_set_solid(writer_next_quad(writer), surface->clip, PIXEL_WHITE);
        writer_keep_quad(writer);
    }
}

/* A style whose clip is a rectangle. */
typedef struct CropStyle {
    uint64_t style[sizeof(GroupStyle) / sizeof(uint64_t)];
    uint64_t shape[sizeof(Shape) / sizeof(uint64_t)];
} CropStyle;

/* A blend that wipes is held to the picture's box, as a sprite's is to its frame. */
static GroupStyle *start_style(CropStyle *store, const SvgPicture *picture, dip_blend blend)
{
    GroupStyle *style = memcpy(store->style, dip_plain_style(), sizeof *style);
    style->blend = blend;
    if (!picture->is_cropped && !blend_changes_under_transparency(blend))
        return style;
    style->clip_word = COUNT_OF(store->style);
    style->clip_box = (Box){0, 0, picture->size.x, picture->size.y};
    const Shape rectangle = {
        .drawable = {.kind = dip_shape_drawable_kind(), .box = style->clip_box},
        .key = hash_bytes(0, &picture->size, sizeof picture->size),
        .form = {.size = picture->size, .clips_crisply = !picture->is_cropped}};
    memcpy(store->shape, &rectangle, sizeof rectangle);
    return style;
}

typedef struct PictureWalk {
    FigurePen pen;
    const SvgPicture *picture;
    const Material *material; /* Unless it is NULL, it replaces the draw's. */
} PictureWalk;

static void write_root(Writer *writer, const LayerView *view, void *context)
{
    PictureWalk *walk = context;
    LayerView inner;
    if (!view_enter_transform(view, walk->picture->transform, &inner))
        return;
    const Material *overriding = writer->material;
    writer->material = walk->material ? walk->material : overriding;
    dip_figure_write(&walk->pen, &inner, walk->picture->figure);
    if (walk->material)
        dip_writer_close(writer);
    writer->material = overriding;
}

/* The picture is composed if it is faded or blended, so that its parts do not show through each
 * other, and if they blend, so that they do not do so with the scene. */
void dip_svg_write(const DrawContext *context, const Drawable *drawable, SurfaceTransform surface)
{
    const SvgPicture *picture = (const SvgPicture *)drawable;
    Writer *writer = context->writer;
    if (writer->picks_by_shape || writer_finds_damage(writer)) {
        write_box(context, &surface, picture->size);
        return;
    }
    if (!picture->figure)
        return;
    LayerView view = *context->layer_view;
    view.matrix = surface.matrix;
    view.origin = (dip_point){0, 0};
    view.anchor = surface.position;
    view.clip = surface.clip;
    view.flags = 0;
    view.is_whole = false;
    view.tint = color_multiply(context->state.tint, view.tint);
    view.opacity *= context->state.opacity;

    CropStyle store;
    Material normal = *context_material(context);
    const GroupStyle *style = start_style(&store, picture, normal.blend);
    normal.blend = DIP_BLEND_NORMAL;
    PictureWalk walk = {{writer, context->batch_state, picture->color, false},
                        picture,
                        style->blend != DIP_BLEND_NORMAL ? &normal : NULL};
    bool is_composed = walk.material || picture->figure->blends || pixel_alpha(surface.tint) < 255;
    dip_write_group(writer, &view,
                    &(GroupDraw){{style, drawable->box, ANTIALIASING_MARGIN, is_composed, false},
                                 write_root,
                                 .context = &walk});
}
