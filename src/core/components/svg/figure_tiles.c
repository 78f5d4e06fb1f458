/* Paints a shape with a pattern, at the size at which it is shown.
 *
 * One tile is drawn aside, on a whole number of pixels, and repeated as an image, which leaves no
 * seams. Tiles that are too large for that are few, and each is drawn in its place through a mask.
 */
#include "core/components/svg/figure_draw.h"

#include "core/record/compose/effects.h"
#include "core/record/compose/offscreens.h"
#include "core/record/compose/stages.h"

enum {
    LARGEST_TILE = 1024, /* In pixels. */
    BORDER = 1,
    MOST_PLACED_TILES = 64
};

typedef struct TileWalk {
    FigurePen pen;
    const Figure *figure;
    LayerView view; /* Of the tile that is drawn aside. */
    Box cells;      /* Or the columns and rows that are drawn in their places. */
} TileWalk;

static void write_tile(Writer *writer, void *context)
{
    (void)writer;
    const TileWalk *walk = context;
    dip_figure_write_plain(&walk->pen, &walk->view, walk->figure->paint.tiling->tile);
}

/* Copies the tile, and around it the sides of its neighbours. */
static void write_bordered(Writer *writer, void *context)
{
    const TileWalk *walk = context;
    dip_size size = rect_size(walk->view.clip);
    Rect whole = {0, 0, size.width + 2 * BORDER, size.height + 2 * BORDER};
    Offscreen *tile = dip_compose_tile(writer, size, false, write_tile, context);
    for (int32_t i = 0; tile && i < 9; i++) {
        Rect place = rect_translate(rect_of_size(size), BORDER + (i % 3 - 1) * size.width,
                                    BORDER + (i / 3 - 1) * size.height);
        dip_draw_offscreen(writer, tile,
                           offscreen_copy(rect_intersect(place, whole), place.left, place.top),
                           (OffscreenPaint){.tint = PIXEL_WHITE, .blend = DIP_BLEND_REPLACE});
    }
    if (tile)
        dip_offscreen_hand_to_stage(writer, tile);
}

static void repeat_image(TileWalk *walk, const LayerView *view, dip_size size)
{
    Writer *writer = walk->pen.writer;
    const Figure *figure = walk->figure;
    const Tiling *tiling = figure->paint.tiling;
    walk->view = dip_place_pixels(rect_of_size(size), unscaled_surface(size));
    walk->view.matrix = (Matrix){size.width / tiling->size.x, 0, 0, size.height / tiling->size.y};
    size = (dip_size){size.width + 2 * BORDER, size.height + 2 * BORDER};
    /* A shader may read beyond the frame, where a larger offscreen has leftovers. */
    DrawContext context = {.writer = writer, .batch_state = walk->pen.batch_state};
    bool is_shaded = context_material(&context)->shader != NULL;
    Offscreen *tile = dip_compose_tile(writer, size, is_shaded, write_bordered, walk);
    if (!tile)
        return;
    dip_pattern pattern = {.box = {0, 0, tiling->size.x, tiling->size.y},
                           .extend = DIP_EXTEND_REPEAT,
                           .transform = &tiling->transform};
    Paint paint = {0};
    dip_paint_draft(
        &(PaintDesc){.pattern = &pattern, .texture = tile->texture, .frame = rect_of_size(size)},
        figure->shape->drawable.origin, figure->box, &paint);
    paint.parameter = BORDER;
    dip_figure_fill(&walk->pen, view, figure, (FigurePaint){figure->paint.color, .paint = &paint});
    dip_writer_close(writer);
    dip_offscreen_hand_to_stage(writer, tile);
    /* Drawing what there is so far frees the offscreens for the tiles that follow. */
    if (writer->renderer->offscreens->busy_bytes > writer->renderer->cache.budget)
        dip_stage_cut(writer);
}

static void place_tiles(Writer *writer, const LayerView *view, void *context)
{
    (void)writer;
    const TileWalk *walk = context;
    const Tiling *tiling = walk->figure->paint.tiling;
    Box cells = walk->cells;
    for (int32_t row = 0; row < cells.bottom - cells.top; row++) {
        for (int32_t column = 0; column < cells.right - cells.left; column++) {
            dip_transform place = translation((cells.left + column) * tiling->size.x,
                                              (cells.top + row) * tiling->size.y);
            LayerView inner;
            if (view_enter_transform(view, transform_multiply(tiling->transform, place), &inner))
                dip_figure_write(&walk->pen, &inner, tiling->clipped);
        }
    }
    GroupStyle style = {.opacity = 1, .blend = DIP_BLEND_KEEP_INSIDE, .mask = DIP_MASK_ALPHA};
    Figure solid = *walk->figure;
    solid.paint = (FigurePaint){.color = solid.paint.color};
    const Figure *children[] = {&solid};
    Figure mask = {
        .group = {
            IDENTITY, {&style, solid.box, solid.margin, true, false}, children, 1, NULL, NULL}};
    dip_figure_write_plain(&walk->pen, view, &mask);
}

/* Returns the columns and rows of the tiles that the viewport shows of the shape. */
static Box find_cells(const LayerView *view, const Figure *figure)
{
    const Tiling *tiling = figure->paint.tiling;
    Box shown =
        box_translate(box_grow(box_of_rect(view->viewport), 1), -view->anchor.x, -view->anchor.y);
    shown = box_intersect(matrix_apply_box(matrix_invert(view->matrix), shown), figure->box);
    if (!box_has_area(shown))
        return (Box){0};
    shown = transform_apply_box(transform_invert(tiling->transform), shown);
    return (Box){floor(shown.left / tiling->size.x), floor(shown.top / tiling->size.y),
                 ceil(shown.right / tiling->size.x), ceil(shown.bottom / tiling->size.y)};
}

void dip_figure_tile(const FigurePen *pen, const LayerView *view, const Figure *figure)
{
    const Tiling *tiling = figure->paint.tiling;
    TileWalk walk = {.pen = *pen, .figure = figure, .cells = find_cells(view, figure)};
    walk.pen.is_in_tile = true;
    Matrix matrix = matrix_multiply(view->matrix, transform_matrix(tiling->transform));
    dip_point pixels = {tiling->size.x * point_length((dip_point){matrix.xx, matrix.yx}),
                        tiling->size.y * point_length((dip_point){matrix.xy, matrix.yy})};
    double count = (walk.cells.right - walk.cells.left) * (walk.cells.bottom - walk.cells.top);
    if (max_real(pixels.x, pixels.y) > LARGEST_TILE && count <= MOST_PLACED_TILES &&
        !pen->is_in_tile) {
        GroupForm form = {dip_plain_style(), figure->box, figure->margin, true, false};
        if (count > 0)
            dip_write_group(pen->writer, view, &(GroupDraw){form, place_tiles, .context = &walk});
    } else {
        repeat_image(&walk, view,
                     (dip_size){floor_int(clamp_real(pixels.x + 0.5, 1, LARGEST_TILE)),
                                floor_int(clamp_real(pixels.y + 0.5, 1, LARGEST_TILE))});
    }
}
