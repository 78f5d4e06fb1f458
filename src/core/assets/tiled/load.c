/* Loads a map from the Tiled editor: reads its header, and calls the other parts of the reader in
 * order. */
#include "core/assets/tiled/tiled.h"
#include "core/base/check.h"
#include "core/base/pool.h"
#include "core/components/tilemap/grid.h"
#include "core/resource/resources.h"
#include "core/scene/scene.h"

#include <diptych/layer.h>

#include <string.h>

static dip_grid read_grid(Reading *reading, const Element *root)
{
    static const char *const shapes[] = {"orthogonal", "isometric", "staggered",
                                         "hexagonal",  "oblique",   NULL};
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up", NULL};
    static const char *const axes[] = {"y", "x", NULL};
    static const char *const parities[] = {"odd", "even", NULL};
    dip_grid grid = {
        .shape = (dip_grid_shape)dip_read_choice(reading, root, "orientation", shapes, false)};
    grid.cell.width = read_int(reading, root, "tilewidth", 0, 1, DIP_MAX_SIZE);
    grid.cell.height = read_int(reading, root, "tileheight", 0, 1, DIP_MAX_SIZE);
    grid.order = (dip_tile_order)dip_read_choice(reading, root, "renderorder", orders, true);
    grid.stagger_columns = dip_read_choice(reading, root, "staggeraxis", axes, false);
    grid.stagger_even = dip_read_choice(reading, root, "staggerindex", parities, false);
    grid.hex_side = read_int(reading, root, "hexsidelength", 0, 0, DIP_MAX_SIZE);
    grid.skew_x = read_int(reading, root, "skewx", 0, -DIP_MAX_SIZE, DIP_MAX_SIZE);
    grid.skew_y = read_int(reading, root, "skewy", 0, -DIP_MAX_SIZE, DIP_MAX_SIZE);
    return grid;
}

static void read_header(Tiled *tiled)
{
    Reading *reading = &tiled->reading;
    const Element *root = tiled->root;
    dip_map_info *info = &tiled->map->info;
    if (is_xml(root) ? strcmp(root->name, "map") != 0 : !dip_child(root, "layers"))
        dip_reading_fail(reading, root, DIP_ERROR_FORMAT, "this is not a Tiled map");
    info->grid = read_grid(reading, root);
    info->size.width = read_int(reading, root, "width", -1, 0, DIP_MAX_CELL);
    info->size.height = read_int(reading, root, "height", -1, 0, DIP_MAX_CELL);
    info->infinite = dip_read_flag(reading, root, "infinite", false);
    info->background = dip_read_color(reading, root, "backgroundcolor", (dip_color){0});
    info->class_name = tiled_keep(tiled, root, "class");
    info->properties = dip_tiled_read_properties(tiled, root);
    tiled->parallax_origin =
        read_point(reading, root, "parallaxoriginx", "parallaxoriginy", 0, FARTHEST_IN_MAP);
    if (info->grid.shape == DIP_GRID_ISOMETRIC)
        tiled->origin.x = floor((double)info->size.height * info->grid.cell.width / 2);
}

/* Returns the box around the map's cells, enlarged by the layers' `offsets`. */
static dip_box find_bounds(const Tiled *tiled, const Grid *grid, Box offsets)
{
    const dip_map_info *info = &tiled->map->info;
    Rect cells = info->infinite ? tiled->used_cells : rect_of_size(info->size);
    Box box = dip_grid_outline(grid, rect_is_empty(cells) ? (Rect){0, 0, 1, 1} : cells);
    box = (Box){box.left, box.top, box.left + floor(box.right - box.left),
                box.top + floor(box.bottom - box.top)};
    box = box_add(box_translate(box, tiled->origin.x, 0), offsets);
    box = (Box){floor(box.left), floor(box.top), ceil(box.right), ceil(box.bottom)};
    return box_to_public(box_translate(box, tiled->desc->position.x, tiled->desc->position.y));
}

static void read_map(Tiled *tiled)
{
    Reading *reading = &tiled->reading;
    Grid grid;
    read_header(tiled);
    if (reading->failed || !dip_reading_check(reading, tiled->root,
                                              dip_grid_make(reading->renderer, "the map",
                                                            &tiled->map->info.grid, &grid)))
        return;
    dip_tiled_add_tilesets(tiled);
    dip_tiled_list_layers(tiled, tiled->root);
    dip_tiled_finish_tilesets(tiled);
    dip_tiled_add_layers(tiled);
    dip_tiled_warn_of_faults(tiled);
    tiled->map->info.bounds = find_bounds(tiled, &grid, (Box){0});
    tiled->map->info.exported_bounds = find_bounds(tiled, &grid, tiled->offsets);
}

static bool check_desc(dip_renderer *renderer, const char *caller, const dip_map_desc *desc)
{
    return CHECK_DESC(renderer, caller, "desc", desc) &&
           dip_check_position(renderer, caller, "position", desc->position) &&
           dip_check_range(renderer, caller, "order", desc->order, INT32_MIN + 2 * DIP_MAX_LAYERS,
                           INT32_MAX) &&
           dip_check_enum(renderer, caller, "layer_flags", desc->layer_flags, ALL_LAYER_FLAGS) &&
           dip_tags_parse(renderer, caller, &renderer->resources->tag_names, desc->tags,
                          &(TagSet){0});
}

dip_map dip_map_load(dip_renderer *renderer, const char *path, const dip_map_desc *desc)
{
    static const dip_map_desc defaults;
    Tiled tiled = {.desc = desc ? desc : &defaults};
    dip_map id = {0};
    if (!check_desc(renderer, __func__, tiled.desc) ||
        !dip_reading_begin(&tiled.reading, renderer, __func__, path, DIP_MAX_DOCUMENT_VALUES))
        return id;
    tiled.root = dip_document_open(&tiled.reading, NULL, path, NULL);
    tiled.map = tiled.root ? dip_pool_add(renderer, renderer->maps, &id.id) : NULL;
    if (dip_reading_check(&tiled.reading, NULL, tiled.map != NULL))
        read_map(&tiled);
    if (tiled.map && tiled.reading.failed)
        dip_map_destroy(renderer, id);
    dip_free(renderer, tiled.tilesets.items);
    dip_free(renderer, tiled.frames.items);
    dip_free(renderer, tiled.faults.items);
    dip_free(renderer, tiled.animations.items);
    dip_free(renderer, tiled.tiles.items);
    dip_free(renderer, tiled.layers.items);
    return dip_reading_end(&tiled.reading) ? id : (dip_map){0};
}
