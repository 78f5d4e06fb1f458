/* Tiled's tilesets. All of a map's become one atlas, in which a tile's number finds its frame. */
#include "core/assets/tiled.h"
#include "core/components/atlas.h"

#include <stdlib.h>

dip_texture dip_tiled_read_image(Tiled *tiled, const Element *owner)
{
    Reading *reading = &tiled->reading;
    const Element *image = dip_child(owner, "image");
    if (!image)
        return (dip_texture){0};
    bool xml = is_xml(image);
    dip_color key = dip_read_color(reading, xml ? image : owner, xml ? "trans" : "transparentcolor",
                                   (dip_color){0});
    const char *path = dip_read_path(reading, xml ? image : owner, xml ? "source" : "image");
    if (path)
        return dip_reading_image(reading, image, path, key);
    const Element *data = dip_child(image, "data");
    size_t size = 0;
    const uint8_t *bytes = data ? dip_tiled_base64(reading, data, &size) : NULL;
    return bytes ? dip_reading_embedded_image(reading, image, bytes, size, key) : (dip_texture){0};
}

/* Makes room for the frames up to a tile's number. */
static bool reach_tile(Tiled *tiled, Tileset *tileset, const Element *where, uint64_t tile)
{
    Reading *reading = &tiled->reading;
    if (tile > DIP_MAX_FRAMES)
        dip_reading_fail(reading, where, DIP_ERROR_LIMIT,
                         "the tiles' numbers reach %llu; the limit is %d", (unsigned long long)tile,
                         DIP_MAX_FRAMES);
    if (reading->failed ||
        !dip_reading_check(reading, where,
                           ARRAY_EXTEND(reading->renderer, tiled->frames, (size_t)tile)))
        return false;
    tileset->end_tile = tile < tileset->end_tile ? tileset->end_tile : (uint32_t)tile + 1;
    return true;
}

static void set_frame(Tiled *tiled, const Tileset *tileset, uint32_t tile, dip_texture texture,
                      dip_rect rect)
{
    dip_frame_desc *frame = &tiled->frames.items[tile - 1];
    *frame = (dip_frame_desc){.texture = texture, .rect = rect};
    bool is_plain = !tileset->fills_cell && point_equal(tileset->offset, (dip_point){0, 0});
    dip_box *box =
        is_plain ? NULL
                 : dip_reading_allocate(&tiled->reading, &tiled->reading.arena, 1, sizeof *box);
    if (!box)
        return;
    dip_size size =
        tileset->fills_cell ? tiled->map->info.grid.cell : (dip_size){rect.width, rect.height};
    dip_point scale = tileset_scale(tileset, rect, size.width, size.height);
    *box = (dip_box){.width = rect.width * scale.x, .height = rect.height * scale.y};
    box->x = (size.width - box->width) / 2 + tileset->offset.x * scale.x;
    box->y = (-size.height - box->height) / 2 + tileset->offset.y * scale.y;
    frame->tile_box = box;
    frame->tile_space = tileset->keeps_aspect ? size : (dip_size){0};
}

/* As in the editor, the image as it is now decides how many tiles there are. */
static void cut_image(Tiled *tiled, Tileset *tileset, dip_texture texture, uint32_t next)
{
    Reading *reading = &tiled->reading;
    const Element *element = tileset->element;
    dip_size size = {.width = read_int(reading, element, "tilewidth", 0, 1, DIP_MAX_SIZE)};
    size.height = read_int(reading, element, "tileheight", 0, 1, DIP_MAX_SIZE);
    int32_t margin = read_int(reading, element, "margin", 0, 0, DIP_MAX_SIZE);
    int32_t spacing = read_int(reading, element, "spacing", 0, 0, DIP_MAX_SIZE);
    dip_size grid =
        grid_frame_count(dip_texture_get_size(reading->renderer, texture), size, margin, spacing);
    int32_t count = min_int(grid.width * grid.height, (int32_t)(next - tileset->first_tile));
    if (grid.width == 0 || count == 0 ||
        !reach_tile(tiled, tileset, element, (uint64_t)tileset->first_tile + (uint64_t)count - 1))
        return;
    for (int32_t i = 0; i < count; i++)
        set_frame(tiled, tileset, tileset->first_tile + (uint32_t)i, texture,
                  rect_to_public(grid_frame_rect(i, grid.width, size, margin, spacing)));
}

/* Before Tiled 1.2, JSON has an object of tiles by id, instead of an array. */
static const Element *first_tile(Reading *reading, const Element *tileset)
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

static uint32_t tile_number(Reading *reading, const Tileset *tileset, const Element *tile)
{
    if (tile->parent->kind == ELEMENT_OBJECT)
        return number_from_key(reading, tileset, tile);
    return tileset->first_tile + (uint32_t)read_int(reading, tile, "id", -1, 0, DIP_MAX_FRAMES);
}

static void read_own_image(Tiled *tiled, Tileset *tileset, const Element *tile, uint32_t next)
{
    Reading *reading = &tiled->reading;
    uint32_t number = tile_number(reading, tileset, tile);
    dip_texture texture = dip_tiled_read_image(tiled, tile);
    if (!texture.id || number >= next || !reach_tile(tiled, tileset, tile, number))
        return;
    dip_size size = dip_texture_get_size(reading->renderer, texture);
    dip_rect rect = {.x = read_int(reading, tile, "x", 0, 0, size.width - 1)};
    rect.y = read_int(reading, tile, "y", 0, 0, size.height - 1);
    rect.width = read_int(reading, tile, "width", size.width - rect.x, 1, size.width - rect.x);
    rect.height = read_int(reading, tile, "height", size.height - rect.y, 1, size.height - rect.y);
    set_frame(tiled, tileset, number, texture, rect);
}

static void read_settings(Tiled *tiled, Tileset *tileset)
{
    static const char *const alignments[] = {"unspecified", "topleft",     "top",   "topright",
                                             "left",        "center",      "right", "bottomleft",
                                             "bottom",      "bottomright", NULL};
    static const char *const sizes[] = {"tile", "grid", NULL};
    static const char *const fills[] = {"stretch", "preserve-aspect-fit", NULL};
    Reading *reading = &tiled->reading;
    const Element *element = tileset->element;
    int alignment = dip_read_choice(reading, element, "objectalignment", alignments, true) - 1;
    if (alignment < 0)
        alignment = tiled->map->info.grid.shape == DIP_GRID_ISOMETRIC ? 7 : 6;
    int row = alignment / 3;
    tileset->alignment = (dip_vec2){(float)(alignment % 3) / 2, (float)row / 2};
    tileset->fills_cell = dip_read_choice(reading, element, "tilerendersize", sizes, true);
    tileset->keeps_aspect = dip_read_choice(reading, element, "fillmode", fills, true);
    tileset->offset =
        read_point(reading, dip_child(element, "tileoffset"), "x", "y", 0, DIP_MAX_SIZE);
}

static const Element *find_description(Reading *reading, const Chain *chain)
{
    const Element *element = chain->links[chain->count - 1];
    if (strcmp(is_xml(element) ? element->name : dip_read_text(reading, element, "type", "tileset"),
               "tileset") != 0)
        dip_reading_fail(reading, chain->links[0], DIP_ERROR_FORMAT, "\"%.300s\" is not a tileset",
                         document_path(element));
    return element;
}

/* An image that has grown since the map was saved has tiles from `next` on, which is the following
 * tileset's first. They are left out. */
static void add_tileset(Tiled *tiled, const Element *element, uint32_t first, uint32_t next)
{
    Reading *reading = &tiled->reading;
    if (!dip_reading_check(
            reading, element,
            dip_check_count(reading->renderer, "the map", "tilesets", tiled->tilesets.count + 1,
                            DIP_MAX_TILESETS) &&
                ARRAY_RESERVE(reading->renderer, tiled->tilesets, tiled->tilesets.count + 1)))
        return;
    Tileset *tileset = &tiled->tilesets.items[tiled->tilesets.count++];
    *tileset = (Tileset){.element = element, .first_tile = first, .end_tile = first};
    read_settings(tiled, tileset);
    dip_texture texture = dip_tiled_read_image(tiled, element);
    if (texture.id)
        cut_image(tiled, tileset, texture, next);
    for (const Element *tile = first_tile(reading, element); tile && !reading->failed;
         tile = dip_next_item(tile))
        read_own_image(tiled, tileset, tile, next);
}

static uint32_t read_first_tile(Reading *reading, const Element *reference, uint32_t lowest)
{
    return (uint32_t)dip_read_integer(reading, reference, "firstgid", 0, lowest, DIP_MAX_FRAMES);
}

void dip_tiled_add_tilesets(Tiled *tiled)
{
    Reading *reading = &tiled->reading;
    const Element *reference = dip_first_item(reading, tiled->root, "tilesets", "tileset");
    uint32_t first = reference ? read_first_tile(reading, reference, 1) : 0;
    while (reference && !reading->failed) {
        Chain chain = dip_tiled_follow(reading, reference, "source", NULL);
        dip_tiled_count_use(tiled, &chain);
        reference = dip_next_item(reference);
        uint32_t next = reference ? read_first_tile(reading, reference, first) : INT32_MAX;
        add_tileset(tiled, find_description(reading, &chain), first, next);
        first = next;
    }
}

uint32_t dip_tiled_map_tile(Tiled *tiled, const Element *object)
{
    Reading *reading = &tiled->reading;
    uint32_t tile = (uint32_t)dip_read_integer(reading, object, "gid", 0, 0, UINT32_MAX);
    const Element *reference = object->parent->parent ? NULL : dip_child(object->parent, "tileset");
    if (!(tile & DIP_TILE_NUMBER) || !reference)
        return tile & DIP_TILE_NUMBER ? tile : 0;
    uint32_t first =
        (uint32_t)dip_read_integer(reading, reference, "firstgid", 1, 1, tile & DIP_TILE_NUMBER);
    Chain chain = dip_tiled_follow(reading, reference, "source", NULL);
    const Element *element = find_description(reading, &chain);
    size_t index = 0;
    while (index < tiled->tilesets.count && tiled->tilesets.items[index].element != element)
        index++;
    if (index == tiled->tilesets.count)
        add_tileset(tiled, element, index > 0 ? tiled->tilesets.items[index - 1].end_tile : 1,
                    INT32_MAX);
    if (reading->failed)
        return 0;
    const Tileset *tileset = &tiled->tilesets.items[index];
    if ((tile & DIP_TILE_NUMBER) - first >= tileset->end_tile - tileset->first_tile)
        dip_reading_fail(reading, object, DIP_ERROR_FORMAT,
                         "tile %u is not in the template's tileset", tile & DIP_TILE_NUMBER);
    return tile - first + tileset->first_tile;
}

static bool has_tile(const Tiled *tiled, const Tileset *tileset, uint32_t number)
{
    return number >= tileset->first_tile && number < tileset->end_tile &&
           tiled->frames.items[number - 1].texture.id;
}

const Tileset *dip_tiled_tileset_of(Tiled *tiled, const Element *where, uint32_t tile)
{
    for (size_t i = 0; i < tiled->tilesets.count; i++) {
        if (has_tile(tiled, &tiled->tilesets.items[i], tile & DIP_TILE_NUMBER))
            return &tiled->tilesets.items[i];
    }
    dip_reading_fail(&tiled->reading, where, DIP_ERROR_FORMAT, "tile %u is in no tileset",
                     tile & DIP_TILE_NUMBER);
    return NULL;
}

/* As in the editor, it stops at a frame that has no duration. */
static void read_animation(Tiled *tiled, const Tileset *tileset, const Element *tile,
                           uint32_t number)
{
    Reading *reading = &tiled->reading;
    const Element *frame = dip_first_item(
        reading, is_xml(tile) ? dip_child(tile, "animation") : tile, "animation", "frame");
    dip_animation_step *steps = frame ? dip_reading_allocate(reading, &reading->arena,
                                                             dip_count_items(frame), sizeof *steps)
                                      : NULL;
    dip_animation_desc animation = {.steps = steps};
    for (; steps && frame && animation.mode != DIP_PLAY_ONCE; frame = dip_next_item(frame)) {
        uint32_t shown = tileset->first_tile +
                         (uint32_t)read_int(reading, frame, "tileid", -1, 0, DIP_MAX_FRAMES);
        int32_t milliseconds =
            read_int(reading, frame, "duration", 0, 0, 1000 * DIP_MAX_STEP_SECONDS);
        if (!has_tile(tiled, tileset, shown))
            dip_reading_fail(reading, frame, DIP_ERROR_FORMAT, "the tileset has no tile %u",
                             shown - tileset->first_tile);
        steps[animation.step_count++] =
            (dip_animation_step){(int32_t)shown - 1, max_int(milliseconds, 1) / 1000.0};
        animation.mode = milliseconds > 0 ? DIP_PLAY_LOOP : DIP_PLAY_ONCE;
    }
    int32_t *index =
        steps ? dip_reading_allocate(reading, &reading->arena, 1, sizeof *index) : NULL;
    if (!index || !dip_reading_check(reading, tile,
                                     ARRAY_RESERVE(reading->renderer, tiled->animations,
                                                   tiled->animations.count + 1)))
        return;
    *index = (int32_t)tiled->animations.count;
    tiled->animations.items[tiled->animations.count++] = animation;
    tiled->frames.items[number - 1].tile_animation = index;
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
    dip_map_tile tile = {.tile = tile_number(reading, tileset, element)};
    if (!has_tile(tiled, tileset, tile.tile))
        return; /* The editor keeps what it knew of tiles that an image no longer has. */
    read_animation(tiled, tileset, element, tile.tile);
    tile.class_name = tiled_keep_class(tiled, element);
    tile.properties = dip_tiled_read_properties(tiled, element);
    dip_tiled_read_shapes(tiled, dip_child(element, "objectgroup"), &tile);
    keep_tile(tiled, element, tile);
}

/* Before Tiled 1.2, JSON has the tiles' properties apart, and their types in the same order. */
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
        if (has_tile(tiled, tileset, number))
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
    for (const Element *tile = first_tile(&tiled->reading, element); tile && !tiled->reading.failed;
         tile = dip_next_item(tile))
        read_tile(tiled, tileset, tile);
    read_old_tile_properties(tiled, tileset);
    return (dip_map_tileset){.name = tiled_keep(tiled, element, "name"),
                             .class_name = tiled_keep(tiled, element, "class"),
                             .first_tile = tileset->first_tile,
                             .properties = dip_tiled_read_properties(tiled, element)};
}

/* Makes one of each run of entries for the same tile. Returns how many are left. */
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
    dip_map_tileset *tilesets = tiled_allocate(tiled, tiled->tilesets.count, sizeof *tilesets);
    for (size_t i = 0; tilesets && i < tiled->tilesets.count; i++)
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
