/* Reads Tiled's tilesets. All of a map's tilesets become one atlas, in which tile n is frame n -
 * 1. */
#include "core/assets/tiled/tiled.h"
#include "core/components/atlas/atlas.h"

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
    const uint8_t *bytes = data ? dip_read_base64(reading, data, data->text, &size) : NULL;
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
static void cut_image(Tiled *tiled, Tileset *tileset, dip_texture texture)
{
    Reading *reading = &tiled->reading;
    const Element *element = tileset->element;
    dip_size size = {.width = read_int(reading, element, "tilewidth", 0, 1, DIP_MAX_SIZE)};
    size.height = read_int(reading, element, "tileheight", 0, 1, DIP_MAX_SIZE);
    int32_t margin = read_int(reading, element, "margin", 0, 0, DIP_MAX_SIZE);
    int32_t spacing = read_int(reading, element, "spacing", 0, 0, DIP_MAX_SIZE);
    dip_size grid =
        grid_frame_count(dip_texture_get_size(reading->renderer, texture), size, margin, spacing);
    int32_t count =
        min_int(grid.width * grid.height, (int32_t)(tileset->next_tile - tileset->first_tile));
    if (grid.width == 0 || count == 0 ||
        !reach_tile(tiled, tileset, element, (uint64_t)tileset->first_tile + (uint64_t)count - 1))
        return;
    for (int32_t i = 0; i < count; i++)
        set_frame(tiled, tileset, tileset->first_tile + (uint32_t)i, texture,
                  rect_to_public(grid_frame_rect(i, grid.width, size, margin, spacing)));
}

static void cut_own_image(Tiled *tiled, Tileset *tileset, const Element *tile, uint32_t number,
                          dip_texture texture)
{
    Reading *reading = &tiled->reading;
    dip_size size = dip_texture_get_size(reading->renderer, texture);
    dip_rect rect = {.x = read_int(reading, tile, "x", 0, 0, DIP_MAX_SIZE)};
    rect.y = read_int(reading, tile, "y", 0, 0, DIP_MAX_SIZE);
    rect.width = read_int(reading, tile, "width", max_int(size.width - rect.x, 1), 1, DIP_MAX_SIZE);
    rect.height =
        read_int(reading, tile, "height", max_int(size.height - rect.y, 1), 1, DIP_MAX_SIZE);
    if (rect.x + rect.width > size.width || rect.y + rect.height > size.height)
        dip_reading_fail(reading, tile, DIP_ERROR_FORMAT,
                         "the tile, %dx%d at (%d, %d), does not lie inside its %dx%d image",
                         rect.width, rect.height, rect.x, rect.y, size.width, size.height);
    if (reach_tile(tiled, tileset, tile, number))
        set_frame(tiled, tileset, number, texture, rect);
}

static void read_own_image(Tiled *tiled, Tileset *tileset, const Element *tile)
{
    uint32_t number = dip_tiled_tile_number(&tiled->reading, tileset, tile);
    if (tiled->reading.failed || number >= tileset->next_tile)
        return;
    dip_texture texture = dip_tiled_try_image(tiled, tile, number, number + 1);
    if (texture.id)
        cut_own_image(tiled, tileset, tile, number, texture);
    dip_tiled_set_aside(tiled, number, number + 1);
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

/* Removes the pictures of a tileset that failed to load. It keeps its range of tile numbers. */
static void empty_tileset(Tiled *tiled, Tileset *tileset)
{
    for (; tileset->end_tile > tileset->first_tile; tileset->end_tile--)
        tiled->frames.items[tileset->end_tile - 2] = (dip_frame_desc){0};
    tileset->element = NULL;
}

/* `next` is the following tileset's first tile. An image that has grown since the map was saved may
 * have tiles from there on, and they are left out. */
static Tileset *add_tileset(Tiled *tiled, const Element *where, uint32_t first, uint32_t next)
{
    Reading *reading = &tiled->reading;
    size_t count = tiled->tilesets.count + 1;
    if (!dip_reading_check(
            reading, where,
            dip_check_count(reading->renderer, "the map", "tilesets", count, DIP_MAX_TILESETS) &&
                ARRAY_RESERVE(reading->renderer, tiled->tilesets, count)))
        return NULL;
    Tileset *tileset = &tiled->tilesets.items[tiled->tilesets.count++];
    *tileset = (Tileset){.first_tile = first, .end_tile = first, .next_tile = next};
    return tileset;
}

static void read_pictures(Tiled *tiled, Tileset *tileset, const Element *element)
{
    Reading *reading = &tiled->reading;
    tileset->element = element;
    read_settings(tiled, tileset);
    if (reading->failed)
        return;
    dip_texture texture =
        dip_tiled_try_image(tiled, element, tileset->first_tile, tileset->next_tile);
    if (texture.id)
        cut_image(tiled, tileset, texture);
    dip_tiled_set_aside(tiled, tileset->first_tile, tileset->next_tile);
    for (const Element *tile = dip_tiled_first_tile(reading, element); tile && !reading->failed;
         tile = dip_next_item(tile))
        read_own_image(tiled, tileset, tile);
}

/* Lists the map's tilesets, sorted by first tile, since the file may have them in any order. For
 * now, each `element` is the map's reference to the tileset. */
static void list_tilesets(Tiled *tiled)
{
    Reading *reading = &tiled->reading;
    for (const Element *reference = dip_first_item(reading, tiled->root, "tilesets", "tileset");
         reference && !reading->failed; reference = dip_next_item(reference)) {
        uint32_t first = (uint32_t)read_int(reading, reference, "firstgid", 0, 1, DIP_MAX_FRAMES);
        Tileset *place = add_tileset(tiled, reference, first, INT32_MAX);
        if (!place)
            return;
        Tileset tileset = *place;
        tileset.element = reference;
        for (; place > tiled->tilesets.items && place[-1].first_tile > first; place--)
            place[0] = place[-1];
        *place = tileset;
    }
    for (size_t i = 1; i < tiled->tilesets.count; i++)
        tiled->tilesets.items[i - 1].next_tile = tiled->tilesets.items[i].first_tile;
}

void dip_tiled_add_tilesets(Tiled *tiled)
{
    Reading *reading = &tiled->reading;
    list_tilesets(tiled);
    for (size_t i = 0; i < tiled->tilesets.count && !reading->failed; i++) {
        Tileset *tileset = &tiled->tilesets.items[i];
        Chain chain = dip_tiled_follow(reading, tileset->element, "source", NULL);
        dip_tiled_count_use(tiled, &chain);
        read_pictures(tiled, tileset, find_description(reading, &chain));
        if (reading->failed)
            empty_tileset(tiled, tileset);
        dip_tiled_set_aside(tiled, tileset->first_tile, tileset->next_tile);
    }
    tiled->own_tile_count = tiled->frames.count;
}

/* Returns the tileset that a template names. If the map lacks it, it is added after the map's
 * own. */
static const Tileset *find_template_s_tileset(Tiled *tiled, const Element *reference)
{
    Reading *reading = &tiled->reading;
    Chain chain = dip_tiled_follow(reading, reference, "source", NULL);
    const Element *element = find_description(reading, &chain);
    uint32_t first = (uint32_t)tiled->frames.count + 1;
    for (size_t i = 0; i < tiled->tilesets.count; i++) {
        if (tiled->tilesets.items[i].element == element)
            return &tiled->tilesets.items[i];
        first =
            first > tiled->tilesets.items[i].end_tile ? first : tiled->tilesets.items[i].end_tile;
    }
    Tileset *tileset = add_tileset(tiled, element, first, INT32_MAX);
    if (tileset)
        read_pictures(tiled, tileset, element);
    return tileset;
}

uint32_t dip_tiled_map_tile(Tiled *tiled, const Element *object)
{
    Reading *reading = &tiled->reading;
    uint32_t tile = (uint32_t)dip_read_integer(reading, object, "gid", 0, 0, UINT32_MAX);
    uint32_t number = tile & DIP_TILE_NUMBER;
    const Element *reference = object->parent->parent ? NULL : dip_child(object->parent, "tileset");
    if (!reference && number > tiled->own_tile_count)
        dip_tiled_refuse_tile(tiled, object, "the object", number);
    if (number == 0 || !reference)
        return number > 0 ? tile : 0;
    uint32_t first = (uint32_t)dip_read_integer(reading, reference, "firstgid", 1, 1, number);
    const Tileset *tileset = find_template_s_tileset(tiled, reference);
    if (!tileset || reading->failed)
        return 0;
    uint32_t in_map = number - first + tileset->first_tile;
    if (!tileset_has(tiled, tileset, in_map) && in_map < tileset->next_tile)
        dip_tiled_refuse_tile(tiled, object, "the template", in_map);
    if (!tileset_has(tiled, tileset, in_map))
        dip_reading_fail(reading, object, DIP_ERROR_FORMAT,
                         "tile %u is not in the template's tileset", number);
    return tile - number + in_map;
}

const Tileset *dip_tiled_tileset_of(Tiled *tiled, const Element *where, uint32_t tile)
{
    uint32_t number = tile & DIP_TILE_NUMBER;
    for (size_t i = 0; i < tiled->tilesets.count; i++) {
        if (tileset_has(tiled, &tiled->tilesets.items[i], number) && tiled->is_usable[number - 1])
            return &tiled->tilesets.items[i];
    }
    dip_tiled_refuse_tile(tiled, where, "the object", number);
    return NULL;
}
