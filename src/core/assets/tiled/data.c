/* Decodes the cells of Tiled's tile layers: CSV, XML tags, JSON arrays, and base64 with or without
 * compression. */
#include "core/assets/io/unpack.h"
#include "core/assets/tiled/tiled.h"
#include "core/base/strings.h"

#include <stdio.h>
#include <string.h>

enum {
    COMPRESSION_NONE,
    COMPRESSION_ZLIB,
    COMPRESSION_GZIP,
    COMPRESSION_ZSTD
};

enum {
    /* The bounds of an infinite map are those of the editor's chunks that are used. */
    EDITOR_CHUNK = 16
};

/* The cells of a layer, or of one of its chunks, while they are being decoded. */
typedef struct CellBlock {
    Reading *reading;
    const Element *data;
    uint32_t *tiles;
    size_t wanted;
} CellBlock;

/* Each decoder returns the number of cells, or any number above `wanted` if there are too many. */

static size_t read_base64(const CellBlock *block, int compression)
{
    size_t size = 0;
    const uint8_t *bytes = dip_read_base64(block->reading, block->data, block->data->text, &size);
    if (!bytes)
        return 0;
    /* There is room for one spare cell, to detect data that is too long. */
    Packed packed = {bytes, size, block->tiles, (block->wanted + 1) * sizeof(uint32_t)};
    if (compression == COMPRESSION_ZSTD)
        size = dip_unpack_zstd(block->reading, block->data, packed);
    else if (compression != COMPRESSION_NONE)
        size = dip_unpack_deflate(block->reading, block->data, packed);
    else if (size == block->wanted * sizeof(uint32_t))
        memcpy(block->tiles, bytes, size);
    return size > block->wanted * sizeof(uint32_t) ? block->wanted + 1 : size / sizeof(uint32_t);
}

static void refuse_cell(const CellBlock *block, size_t index)
{
    dip_reading_fail(block->reading, block->data, DIP_ERROR_FORMAT,
                     "value %zu of the data is not a tile's number", index + 1);
}

static size_t read_csv(const CellBlock *block)
{
    size_t count = 0;
    const char *next = block->data->text + strspn(block->data->text, BLANKS);
    for (; *next && count <= block->wanted; count++) {
        const char *start = next;
        uint64_t tile = 0;
        for (; *next >= '0' && *next <= '9' && tile <= UINT32_MAX; next++)
            tile = 10 * tile + (uint64_t)(*next - '0');
        if (next == start || tile > UINT32_MAX) {
            refuse_cell(block, count);
            break;
        }
        block->tiles[count] = (uint32_t)tile;
        next += strspn(next, BLANKS);
        next += *next == ',';
        next += strspn(next, BLANKS);
    }
    return count;
}

static size_t read_array(const CellBlock *block)
{
    const Element *data = block->data;
    if (data->kind != ELEMENT_NUMBERS && data->first)
        dip_reading_fail(block->reading, data, DIP_ERROR_FORMAT,
                         "the data must be an array of tiles' numbers");
    for (size_t i = 0; data->kind == ELEMENT_NUMBERS && i < data->count && i < block->wanted; i++) {
        double tile = data->numbers[i];
        if (tile >= 0 && tile <= UINT32_MAX && tile == floor(tile))
            block->tiles[i] = (uint32_t)tile;
        else
            refuse_cell(block, i);
    }
    return data->count;
}

static size_t read_tags(const CellBlock *block)
{
    size_t count = 0;
    for (const Element *tag = dip_child(block->data, "tile"); tag && count <= block->wanted;
         tag = dip_next_item(tag))
        block->tiles[count++] =
            (uint32_t)dip_read_integer(block->reading, tag, "gid", 0, 0, UINT32_MAX);
    return count;
}

/* `format` is the element that names the encoding. */
static size_t decode(const CellBlock *block, const Element *format)
{
    static const char *const encodings[] = {"", "csv", "base64", NULL};
    static const char *const compressions[] = {"", "zlib", "gzip", "zstd", NULL};
    int encoding = dip_read_choice(block->reading, format, "encoding", encodings, false);
    if (encoding == 2)
        return read_base64(
            block, dip_read_choice(block->reading, format, "compression", compressions, false));
    if (!is_xml(block->data))
        return read_array(block);
    return encoding == 1 ? read_csv(block) : read_tags(block);
}

static void check_tiles(Tiled *tiled, const CellBlock *block, dip_rect cells)
{
    const uint32_t *tile = block->tiles;
    for (int32_t y = cells.y; y < cells.y + cells.height; y++) {
        for (int32_t x = cells.x; x < cells.x + cells.width; x++) {
            uint32_t number = *tile++ & DIP_TILE_NUMBER;
            if (number == 0)
                continue;
            if (number > tiled->own_tile_count || !tiled->is_usable[number - 1]) {
                char cell[48];
                snprintf(cell, sizeof cell, "cell (%d, %d)", x, y);
                dip_tiled_refuse_tile(tiled, block->data, cell, number);
                return;
            }
            tiled->used_cells = rect_union(tiled->used_cells,
                                           rect_translate((Rect){0, 0, EDITOR_CHUNK, EDITOR_CHUNK},
                                                          x & -EDITOR_CHUNK, y & -EDITOR_CHUNK));
        }
    }
}

/* `owner` is the layer or the chunk, here and below. */
static dip_rect read_place(Tiled *tiled, const Element *owner)
{
    Reading *reading = &tiled->reading;
    dip_rect cells = {.x = read_int(reading, owner, "x", 0, -DIP_MAX_CELL, DIP_MAX_CELL)};
    cells.y = read_int(reading, owner, "y", 0, -DIP_MAX_CELL, DIP_MAX_CELL);
    cells.width =
        read_int(reading, owner, "width", tiled->map->info.size.width, 0, DIP_MAX_MAP_CELLS);
    cells.height =
        read_int(reading, owner, "height", tiled->map->info.size.height, 0, DIP_MAX_MAP_CELLS);
    return cells;
}

static void count_cells(Tiled *tiled, const Element *owner)
{
    Reading *reading = &tiled->reading;
    dip_rect cells = read_place(tiled, owner);
    tiled->cell_count += (uint64_t)cells.width * (uint64_t)cells.height;
    int32_t farthest = max_int(cells.x + cells.width, cells.y + cells.height) - 1;
    if (tiled->cell_count > DIP_MAX_MAP_CELLS)
        dip_reading_fail(reading, owner, DIP_ERROR_LIMIT,
                         "with these %dx%d, the map has too many cells; the limit is %d",
                         cells.width, cells.height, DIP_MAX_MAP_CELLS);
    if (farthest > DIP_MAX_CELL)
        dip_reading_fail(reading, owner, DIP_ERROR_LIMIT,
                         "the cells' coordinates reach %d; the limit is %d", farthest,
                         DIP_MAX_CELL);
}

/* In XML, a chunk is its own data. */
static void read_block(Tiled *tiled, const Element *owner, const Element *data,
                       const Element *format, dip_map_layer *layer)
{
    Reading *reading = &tiled->reading;
    dip_rect cells = read_place(tiled, owner);
    size_t wanted = (size_t)cells.width * (size_t)cells.height;
    if (!data)
        dip_reading_fail(reading, owner, DIP_ERROR_FORMAT, "data is missing");
    if (!data || reading->failed)
        return;

    /* The tiles are not zeroed, so that a huge size with little data behind it costs no time. */
    CellBlock block = {
        reading, data,
        dip_reallocate_or_purge(reading->renderer, NULL, (wanted + 1) * sizeof(uint32_t)), wanted};
    if (!block.tiles) {
        dip_reading_fail(reading, data, DIP_ERROR_MEMORY, "out of memory");
        return;
    }
    size_t count = decode(&block, format);
    if (count != wanted)
        dip_reading_fail(reading, data, DIP_ERROR_FORMAT,
                         "the data has %s%zu cells, but %dx%d need %zu",
                         count > wanted ? "more than " : "", count > wanted ? block.wanted : count,
                         cells.width, cells.height, block.wanted);
    if (!reading->failed && wanted > 0)
        check_tiles(tiled, &block, cells);
    if (!reading->failed && wanted > 0 &&
        dip_reading_check(
            reading, data,
            dip_tilemap_set_tiles(reading->renderer, layer->tilemap, cells, block.tiles) == DIP_OK))
        layer->cells =
            rect_to_public(rect_union(rect_from_public(layer->cells), rect_from_public(cells)));
    dip_free(reading->renderer, block.tiles);
}

static const Element *format_of(const Element *layer)
{
    return is_xml(layer) ? dip_child(layer, "data") : layer;
}

static const Element *first_chunk(Tiled *tiled, const Element *layer)
{
    return dip_first_item(&tiled->reading, format_of(layer), "chunks", "chunk");
}

/* Whether a layer's cells are in one block rather than in chunks. A layer with no data has no
 * block, and neither has a blank layer of an infinite map. */
static bool is_one_block(Tiled *tiled, const Element *layer)
{
    const Element *data = dip_child(layer, "data");
    if (!data)
        return false;
    bool is_blank = data->kind != ELEMENT_NUMBERS && !dip_child(data, "tile") &&
                    dip_text(data->text).length == 0;
    return !first_chunk(tiled, layer) && !(is_blank && tiled->map->info.infinite);
}

void dip_tiled_scan_cells(Tiled *tiled, const Element *element)
{
    if (is_one_block(tiled, element))
        count_cells(tiled, element);
    for (const Element *chunk = first_chunk(tiled, element); chunk && !tiled->reading.failed;
         chunk = dip_next_item(chunk))
        count_cells(tiled, chunk);
}

void dip_tiled_read_cells(Tiled *tiled, const Element *element, dip_map_layer *layer)
{
    const Element *format = format_of(element);
    if (is_one_block(tiled, element))
        read_block(tiled, element, dip_child(element, "data"), format, layer);
    for (const Element *chunk = first_chunk(tiled, element); chunk && !tiled->reading.failed;
         chunk = dip_next_item(chunk))
        read_block(tiled, chunk, is_xml(chunk) ? chunk : dip_child(chunk, "data"), format, layer);
}
