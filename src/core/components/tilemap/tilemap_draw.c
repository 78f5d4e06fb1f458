/* Turns the tiles of a map into quads. A tile goes through the map's tile mapping if it can, and is
 * otherwise written as a stamp. */
#include "core/components/tilemap/overview.h"
#include "core/primitive/tile_mapping.h"

LayerView dip_tilemap_place(const Node *node, LayerView layer_view)
{
    dip_point position = node->member.position;
    if (matrix_equal(node->matrix, (Matrix){1, 0, 0, 1}) && !(layer_view.flags & DIP_LAYER_SNAP)) {
        layer_view.origin =
            (dip_point){layer_view.origin.x - position.x, layer_view.origin.y - position.y};
    } else {
        Matrix matrix = matrix_multiply(layer_view.matrix, node->matrix);
        layer_view.anchor = layer_view_position(&layer_view, position, matrix_is_whole(matrix));
        layer_view.origin = (dip_point){0, 0};
        layer_view.matrix = matrix;
    }
    layer_view.clip = layer_view_clip(&layer_view, node->clip);
    return layer_view;
}

/* `placed` is from dip_tilemap_place(). */
static bool map_units(const Tilemap *map, const LayerView *placed, dip_sampler sampler,
                      TileMapping *mapping)
{
    TileView view = {placed->matrix, placed->origin, placed->anchor, placed->viewport,
                     placed->clip};
    return dip_tile_mapping_make(&view, sampler, map->atlas->longest_side, mapping);
}

bool dip_tilemap_pixel_offset(const dip_renderer *renderer, const Node *node,
                              const LayerView *layer_view, int64_t *x, int64_t *y)
{
    const Tilemap *map = node->content;
    LayerView placed = dip_tilemap_place(node, *layer_view);
    TileMapping mapping;
    const Material *material = material_in_slot(renderer->resources, node->member.material);
    if (map->leaves_mapping || material->shader || dip_tilemap_is_too_fine(node, map, layer_view) ||
        !map_units(map, &placed, material->sampler, &mapping) || mapping.kind != QUAD_COPY)
        return false;
    *x = mapping.to_pixel_x;
    *y = mapping.to_pixel_y;
    return true;
}

/* Three turns of 60 degrees are both flips. */
static dip_flip tile_flip(const Tilemap *map, uint32_t tile)
{
    uint32_t flip =
        (tile & DIP_TILE_FLIP_X ? DIP_FLIP_X : 0U) | (tile & DIP_TILE_FLIP_Y ? DIP_FLIP_Y : 0U);
    return tile_turns(map, tile) == 3 ? flip ^ DIP_FLIP_XY : flip;
}

/* This fills the quad field by field, because building a struct and copying it would stall the
 * processor on every tile. */
static void place_tile_quad(const Tilemap *map, PlacedTile placed, const AtlasFrame *shown,
                            TileQuad *tile_quad)
{
    const Box *box = &tile_frame(map, placed.tile)->tile_box;
    Base base = grid_base(&map->grid, placed.cell.x, placed.cell.y);
    dip_size size = rect_size(shown->rect);
    tile_quad->transposed = tile_is_transposed(map, placed.tile);
    tile_quad->left = base.x + (int32_t)box->left;
    tile_quad->top =
        base.y + (int32_t)box->bottom - (tile_quad->transposed ? size.width : size.height);
    tile_quad->frame = shown->rect;
    tile_quad->trim = shown->trim;
    tile_quad->flip = tile_flip(map, placed.tile);
}

Stamp dip_tile_stamp(const Tilemap *map, uint32_t tile, const AtlasFrame *shown)
{
    Box box = tile_frame(map, tile)->tile_box;
    dip_size size = rect_size(shown->rect);
    Matrix matrix = {(box.right - box.left) / size.width, 0, 0,
                     (box.bottom - box.top) / size.height};
    dip_flip flip = tile_flip(map, tile);
    if (tile_is_transposed(map, tile)) {
        box = dip_tile_box(map, tile);
        matrix = (Matrix){0, matrix.yy, matrix.xx, 0};
        flip = (flip & DIP_FLIP_X) << 1 | (flip & DIP_FLIP_Y) >> 1;
    }
    dip_point turn = dip_direction(tile_turns(map, tile) % 3 * 60);
    matrix = matrix_multiply((Matrix){turn.x, -turn.y, turn.y, turn.x}, matrix);

    dip_point half = matrix_apply(matrix, (dip_point){size.width / 2.0, size.height / 2.0});
    return (Stamp){
        .matrix = matrix,
        .corner = {(box.left + box.right) / 2 - half.x, (box.top + box.bottom) / 2 - half.y},
        .frame = shown->rect,
        .trim = shown->trim,
        .flip = flip};
}

/* Places a tile that is scaled, off the tile mapping or turned by 60 degrees. */
static Stamp place_tile_stamp(const Tilemap *map, const LayerView *layer_view, PlacedTile placed,
                              const AtlasFrame *shown)
{
    Stamp stamp = dip_tile_stamp(map, placed.tile, shown);
    Base base = grid_base(&map->grid, placed.cell.x, placed.cell.y);
    stamp.matrix = matrix_multiply(layer_view->matrix, stamp.matrix);
    stamp.corner = layer_view_to_surface(
        layer_view, (dip_point){(double)base.x + stamp.corner.x, (double)base.y + stamp.corner.y});
    return stamp;
}

/* Writes tiles for as long as they are plain copies from one texture, and returns how many. */
static size_t copy_tiles(Writer *writer, const Tilemap *map, const TileMapping *mapping, Pixel tint,
                         const PlacedTile *tiles, size_t count)
{
    const Texture *texture = writer->batch_state.texture;
    const Rect clip = mapping->clip;
    Quad *quads = writer_next_quad(writer);
    size_t i = 0;
    for (; i < count && tiles[i].tile <= DIP_TILE_NUMBER; i++) {
        const AtlasFrame *frame = tile_frame(map, tiles[i].tile);
        if (!frame->tile_is_plain || frame->texture != texture)
            break;
        Base base = grid_base(&map->grid, tiles[i].cell.x, tiles[i].cell.y);
        int64_t left = base.x + mapping->to_pixel_x + (int64_t)frame->tile_box.left;
        int64_t top = base.y + mapping->to_pixel_y + (int64_t)frame->tile_box.top;
        dip_size size = rect_size(frame->rect);
        if (left < clip.left || top < clip.top || left + size.width > clip.right ||
            top + size.height > clip.bottom)
            break;
        quad_set_copy(&quads[i], rect_translate(rect_of_size(size), (int32_t)left, (int32_t)top),
                      frame->rect.left, frame->rect.top, tint);
    }
    writer_keep_quads(writer, i, QUAD_COPY, tint);
    return i;
}

static void write_tile_quad(Writer *writer, const TileMapping *mapping, TileQuad *tile_quad)
{
    ShrunkFrame shrunk;
    Matrix matrix = mapping->matrix;
    if (tile_quad->transposed)
        matrix = (Matrix){matrix.xy, matrix.xx, matrix.yy, matrix.yx};
    bool minifies = mapping->kind != QUAD_COPY && writer_minifies(writer, matrix) &&
                    dip_writer_shrink(writer, matrix_footprint(matrix), &tile_quad->frame,
                                      &tile_quad->trim, &shrunk);
    Quad *quad = writer_next_quad(writer);
    if (map_tile(mapping, tile_quad, quad) &&
        (!minifies || dip_writer_minify(writer, quad, &shrunk)))
        writer_keep_quad(writer);
}

void dip_tilemap_draw_run(const DrawContext *context, const Run *run, const float *shares)
{
    const Tilemap *map = run->node->content;
    Writer *writer = context->writer;
    LayerView layer_view = dip_tilemap_place(run->node, *context->layer_view);
    Pixel tint = draw_state_tint(&context->state, &layer_view);
    BatchState batch_state = context->batch_state;
    TileQuad tile_quad = {.tint = tint};
    TileMapping mapping;
    if (!map_units(map, &layer_view, batch_state.material->sampler, &mapping))
        return;
    for (size_t i = 0; i < run->count; i++) {
        const AtlasFrame *frame = tile_frame(map, run->tiles[i].tile);
        const AtlasFrame *shown = frame_shown(frame);
        if (shares)
            tile_quad.tint = tint = pixel_from_faded_color(
                context->state.tint, context->state.opacity * layer_view.opacity * shares[i]);
        if (batch_state.texture != shown->texture) {
            batch_state.texture = shown->texture;
            if (!dip_writer_open(writer, &batch_state, run->count - i))
                return;
        }
        if (frame->tile_is_aligned && tile_turns(map, run->tiles[i].tile) % 3 == 0) {
            place_tile_quad(map, run->tiles[i], shown, &tile_quad);
            size_t first = writer->record->quads.count;
            write_tile_quad(writer, &mapping, &tile_quad);
            writer_note_frame(writer, first, shown->rect, shown->trim);
        } else {
            Stamp stamp = place_tile_stamp(map, &layer_view, run->tiles[i], shown);
            stamp.tint = tint;
            writer_add_stamp(writer, &layer_view, layer_view.clip, &stamp);
        }
        if (mapping.kind == QUAD_COPY && !writer->object->is_shaded)
            i += copy_tiles(writer, map, &mapping, tint, run->tiles + i + 1, run->count - i - 1);
    }
}

void dip_tilemap_draw(dip_batch *base, void *user)
{
    (void)user;
    const Batch *batch = (const Batch *)base;
    for (size_t i = 0; i < base->count; i++) {
        const Run *run = batch->entries[i]->data;
        DrawContext context = node_draw_context(batch, i, run->node);
        if (run->overview)
            dip_overview_draw(&context, run->overview);
        else
            dip_tilemap_draw_run(&context, run, NULL);
    }
}
