/* Makes shadow casters of the shapes in a map's layer: its tiles' collision shapes, and its plain
 * objects. */
#include "core/assets/tiled/map.h"
#include "core/components/group/group_node.h"
#include "core/components/sprite/sprite.h"
#include "core/components/tilemap/tilemap.h"
#include "core/scene/group.h"

#include <diptych/group.h>
#include <diptych/light.h>
#include <diptych/sprite.h>

#include <string.h>

/* With this many chords for each square root of its radius, a quarter of a circle is never more
 * than a quarter of a unit from them. */
#define CHORDS_PER_ROOT 1.12
#define MOST_CHORDS 64
#define IDENTITY ((Matrix){1, 0, 0, 1})

typedef struct MapCasting {
    dip_renderer *renderer;
    const dip_map_info *map;
    const dip_map_casters_desc *desc;
    dip_node group;
    dip_point offset; /* From the map layer's coordinates to the group's. */
    const Node *tilemap;
    ARRAY(dip_point) points; /* The outline of the shape in hand. */
} MapCasting;

static Placement parent_placement(const Scene *scene, const Member *member)
{
    return dip_group_placement(scene, member_parent(scene, member));
}

static Placement flip_placement(dip_flip flip, dip_size size)
{
    bool x = flip & DIP_FLIP_X;
    bool y = flip & DIP_FLIP_Y;
    return (Placement){{x ? -1 : 1, 0, 0, y ? -1 : 1}, {x ? size.width : 0, y ? size.height : 0}};
}

static bool add_point(MapCasting *casting, dip_point point)
{
    size_t count = casting->points.count;
    if (count > 0 && point_equal(point, casting->points.items[count - 1]))
        return true;
    if (!ARRAY_RESERVE(casting->renderer, casting->points, count + 1))
        return false;
    casting->points.items[casting->points.count++] = point;
    return true;
}

/* A rectangle, an ellipse and a capsule are each a box with rounded corners. */
static bool trace_rounded(MapCasting *casting, const dip_map_object *shape)
{
    Box box = box_from_public((dip_box){0, 0, shape->box.width, shape->box.height});
    dip_point radius = {(box.right - box.left) / 2, (box.bottom - box.top) / 2};
    if (shape->shape != DIP_OBJECT_ELLIPSE)
        radius.x = radius.y = shape->shape == DIP_OBJECT_CAPSULE ? min_real(radius.x, radius.y) : 0;
    int chords =
        ceil_int(clamp_real(CHORDS_PER_ROOT * sqrt(max_real(radius.x, radius.y)), 2, MOST_CHORDS));
    for (int corner = 0; corner < 4; corner++) {
        dip_point center = {corner % 3 == 0 ? box.right - radius.x : box.left + radius.x,
                            corner < 2 ? box.bottom - radius.y : box.top + radius.y};
        for (int i = 0; i <= chords; i++) {
            dip_point way = dip_direction(90 * (corner + (double)i / chords));
            if (!add_point(casting,
                           (dip_point){center.x + way.x * radius.x, center.y + way.y * radius.y}))
                return false;
        }
    }
    return true;
}

/* A point and a text have no outline. */
static bool trace_shape(MapCasting *casting, const dip_map_object *shape)
{
    casting->points.count = 0;
    if (shape->shape == DIP_OBJECT_RECTANGLE || shape->shape == DIP_OBJECT_ELLIPSE ||
        shape->shape == DIP_OBJECT_CAPSULE)
        return trace_rounded(casting, shape);
    for (size_t i = 0; i < shape->point_count; i++) {
        if (!add_point(casting, shape->points[i]))
            return false;
    }
    return true;
}

/* As in the editor, the shape is projected first, and then turned about its position. `outer` takes
 * the result to the map's layer. */
static bool cast_shape(MapCasting *casting, const dip_map_object *shape, Matrix projection,
                       Placement outer)
{
    const char *wanted = casting->desc->class_name;
    if (!shape->visible || (wanted && strcmp(shape->class_name, wanted) != 0))
        return true;
    if (!trace_shape(casting, shape))
        return false;
    if (casting->points.count < 2)
        return true;
    dip_point turn = dip_direction(shape->rotation_degrees);
    Matrix matrix = matrix_multiply((Matrix){turn.x, -turn.y, turn.y, turn.x}, projection);
    Placement place = placement_nest(outer, (Placement){matrix, shape->position});
    for (size_t i = 0; i < casting->points.count; i++)
        casting->points.items[i] = matrix_apply(place.matrix, casting->points.items[i]);
    dip_node_desc node = {
        .parent = casting->group,
        .position = {place.offset.x + casting->offset.x, place.offset.y + casting->offset.y}};
    dip_caster_desc caster = {.points = casting->points.items,
                              .point_count = casting->points.count,
                              .is_open = shape->shape == DIP_OBJECT_POLYLINE,
                              .is_lit = casting->desc->is_lit};
    return dip_caster_create(casting->renderer, &node, &caster).id != 0;
}

/* `texels` takes a point of the tile's picture to the map's layer. */
static bool cast_tile(MapCasting *casting, const dip_map_tile *tile, Placement texels)
{
    for (size_t i = 0; i < tile->shape_count; i++) {
        if (!cast_shape(casting, &tile->shapes[i], IDENTITY, texels))
            return false;
    }
    return true;
}

static bool cast_cell(MapCasting *casting, dip_cell cell, uint32_t tile)
{
    const dip_map_tile *found = tile ? dip_map_find_tile(casting->map, tile) : NULL;
    if (!found)
        return true;
    const Node *node = casting->tilemap;
    const Tilemap *tilemap = node->content;
    Stamp stamp = dip_tile_stamp(tilemap, tile, tile_frame(tilemap, tile));
    Base base = grid_base(&tilemap->grid, cell.x, cell.y);
    dip_point corner = {(double)base.x + stamp.corner.x, (double)base.y + stamp.corner.y};
    Placement units = placement_nest(parent_placement(casting->renderer->scene, &node->member),
                                     (Placement){node->matrix, node->member.position});
    return cast_tile(casting, found,
                     placement_nest(placement_nest(units, (Placement){stamp.matrix, corner}),
                                    flip_placement(stamp.flip, rect_size(stamp.frame))));
}

static bool cast_chunk(void *context, Chunk *chunk, Rect cells)
{
    for (int32_t y = cells.top; y < cells.bottom; y++) {
        for (int32_t x = cells.left; x < cells.right; x++) {
            if (!cast_cell(context, (dip_cell){x, y}, *chunk_tile(chunk, (dip_cell){x, y})))
                return false;
        }
    }
    return true;
}

/* The program may have destroyed the sprite, as when a coin is picked up. */
static bool cast_tile_object(MapCasting *casting, const dip_map_object *object)
{
    dip_renderer *renderer = casting->renderer;
    const dip_map_tile *tile = dip_map_find_tile(casting->map, object->tile);
    dip_sprite_info sprite;
    if (!tile || !dip_sprite_exists(renderer, object->sprite) ||
        dip_sprite_get(renderer, object->sprite, &sprite) != DIP_OK || !sprite.visible)
        return true;
    dip_size size = {sprite.frame.width, sprite.frame.height};
    Box frame = box_about_pivot(size.width, size.height, sprite.pivot);
    const Member *member = &find_sprite(renderer, __func__, object->sprite)->member;
    Matrix matrix = matrix_scale_and_turn(sprite.scale, short_direction(sprite.rotation_degrees));
    Placement pivot = placement_nest(parent_placement(renderer->scene, member),
                                     (Placement){matrix, sprite.position});
    return cast_tile(
        casting, tile,
        placement_nest(placement_nest(pivot, (Placement){IDENTITY, {frame.left, frame.top}}),
                       flip_placement(sprite.flip, size)));
}

static bool cast_layer(MapCasting *casting, const dip_map_layer *layer)
{
    if (layer->kind == DIP_MAP_TILES && dip_node_exists(casting->renderer, layer->tilemap)) {
        casting->tilemap = dip_node_find(casting->renderer, __func__, layer->tilemap, NULL);
        const Tilemap *tilemap = casting->tilemap->content;
        return rect_is_empty(tilemap->extent) ||
               dip_chunks_walk(&tilemap->chunks, tilemap->extent, cast_chunk, casting);
    }
    Matrix projection = map_projection(&casting->map->grid);
    for (size_t i = 0; i < layer->object_count; i++) {
        const dip_map_object *object = &layer->objects[i];
        if (!(object->shape == DIP_OBJECT_TILE
                  ? cast_tile_object(casting, object)
                  : cast_shape(casting, object, projection, (Placement){.matrix = IDENTITY})))
            return false;
    }
    return true;
}

static bool check_layer(dip_renderer *renderer, const char *caller, const dip_map_info *map,
                        const dip_map_layer *layer)
{
    if (!dip_check_pointer(renderer, caller, "layer", layer))
        return false;
    size_t index = ((uintptr_t)layer - (uintptr_t)map->layers) / sizeof *layer;
    if (index >= map->layer_count)
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: the layer is not one of this map's", caller);
    else if (layer->kind != DIP_MAP_TILES && layer->kind != DIP_MAP_OBJECTS)
        dip_fail(renderer, DIP_ERROR_ARGUMENT,
                 "%s: the layer \"%.100s\" has no shapes; give a tile layer or an object layer",
                 caller, layer->name);
    else
        return pool_find(renderer, &renderer->scene->layers, caller, layer->layer.id) != NULL;
    return false;
}

dip_node dip_map_create_casters(dip_renderer *renderer, dip_map map, const dip_map_layer *layer,
                                const dip_node_desc *node, const dip_map_casters_desc *desc)
{
    static const dip_map_casters_desc defaults;
    desc = desc ? desc : &defaults;
    const Map *found = dip_check_open(renderer, __func__)
                           ? pool_find(renderer, renderer->maps, __func__, map.id)
                           : NULL;
    if (!found || !CHECK_DESC(renderer, __func__, "desc", desc) ||
        !check_layer(renderer, __func__, &found->info, layer))
        return (dip_node){0};
    dip_node group = dip_group_add(renderer, __func__, node, NULL);
    if (!group.id)
        return group;

    const Scene *scene = renderer->scene;
    dip_point from = scene_layer(scene, id_slot(layer->layer.id))->offset;
    dip_point to =
        member_layer(scene, &dip_node_find(renderer, __func__, group, NULL)->member)->offset;
    MapCasting casting = {.renderer = renderer,
                          .map = &found->info,
                          .desc = desc,
                          .group = group,
                          .offset = {from.x - to.x, from.y - to.y}};
    bool is_complete = cast_layer(&casting, layer);
    dip_free(renderer, casting.points.items);
    if (!is_complete)
        dip_node_destroy(renderer, group);
    return is_complete ? group : (dip_node){0};
}
