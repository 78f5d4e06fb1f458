/* Fuzzes the reader of Tiled's maps, tilesets and templates. */
#include "fuzz/bundle.h"

#include <math.h>

static uint64_t load(dip_renderer *renderer, const char *path)
{
    return dip_map_load(renderer, path, NULL).id;
}

/* NOLINTNEXTLINE(misc-no-recursion): the nesting is limited. */
static void touch_properties(dip_properties properties)
{
    for (size_t i = 0; i < properties.count; i++) {
        const dip_property *property = &properties.items[i];
        ck_assert(dip_find_property(properties, property->name));
        ck_assert_int_le(property->type, DIP_PROPERTY_LIST);
        touch_text(property->type_name);
        touch_text(property->text);
        touch_properties(property->members);
    }
}

static void touch_objects(const dip_map_object *objects, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        touch_text(objects[i].name);
        touch_text(objects[i].class_name);
        touch_text(objects[i].text);
        touch_properties(objects[i].properties);
        for (size_t point = 0; point < objects[i].point_count; point++)
            ck_assert(isfinite(objects[i].points[point].x) && isfinite(objects[i].points[point].y));
    }
}

static void show(dip_renderer *renderer, uint64_t id, dip_layer layer)
{
    (void)layer;
    const dip_map_info *map = dip_map_get(renderer, (dip_map){id});
    touch_text(map->class_name);
    touch_properties(map->properties);
    for (size_t i = 0; i < map->layer_count; i++) {
        ck_assert(dip_map_find_layer(map, map->layers[i].name));
        touch_text(map->layers[i].class_name);
        touch_properties(map->layers[i].properties);
        touch_objects(map->layers[i].objects, map->layers[i].object_count);
    }
    for (const dip_map_object *object = NULL; (object = dip_map_next_object(map, NULL, object));)
        touch_text(object->class_name);
    for (size_t i = 0; i < map->tileset_count; i++) {
        touch_text(map->tilesets[i].name);
        touch_properties(map->tilesets[i].properties);
    }
    for (size_t i = 0; i < map->tile_count; i++) {
        ck_assert_ptr_eq(dip_map_find_tile(map, map->tiles[i].tile), &map->tiles[i]);
        touch_text(map->tiles[i].class_name);
        touch_properties(map->tiles[i].properties);
        touch_objects(map->tiles[i].shapes, map->tiles[i].shape_count);
    }
    dip_box bounds = map->exported_bounds;
    ck_assert(isfinite(bounds.x + bounds.y) && bounds.width >= 0 && bounds.height >= 0);
    bundle_paint(renderer, (dip_point){bounds.x + bounds.width / 2, bounds.y + bounds.height / 2});
    assert_done(renderer,
                dip_pick(renderer, (dip_point){32, 20}, &(dip_pick_desc){.mode = DIP_PICK_ALPHA},
                         &(dip_hit){0}) == DIP_OK);
}

static dip_result destroy(dip_renderer *renderer, uint64_t id)
{
    return dip_map_destroy(renderer, (dip_map){id});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bundle_try(data, size, (Loader){load, show, destroy});
    return 0;
}
