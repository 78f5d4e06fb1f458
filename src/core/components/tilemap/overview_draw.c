/* Overviews in the render list, and their quads.
 *
 * Whether a view shows an overview is decided when it registers. A draw may still override the
 * material, so the tiles that have to be drawn after all are gathered only when it is known. */
#include "core/components/tilemap/overview.h"
#include "core/primitive/tile_mapping.h"

enum {
    STRIP_ROWS = 4 /* On a layer that sorts by y, an entry is a strip of this many texels. */
};

/* An entry's share of an overview. */
struct OverviewPart {
    const Node *node;
    RenderList *list;
    Area area;
    OverviewLevel chosen;
    double top, bottom; /* Its rows of texels. They are infinite unless it is a strip. */
};

typedef struct PageDrawing {
    Writer *writer;
    const OverviewPart *part;
    BatchState batch_state;
    TileView view; /* The view's units are texels. */
    TileMapping mapping;
    Box texels; /* The texels that the entry covers. */
    Pixel tint;
} PageDrawing;

static bool add_part(Registration *registration, OverviewPart part, double y)
{
    dip_renderer *renderer = registration->base.renderer;
    Arena *arena = &registration->list->arena;
    OverviewPart *kept = dip_arena_allocate(renderer, arena, 1, sizeof *kept);
    Run *run = kept ? dip_arena_allocate(renderer, arena, 1, sizeof *run) : NULL;
    if (!run)
        return false;
    *kept = part;
    *run = (Run){.node = part.node, .overview = kept};
    Entry entry = node_entry(part.node);
    entry.y = y;
    entry.data = run;
    return list_add(registration, entry);
}

static Box intersect_boxes(Box a, Box b)
{
    return (Box){max_real(a.left, b.left), max_real(a.top, b.top), min_real(a.right, b.right),
                 min_real(a.bottom, b.bottom)};
}

/* Returns the texels of the node that an area touches. */
static Box area_texels(const Node *node, const Area *area, dip_point texel)
{
    return intersect_boxes(box_texels(box_on_map(node, area->bounds), texel),
                           box_texels(node->box, texel));
}

bool dip_overview_register(Registration *registration, const Node *node, OverviewLevel chosen)
{
    const Tilemap *map = node->content;
    OverviewPart part = {node, registration->list, registration->area, chosen, -INFINITY, INFINITY};
    if (!(part.area.layer_view->flags & DIP_LAYER_Y_SORT))
        return add_part(registration, part, node->member.position.y);

    /* A strip that is drawn as tiles has those whose bases lie in it. */
    dip_point texel = texel_size(map, chosen.level);
    Box texels = area_texels(node, &part.area, texel);
    texels = box_union(texels, box_add(texels, box_texels(box_negate(map->reach), texel)));
    int64_t last = (int64_t)floor(texels.bottom / STRIP_ROWS);
    for (int64_t strip = (int64_t)floor(texels.top / STRIP_ROWS); strip <= last; strip++) {
        part.top = (double)(strip * STRIP_ROWS);
        part.bottom = part.top + STRIP_ROWS;
        double y = min_real(node_point_on_layer(node, (dip_point){0, part.top * texel.y}).y,
                            node_point_on_layer(node, (dip_point){0, part.bottom * texel.y}).y);
        if (!add_part(registration, part, y))
            return false;
    }
    return true;
}

/* Gathers the tiles of an entry. */
static bool gather_tiles(dip_renderer *renderer, const OverviewPart *part, Run *run)
{
    const Tilemap *map = part->node->content;
    double height = texel_size(map, part->chosen.level).y;
    Box bases = {0, part->top * height, 0, part->bottom * height};
    Area area = part->area;
    bool is_strip = isfinite(part->top);
    if (is_strip) {
        Box box = node_box_on_layer(part->node, box_add(bases, map->reach));
        area.bounds = intersect_boxes(area.bounds, (Box){-INFINITY, box.top, INFINITY, box.bottom});
    }
    PlacedTile *tiles = NULL;
    size_t count = 0;
    if (area.bounds.top <= area.bounds.bottom &&
        !dip_tilemap_gather(renderer, part->list, part->node, &area, &tiles, &count))
        return false;
    *run = (Run){.node = part->node, .tiles = tiles};
    for (size_t i = 0; i < count; i++) {
        double y = (double)grid_base(&map->grid, tiles[i].cell.x, tiles[i].cell.y).y;
        if (y >= bases.top && y < bases.bottom)
            tiles[run->count++] = tiles[i];
    }
    return true;
}

/* Returns how far to fade a tile so that, with the overview over it, its opacity is unchanged. */
static float tile_share(double overview_share, double opacity)
{
    return (float)((1 - overview_share) / (1 - overview_share * min_real(opacity, 1)));
}

static void draw_fading_tiles(const DrawContext *context, const OverviewPart *part, const Run *run,
                              dip_blend blend)
{
    const Tilemap *map = part->node->content;
    Writer *writer = context->writer;
    float *shares =
        dip_arena_allocate(writer->renderer, &part->list->arena, run->count, sizeof *shares);
    /* Only under normal blending and erasing does the overview hide any of the tiles. */
    double alpha = blend == DIP_BLEND_NORMAL || blend == DIP_BLEND_ERASE
                       ? pixel_alpha(draw_state_tint(&context->state, context->layer_view)) / 255.0
                       : 0;
    for (size_t i = 0; shares && i < run->count; i++) {
        ThumbnailKey key = {run->tiles[i].tile & DIP_TILE_NUMBER,
                            (int8_t)min_int(part->chosen.level, 0), .is_filtered = true};
        const Thumbnail *thumbnail =
            dip_thumbnail_fetch(writer->renderer, &map->overview->thumbnails, map, key);
        if (thumbnail)
            shares[i] = tile_share(part->chosen.share, alpha * thumbnail->opacity);
        else
            shares = NULL;
    }
    if (shares)
        dip_tilemap_draw_run(context, run, shares);
    else
        writer->failed = true;
}

/* Mip levels start to mix in late, but after the first they mix in at once. A page's level changes
 * when its less shrunk axis needs it, so the other axis must mix evenly on both sides of that. */
static double even_footprint(double footprint)
{
    if (footprint >= 2)
        return footprint;
    return 1 / (0.5 + (1 / footprint - 0.5) * (2 * LEAST_PLAIN_SCALE - 1));
}

static MipFootprint page_footprint(Matrix matrix)
{
    MipFootprint footprint = matrix_footprint(matrix);
    if (fabs(footprint.u - footprint.v) <= footprint.u / SHARE_ONE)
        return footprint;
    return (MipFootprint){even_footprint(footprint.u), even_footprint(footprint.v)};
}

/* Writes the quad for a part of a page, which is sampled as if all of the page were drawn. */
static void write_page(const PageDrawing *drawing, dip_point origin, Rect part)
{
    Writer *writer = drawing->writer;
    TileQuad whole = {.left = (int64_t)origin.x,
                      .top = (int64_t)origin.y,
                      .frame = {0, 0, PAGE_SIDE, PAGE_SIDE},
                      .tint = drawing->tint};
    ShrunkFrame shrunk;
    bool minifies = writer->object->sampler == DIP_SAMPLER_LINEAR &&
                    dip_writer_shrink(writer, page_footprint(drawing->view.matrix), &whole.frame,
                                      &whole.trim, &shrunk);
    TileQuad cut = whole;
    cut.trim = (Trim){(uint16_t)part.left, (uint16_t)part.top, (uint16_t)(PAGE_SIDE - part.right),
                      (uint16_t)(PAGE_SIDE - part.bottom)};
    Quad *quad = writer_next_quad(writer);
    if (!dip_map_any_tile(&drawing->mapping, &cut, quad))
        return;
    if (quad->kind != QUAD_OBLIQUE) {
        TileMapping clipped = drawing->mapping;
        clipped.clip = quad_bounds(quad);
        dip_map_any_tile(&clipped, &whole, quad);
    }
    if (!minifies || dip_writer_minify(writer, quad, &shrunk))
        writer_keep_quad(writer);
}

/* A search needs only the pixels that pages may cover, for when the material has changed. */
static void write_cover(const PageDrawing *drawing, Rect pixels)
{
    Writer *writer = drawing->writer;
    BatchState batch_state = drawing->batch_state;
    batch_state.texture = writer->renderer->resources->white;
    if (!dip_writer_open(writer, &batch_state, 1))
        return;
    quad_set_solid(writer_next_quad(writer), pixels, PIXEL_WHITE);
    writer_keep_quad(writer);
}

static void draw_page(PageDrawing *drawing, PageKey key)
{
    Writer *writer = drawing->writer;
    const Node *node = drawing->part->node;
    const Tilemap *map = node->content;
    const Area *area = &drawing->part->area;
    Rect part = texels_within(drawing->texels, key.origin, (Rect){0, 0, PAGE_SIDE, PAGE_SIDE});
    Box box = box_translate(box_of_rect(part), key.origin.x, key.origin.y);
    box = node_box_on_layer(node, texels_box(box, texel_size(map, key.level)));
    Rect pixels = rect_intersect(layer_view_pixels(area->layer_view, box), drawing->view.clip);
    if (rect_is_empty(part) || rect_is_empty(pixels) || !area_touches(area, box))
        return;
    if (writer->purpose == PURPOSE_SEARCH) {
        write_cover(drawing, pixels);
        return;
    }
    OverviewPage *page = dip_overview_find_page(map->overview, key);
    if (!page)
        page = dip_overview_add_page(writer->renderer, map->overview, key);
    if (!page || !dip_overview_refresh(writer->renderer, map->overview, page)) {
        writer->failed = true;
        return;
    }
    drawing->batch_state.texture = page->texture;
    if (page->texture && dip_writer_open(writer, &drawing->batch_state, 1))
        write_page(drawing, key.origin, part);
}

static void draw_pages(const DrawContext *context, const OverviewPart *part, dip_sampler sampler)
{
    const Node *node = part->node;
    dip_point texel = texel_size(node->content, part->chosen.level);
    LayerView placed = dip_tilemap_place(node, *context->layer_view);
    DrawState faded = context->state;
    faded.opacity *= (float)part->chosen.share;
    PageDrawing drawing = {
        .writer = context->writer,
        .part = part,
        .batch_state = context->batch_state,
        .view = {matrix_multiply(placed.matrix, (Matrix){texel.x, 0, 0, texel.y}),
                 {placed.origin.x / texel.x, placed.origin.y / texel.y},
                 placed.anchor,
                 placed.viewport,
                 placed.clip},
        .texels = intersect_boxes(box_texels(node->box, texel),
                                  (Box){-INFINITY, part->top, INFINITY, part->bottom}),
        .tint = draw_state_tint(&faded, &placed)};
    Box wanted = intersect_boxes(drawing.texels, area_texels(node, &part->area, texel));
    if (wanted.left >= wanted.right || wanted.top >= wanted.bottom ||
        !dip_tile_mapping_make(&drawing.view, sampler, PAGE_SIDE, &drawing.mapping))
        return;
    Rect pages = box_pixels(box_texels(wanted, (dip_point){PAGE_SIDE, PAGE_SIDE}),
                            rect_grow((Rect){0}, INT32_MAX - 1));
    for (int32_t y = pages.top; y < pages.bottom; y++) {
        for (int32_t x = pages.left; x < pages.right && !context->writer->failed; x++)
            draw_page(&drawing, (PageKey){{(double)x * PAGE_SIDE, (double)y * PAGE_SIDE},
                                          part->chosen.level,
                                          sampler == DIP_SAMPLER_LINEAR});
    }
}

void dip_overview_draw(const DrawContext *context, const OverviewPart *part)
{
    Writer *writer = context->writer;
    Overview *overview = writer->failed ? NULL : dip_overview_ensure(writer->renderer, part->node);
    if (!overview) {
        writer->failed = true;
        return;
    }
    overview->type_bit = writer->type_bit;
    dip_overview_follow_atlas(writer->renderer, overview, writer->purpose == PURPOSE_SEARCH);

    /* A shader reads its tile's own texels, and every blend must leave the empty cells alone. Point
     * samples have no blur to fade into, and gain nothing on a small map. */
    const Material *material = writer->material ? writer->material : context->batch_state.material;
    OverviewLevel chosen = part->chosen;
    bool shows_pages =
        !material->shader && !blend_changes_under_transparency(material->blend) &&
        (material->sampler == DIP_SAMPLER_LINEAR || (chosen.share == 1 && !chosen.is_small));
    Run run = {0};
    if ((!shows_pages || chosen.share < 1) && !gather_tiles(writer->renderer, part, &run))
        writer->failed = true;
    else if (run.count > 0 && shows_pages)
        draw_fading_tiles(context, part, &run, material->blend);
    else if (run.count > 0)
        dip_tilemap_draw_run(context, &run, NULL);
    /* A material that has changed may have shown pages before. */
    if (shows_pages || writer->purpose == PURPOSE_SEARCH)
        draw_pages(context, part, material->sampler);
}
