/* Destroys maps, and looks up their layers, objects, tiles and properties. */
#include "core/assets/tiled/map.h"

#include "core/components/atlas/atlas.h"
#include "core/scene/scene.h"

#include <stdlib.h>

bool dip_maps_create(dip_renderer *renderer)
{
    renderer->maps = dip_pool_create(
        renderer,
        (Pool){.noun = "map", .item_size = sizeof(Map), .limit = DIP_MAX_MAPS, .page_shift = 2});
    return renderer->maps != NULL;
}

void dip_maps_destroy(dip_renderer *renderer)
{
    Pool *pool = renderer->maps;
    for (uint32_t slot = 0; pool && slot < pool->generations.count; slot++) {
        if (pool_id(pool, slot))
            dip_arena_free(renderer, &((Map *)pool_at(pool, slot))->arena);
    }
    dip_pool_destroy(renderer, pool);
}

/* The program may have destroyed any of the map's parts already. */
dip_result dip_map_destroy(dip_renderer *renderer, dip_map map)
{
    Map *found = dip_check_open(renderer, __func__)
                     ? pool_find(renderer, renderer->maps, __func__, map.id)
                     : NULL;
    if (!found)
        return dip_failure(renderer);
    for (size_t i = 0; i < found->info.layer_count; i++) {
        if (pool_has(&renderer->scene->layers, found->info.layers[i].layer.id))
            dip_layer_destroy(renderer, found->info.layers[i].layer);
    }
    for (int i = 0; i < MAP_BLENDS; i++) {
        if (pool_has(&renderer->resources->materials, found->materials[i].id))
            dip_material_destroy(renderer, found->materials[i]);
    }
    if (pool_has(renderer->atlases, found->info.atlas.id))
        dip_atlas_destroy(renderer, found->info.atlas);
    dip_arena_free(renderer, &found->arena);
    dip_pool_retire(renderer->maps, id_slot(map.id));
    dip_pool_recycle(renderer->maps, id_slot(map.id));
    return DIP_OK;
}

const dip_map_info *dip_map_get(dip_renderer *renderer, dip_map map)
{
    const Map *found = renderer ? pool_find(renderer, renderer->maps, __func__, map.id) : NULL;
    return found ? &found->info : NULL;
}

const dip_map_layer *dip_map_find_layer(const dip_map_info *map, const char *name)
{
    for (size_t i = 0; map && name && i < map->layer_count; i++) {
        if (strcmp(map->layers[i].name, name) == 0)
            return &map->layers[i];
    }
    return NULL;
}

/* Finds an object by `name`, or by `id` if `name` is NULL. */
static const dip_map_object *find_object(const dip_map_info *map, const char *name, int32_t id)
{
    for (size_t layer = 0; map && layer < map->layer_count; layer++) {
        for (size_t i = 0; i < map->layers[layer].object_count; i++) {
            const dip_map_object *object = &map->layers[layer].objects[i];
            if (name ? strcmp(object->name, name) == 0 : object->id == id)
                return object;
        }
    }
    return NULL;
}

const dip_map_object *dip_map_find_object(const dip_map_info *map, const char *name)
{
    return name ? find_object(map, name, 0) : NULL;
}

const dip_map_object *dip_map_find_object_by_id(const dip_map_info *map, int32_t id)
{
    return id ? find_object(map, NULL, id) : NULL;
}

const dip_map_object *dip_map_next_object(const dip_map_info *map, const char *class_name,
                                          const dip_map_object *after)
{
    for (size_t i = 0; map && i < map->layer_count; i++) {
        const dip_map_layer *layer = &map->layers[i];
        size_t next = 0;
        if (after) {
            size_t index = ((uintptr_t)after - (uintptr_t)layer->objects) / sizeof *after;
            if (index >= layer->object_count)
                continue;
            next = index + 1;
            after = NULL;
        }
        for (; next < layer->object_count; next++) {
            if (!class_name || strcmp(layer->objects[next].class_name, class_name) == 0)
                return &layer->objects[next];
        }
    }
    return NULL;
}

int dip_map_tiles_compare(const void *first, const void *second)
{
    uint32_t a = ((const dip_map_tile *)first)->tile;
    uint32_t b = ((const dip_map_tile *)second)->tile;
    return (a > b) - (a < b);
}

const dip_map_tile *dip_map_find_tile(const dip_map_info *map, uint32_t tile)
{
    if (!map || map->tile_count == 0)
        return NULL;
    return bsearch(&(dip_map_tile){.tile = tile & DIP_TILE_NUMBER}, map->tiles, map->tile_count,
                   sizeof *map->tiles, dip_map_tiles_compare);
}

const dip_property *dip_find_property(dip_properties properties, const char *name)
{
    for (size_t i = 0; name && i < properties.count; i++) {
        if (strcmp(properties.items[i].name, name) == 0)
            return &properties.items[i];
    }
    return NULL;
}

double dip_find_number(dip_properties properties, const char *name, double fallback)
{
    const dip_property *property = dip_find_property(properties, name);
    return property ? property->number : fallback;
}
