/* Where one can walk, and the way from one place to another.
 *
 * The rectangles from Tiled's collision editor are marked on a fine grid, from the back layer to
 * the front. Those of the class "solid" block it, and those of the class "floor" open it again, as
 * the bridge does over the water. */
#include "showcase.h"

#include <limits.h>
#include <string.h>

/* Solids grow by half of the walker's feet, who can then be a point. */
#define FEET_ACROSS 4.0
#define FEET_DOWN 2.0

enum {
    UNREACHED = INT_MAX,
    LOOK_AHEAD_CELLS = 48
};

static const dip_cell NEIGHBOURS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static dip_cell cell_at(dip_point point)
{
    return (dip_cell){(int)floor(point.x / GROUND_CELL), (int)floor(point.y / GROUND_CELL)};
}

static dip_point centre_of(dip_cell cell)
{
    return (dip_point){(cell.x + 0.5) * GROUND_CELL, (cell.y + 0.5) * GROUND_CELL};
}

static bool is_on_grid(dip_cell cell)
{
    return cell.x >= 0 && cell.x < GROUND_COLUMNS && cell.y >= 0 && cell.y < GROUND_ROWS;
}

static bool is_open(const Ground *ground, dip_cell cell)
{
    return is_on_grid(cell) && !ground->blocked[cell.y][cell.x];
}

bool ground_is_open(const Ground *ground, dip_point point)
{
    return is_open(ground, cell_at(point));
}

static void mark(Ground *ground, const dip_map_object *shape, dip_point origin)
{
    bool solid = strcmp(shape->class_name, "solid") == 0;
    if (!solid && strcmp(shape->class_name, "floor") != 0)
        return;
    dip_point grown = solid ? (dip_point){FEET_ACROSS, FEET_DOWN} : (dip_point){0, 0};
    dip_point corner = {origin.x + shape->box.x, origin.y + shape->box.y};
    dip_cell first = cell_at((dip_point){corner.x - grown.x, corner.y - grown.y});
    dip_cell last = cell_at((dip_point){corner.x + shape->box.width + grown.x - 1,
                                        corner.y + shape->box.height + grown.y - 1});
    for (int y = first.y; y <= last.y; y++)
        for (int x = first.x; x <= last.x; x++)
            if (is_on_grid((dip_cell){x, y}))
                ground->blocked[y][x] = solid;
}

static void mark_tile(Ground *ground, const dip_map_tile *tile, dip_point top_left)
{
    for (size_t i = 0; tile && i < tile->shape_count; i++)
        mark(ground, &tile->shapes[i], top_left);
}

static void mark_object(dip_renderer *renderer, Ground *ground, const dip_map_info *map,
                        const dip_map_object *object)
{
    dip_sprite_info sprite;
    if (object->sprite.id && dip_sprite_get(renderer, object->sprite, &sprite) == DIP_OK) {
        /* The pivot holds the tileset's alignment and offset. */
        dip_point top_left = {sprite.position.x - sprite.pivot.x * object->box.width,
                              sprite.position.y - sprite.pivot.y * object->box.height};
        mark_tile(ground, dip_map_find_tile(map, object->tile), top_left);
    } else {
        mark(ground, object, (dip_point){0, 0});
    }
}

void ground_init(dip_renderer *renderer, Ground *ground, const dip_map_info *map)
{
    for (size_t i = 0; i < map->layer_count; i++) {
        const dip_map_layer *layer = &map->layers[i];
        for (int y = 0; y < layer->cells.height; y++) {
            for (int x = 0; x < layer->cells.width; x++) {
                uint32_t tile = dip_tilemap_get_tile(renderer, layer->tilemap, (dip_cell){x, y});
                dip_point top_left = {x * map->grid.cell.width, y * map->grid.cell.height};
                mark_tile(ground, dip_map_find_tile(map, tile), top_left);
            }
        }
        for (size_t j = 0; j < layer->object_count; j++)
            mark_object(renderer, ground, map, &layer->objects[j]);
    }
}

/* Counts the steps from a cell to each cell that it can reach. It leaves those in the queue, and
 * returns their number. */
static int flood(Ground *ground, dip_cell source)
{
    for (int y = 0; y < GROUND_ROWS; y++)
        for (int x = 0; x < GROUND_COLUMNS; x++)
            ground->steps[y][x] = UNREACHED;
    ground->steps[source.y][source.x] = 0;
    ground->queue[0] = source;
    int count = 1;
    for (int i = 0; i < count; i++) {
        dip_cell cell = ground->queue[i];
        for (int way = 0; way < 4; way++) {
            dip_cell next = {cell.x + NEIGHBOURS[way].x, cell.y + NEIGHBOURS[way].y};
            if (is_open(ground, next) && ground->steps[next.y][next.x] == UNREACHED) {
                ground->steps[next.y][next.x] = ground->steps[cell.y][cell.x] + 1;
                ground->queue[count++] = next;
            }
        }
    }
    return count;
}

dip_point ground_plan(Ground *ground, dip_point from, dip_point goal)
{
    dip_cell end = cell_at(from);
    if (!is_on_grid(end))
        return from;
    int count = flood(ground, end);
    for (int i = 0; i < count; i++)
        if (distance(centre_of(ground->queue[i]), goal) < distance(centre_of(end), goal))
            end = ground->queue[i];
    flood(ground, end);
    return centre_of(end);
}

/* Ties go across and down by turns, which makes a slant of them instead of a corner. */
static dip_cell step_nearer(const Ground *ground, dip_cell cell)
{
    for (int i = 0; i < 4; i++) {
        dip_cell way = NEIGHBOURS[(2 * i + i / 2 + cell.x + cell.y) % 4];
        dip_cell next = {cell.x + way.x, cell.y + way.y};
        if (is_on_grid(next) && ground->steps[next.y][next.x] < ground->steps[cell.y][cell.x])
            return next;
    }
    return cell;
}

static bool is_in_sight(const Ground *ground, dip_point from, dip_point to)
{
    int samples = (int)(4 * distance(from, to));
    for (int i = 1; i < samples; i++) {
        double share = (double)i / samples;
        dip_point point = {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
        if (!ground_is_open(ground, point))
            return false;
    }
    return true;
}

dip_point ground_next(const Ground *ground, dip_point from)
{
    dip_cell cell = step_nearer(ground, cell_at(from));
    dip_point furthest = centre_of(cell);
    for (int i = 0; i < LOOK_AHEAD_CELLS; i++) {
        cell = step_nearer(ground, cell);
        if (is_in_sight(ground, from, centre_of(cell)))
            furthest = centre_of(cell);
    }
    return furthest;
}
