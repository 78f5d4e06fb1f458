/* Reads what Tiled's tilesets say about single tiles: animations, classes, properties and collision
 * shapes. */
#include "core/assets/tiled/tiled.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PROPERTY_STEPS = 256
};

/* Before Tiled 1.2, JSON has an object of tiles by id, instead of an array. */
const Element *dip_tiled_first_tile(Reading *reading, const Element *tileset)
{
    const Element *tiles = dip_child(tileset, "tiles");
    return tiles && tiles->kind == ELEMENT_OBJECT
               ? tiles->first
               : dip_first_item(reading, tileset, "tiles", "tile");
}

static uint32_t number_from_key(Reading *reading, const Tileset *tileset, const Element *member)
{
    char *end = NULL;
    unsigned long id = strtoul(member->name, &end, 10);
    if (end == member->name || *end || id > DIP_MAX_FRAMES)
        dip_reading_fail(reading, member, DIP_ERROR_FORMAT, "\"%.60s\" is not a tile's id",
                         member->name);
    return tileset->first_tile + (uint32_t)id;
}

uint32_t dip_tiled_tile_number(Reading *reading, const Tileset *tileset, const Element *tile)
{
    if (tile->parent->kind == ELEMENT_OBJECT)
        return number_from_key(reading, tileset, tile);
    return tileset->first_tile + (uint32_t)read_int(reading, tile, "id", -1, 0, DIP_MAX_FRAMES);
}

/* One step of an animation, as the file gives it. */
typedef struct TileStep {
    int32_t id, milliseconds;
} TileStep;

/* Returns whether the animation goes on. As in the editor, it stops at a step with no duration. */
static bool add_step(Tiled *tiled, const Tileset *tileset, const Element *where, TileStep step,
                     dip_animation_step *added)
{
    uint32_t shown = tileset->first_tile + (uint32_t)step.id;
    if (!tileset_has(tiled, tileset, shown))
        dip_reading_fail(&tiled->reading, where, DIP_ERROR_FORMAT,
                         "the animation needs tile %d of its tileset, which has no picture",
                         step.id);
    *added = (dip_animation_step){(int32_t)shown - 1, max_int(step.milliseconds, 1) / 1000.0};
    return step.milliseconds > 0;
}

static dip_animation_desc read_animation(Tiled *tiled, const Tileset *tileset, const Element *tile)
{
    Reading *reading = &tiled->reading;
    const Element *frame = dip_first_item(
        reading, is_xml(tile) ? dip_child(tile, "animation") : tile, "animation", "frame");
    dip_animation_step *steps = frame ? dip_reading_allocate(reading, &reading->arena,
                                                             dip_count_items(frame), sizeof *steps)
                                      : NULL;
    dip_animation_desc animation = {.steps = steps};
    for (; steps && frame && animation.mode != DIP_PLAY_ONCE; frame = dip_next_item(frame)) {
        TileStep step = {.id = read_int(reading, frame, "tileid", -1, 0, DIP_MAX_FRAMES)};
        step.milliseconds = read_int(reading, frame, "duration", 0, 0, 1000 * DIP_MAX_STEP_SECONDS);
        if (!add_step(tiled, tileset, frame, step, &steps[animation.step_count++]))
            animation.mode = DIP_PLAY_ONCE;
    }
    return animation;
}

/* Reads a property such as "animation-frame3" as a whole number up to `highest`. Returns -1 if the
 * property is missing or out of range. */
static int32_t numbered_property(dip_properties properties, const char *name, size_t number,
                                 int32_t highest)
{
    char key[48];
    snprintf(key, sizeof key, "%s%zu", name, number);
    const dip_property *property = dip_find_property(properties, key);
    long value = property ? strtol(property->text, NULL, 10) : -1;
    return value >= 0 && value <= highest ? (int32_t)value : -1;
}

/* The editor also plays animations that an XML tile has as properties, in hundredths of a second,
 * as the game The Mana World wrote them. */
static dip_animation_desc read_property_animation(Tiled *tiled, const Tileset *tileset,
                                                  const Element *tile, dip_properties properties)
{
    Reading *reading = &tiled->reading;
    size_t most =
        properties.count / 2 < MOST_PROPERTY_STEPS ? properties.count / 2 : MOST_PROPERTY_STEPS;
    dip_animation_step *steps =
        dip_find_property(properties, "animation-frame0")
            ? dip_reading_allocate(reading, &reading->arena, most, sizeof *steps)
            : NULL;
    dip_animation_desc animation = {.steps = steps};
    for (size_t i = 0; steps && i < most && animation.mode != DIP_PLAY_ONCE; i++) {
        TileStep step = {
            numbered_property(properties, "animation-frame", i, DIP_MAX_FRAMES),
            10 * numbered_property(properties, "animation-delay", i, 100 * DIP_MAX_STEP_SECONDS)};
        if (step.id < 0 || step.milliseconds < 0)
            break;
        if (!add_step(tiled, tileset, tile, step, &steps[animation.step_count++]))
            animation.mode = DIP_PLAY_ONCE;
    }
    return animation;
}

static void animate_tile(Tiled *tiled, const Tileset *tileset, const Element *element,
                         const dip_map_tile *tile)
{
    Reading *reading = &tiled->reading;
    dip_animation_desc animation = read_animation(tiled, tileset, element);
    if (animation.step_count == 0 && is_xml(element))
        animation = read_property_animation(tiled, tileset, element, tile->properties);
    int32_t *index = animation.step_count > 0
                         ? dip_reading_allocate(reading, &reading->arena, 1, sizeof *index)
                         : NULL;
    if (!index || !dip_reading_check(reading, element,
                                     ARRAY_RESERVE(reading->renderer, tiled->animations,
                                                   tiled->animations.count + 1)))
        return;
    *index = (int32_t)tiled->animations.count;
    tiled->animations.items[tiled->animations.count++] = animation;
    tiled->frames.items[tile->tile - 1].tile_animation = index;
}

static void keep_tile(Tiled *tiled, const Element *where, dip_map_tile tile)
{
    Reading *reading = &tiled->reading;
    if ((tile.class_name[0] || tile.properties.count > 0 || tile.shape_count > 0) &&
        dip_reading_check(reading, where,
                          ARRAY_RESERVE(reading->renderer, tiled->tiles, tiled->tiles.count + 1)))
        tiled->tiles.items[tiled->tiles.count++] = tile;
}

static void read_tile(Tiled *tiled, const Tileset *tileset, const Element *element)
{
    Reading *reading = &tiled->reading;
    dip_map_tile tile = {.tile = dip_tiled_tile_number(reading, tileset, element)};
    if (reading->failed || !tileset_has(tiled, tileset, tile.tile))
        return; /* The editor keeps what it knew of tiles that an image no longer has. */
    tile.class_name = tiled_keep_class(tiled, element);
    tile.properties = dip_tiled_read_properties(tiled, element);
    dip_tiled_read_shapes(tiled, dip_child(element, "objectgroup"), &tile);
    keep_tile(tiled, element, tile);
    animate_tile(tiled, tileset, element, &tile);
    tiled->is_usable[tile.tile - 1] &= !reading->failed;
    dip_tiled_set_aside(tiled, tile.tile, tile.tile + 1);
}

/* Before Tiled 1.2, JSON lists the tiles' properties separately, and their types in the same
 * order. */
static void read_old_tile_properties(Tiled *tiled, const Tileset *tileset)
{
    const Element *all = dip_child(tileset->element, "tileproperties");
    const Element *all_types = dip_child(tileset->element, "tilepropertytypes");
    const Element *types = NULL;
    for (const Element *values = all ? all->first : NULL; values && !tiled->reading.failed;
         values = values->next) {
        types = types && types->next && strcmp(types->next->name, values->name) == 0
                    ? types->next
                    : dip_child(all_types, values->name);
        uint32_t number = number_from_key(&tiled->reading, tileset, values);
        if (tileset_has(tiled, tileset, number))
            keep_tile(
                tiled, values,
                (dip_map_tile){.tile = number,
                               .class_name = "",
                               .properties = dip_tiled_read_old_properties(tiled, values, types)});
    }
}

static dip_map_tileset describe_tileset(Tiled *tiled, const Tileset *tileset)
{
    const Element *element = tileset->element;
    for (uint32_t tile = tileset->first_tile; tile < tileset->end_tile; tile++)
        tiled->is_usable[tile - 1] = tileset_has(tiled, tileset, tile);
    for (const Element *tile = dip_tiled_first_tile(&tiled->reading, element);
         tile && !tiled->reading.failed; tile = dip_next_item(tile))
        read_tile(tiled, tileset, tile);
    read_old_tile_properties(tiled, tileset);
    return (dip_map_tileset){.name = tiled_keep(tiled, element, "name"),
                             .class_name = tiled_keep(tiled, element, "class"),
                             .first_tile = tileset->first_tile,
                             .properties = dip_tiled_read_properties(tiled, element)};
}

/* Merges each run of entries for the same tile into one. Returns how many entries are left. */
static size_t join_tiles(dip_map_tile *tiles, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        dip_map_tile tile = tiles[i];
        if (kept > 0 && tiles[kept - 1].tile == tile.tile) {
            dip_map_tile other = tiles[--kept];
            tile = tile.class_name[0] || tile.shape_count > 0 ? tile : other;
            tile.properties =
                tiles[i].properties.count > 0 ? tiles[i].properties : other.properties;
        }
        tiles[kept++] = tile;
    }
    return kept;
}

void dip_tiled_finish_tilesets(Tiled *tiled)
{
    dip_map_info *info = &tiled->map->info;
    tiled->is_usable = dip_reading_allocate(&tiled->reading, &tiled->reading.arena,
                                            tiled->frames.count, sizeof *tiled->is_usable);
    dip_map_tileset *tilesets = tiled_allocate(tiled, tiled->tilesets.count, sizeof *tilesets);
    for (size_t i = 0; tilesets && i < tiled->tilesets.count && !tiled->reading.failed; i++)
        tilesets[i] = describe_tileset(tiled, &tiled->tilesets.items[i]);
    dip_map_tile *tiles = tiled_allocate(tiled, tiled->tiles.count, sizeof *tiles);
    if (!tiles)
        return;
    for (size_t i = 0; i < tiled->tiles.count; i++)
        tiles[i] = tiled->tiles.items[i];
    qsort(tiles, tiled->tiles.count, sizeof *tiles, dip_map_tiles_compare);
    info->tilesets = tilesets;
    info->tileset_count = tiled->tilesets.count;
    info->tiles = tiles;
    info->tile_count = join_tiles(tiles, tiled->tiles.count);
    info->atlas = dip_atlas_create(tiled->reading.renderer,
                                   &(dip_atlas_desc){.frames = tiled->frames.items,
                                                     .frame_count = tiled->frames.count,
                                                     .animations = tiled->animations.items,
                                                     .animation_count = tiled->animations.count});
    dip_reading_check(&tiled->reading, tiled->root, info->atlas.id);
}
