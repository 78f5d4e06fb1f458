/* Scenes of tile maps: each grid shape, the flags of a tile, wrapping, and cameras. */
#include "pictures/art.h"

enum {
    SIDE = 16,  /* The side of a tile. */
    KINDS = 4,  /* Grass, water, sand, and stone with a bird on it. */
    ISLAND = 10 /* The cells on each side of the map. */
};

static dip_color ground_color(int32_t x, int32_t y, bool is_rim)
{
    const dip_color grounds[KINDS] = {leaf, azure, gold, {85, 85, 110, 255}};
    dip_color color = grounds[x / SIDE];
    if (is_rim || (x * 5 + y * 3) % 23 == 0)
        return (dip_color){color.r / 4 * 3, color.g / 4 * 3, color.b / 4 * 3, 255};
    return color;
}

/* How far a texel's centre is from the middle of its tile, in half texels. */
static int32_t from_middle(int32_t texel, int32_t side)
{
    return abs(2 * (texel % side) + 1 - side);
}

static dip_color square_texel(int32_t x, int32_t y)
{
    dip_color bird = bird_texel(x - 3 * SIDE - 2, y - 2);
    return bird.a ? bird : ground_color(x, y, x % SIDE == SIDE - 1 || y == SIDE - 1);
}

static dip_color diamond_texel(int32_t x, int32_t y)
{
    int32_t distance = from_middle(x, SIDE) + 2 * from_middle(y, SIDE / 2);
    return distance > SIDE ? (dip_color){0} : ground_color(x, y, distance > SIDE - 4);
}

static dip_color hexagon_texel(int32_t x, int32_t y)
{
    int32_t distance = from_middle(x, SIDE) + 2 * from_middle(y, SIDE);
    if (distance > 2 * SIDE)
        return (dip_color){0};
    dip_color bird = bird_texel(x - 3 * SIDE - 2, y - 2);
    return bird.a ? bird : ground_color(x, y, distance > 2 * SIDE - 4 || x % SIDE == 0);
}

static dip_atlas cut_atlas(dip_renderer *renderer, int32_t height,
                           dip_color (*texel)(int32_t x, int32_t y))
{
    dip_texture sheet = art_compute(renderer, (dip_size){KINDS * SIDE, height}, texel);
    return dip_atlas_create(renderer,
                            &(dip_atlas_desc){.grid = {.texture = sheet, .size = {SIDE, height}}});
}

static void set_tile(dip_renderer *renderer, dip_node map, dip_cell cell, uint32_t tile)
{
    ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, map, cell, tile));
}

/* Grass within sand within water, and a stone off its centre. */
static dip_node add_island(dip_renderer *renderer, dip_point position, dip_tilemap_desc desc)
{
    dip_node map = dip_tilemap_create(renderer, &(dip_node_desc){.position = position}, &desc);
    for (int32_t i = 0; i < ISLAND * ISLAND; i++) {
        int32_t dx = from_middle(i % ISLAND, ISLAND);
        int32_t dy = from_middle(i / ISLAND, ISLAND);
        int32_t square = dx * dx + dy * dy;
        uint32_t tile = square < 30 ? 1 : square < 60 ? 3 : 2;
        set_tile(renderer, map, (dip_cell){i % ISLAND, i / ISLAND}, tile);
    }
    set_tile(renderer, map, (dip_cell){5, 3}, 4);
    return map;
}

static dip_tilemap_desc square_map(dip_renderer *renderer, int32_t wrap)
{
    return (dip_tilemap_desc){.atlas = cut_atlas(renderer, SIDE, square_texel),
                              .grid.cell = {SIDE, SIDE},
                              .wrap = {wrap, wrap}};
}

/* A row of birds has each of the eight combinations of flags, and one cell is emptied. */
void scene_tiles_orthogonal(dip_renderer *renderer)
{
    use_nearest(renderer);
    dip_node map = add_island(renderer, (dip_point){0, -20}, square_map(renderer, 0));
    for (int32_t i = 0; i < 8; i++)
        set_tile(renderer, map, (dip_cell){1 + i, 5}, 4 | (uint32_t)i * DIP_TILE_TRANSPOSE);
    set_tile(renderer, map, (dip_cell){3, 3}, 0);
}

void scene_tiles_isometric(dip_renderer *renderer)
{
    use_nearest(renderer);
    add_island(renderer, (dip_point){80, 20},
               (dip_tilemap_desc){.atlas = cut_atlas(renderer, SIDE / 2, diamond_texel),
                                  .grid = {.shape = DIP_GRID_ISOMETRIC, .cell = {SIDE, SIDE / 2}}});
}

/* Odd rows are shifted in the upper map, and even columns in the lower. */
void scene_tiles_staggered(dip_renderer *renderer)
{
    use_nearest(renderer);
    dip_tilemap_desc desc = {.atlas = cut_atlas(renderer, SIDE / 2, diamond_texel),
                             .grid = {.shape = DIP_GRID_STAGGERED, .cell = {SIDE, SIDE / 2}}};
    add_island(renderer, (dip_point){-4, 2}, desc);
    desc.grid.stagger_columns = desc.grid.stagger_even = true;
    add_island(renderer, (dip_point){36, 48}, desc);
}

/* A row of birds is turned by 0, 60, 120 and 180 degrees. */
void scene_tiles_hexagonal(dip_renderer *renderer)
{
    static const uint32_t turns[] = {0, DIP_TILE_TURN_60, DIP_TILE_TURN_120,
                                     DIP_TILE_TURN_60 | DIP_TILE_TURN_120};
    use_nearest(renderer);
    dip_node map = add_island(
        renderer, (dip_point){-4, -2},
        (dip_tilemap_desc){
            .atlas = cut_atlas(renderer, SIDE, hexagon_texel),
            .grid = {.shape = DIP_GRID_HEXAGONAL, .cell = {SIDE, SIDE}, .hex_side = SIDE / 2}});
    for (int32_t i = 0; i < 4; i++)
        set_tile(renderer, map, (dip_cell){3 + i, 5}, 4 | turns[i]);
}

void scene_tiles_oblique(dip_renderer *renderer)
{
    use_nearest(renderer);
    dip_tilemap_desc desc = square_map(renderer, 0);
    desc.grid = (dip_grid){
        .shape = DIP_GRID_OBLIQUE, .cell = {SIDE, SIDE}, .skew_x = 5, .order = DIP_TILES_LEFT_UP};
    add_island(renderer, (dip_point){-14, -20}, desc);
}

/* A map that wraps, a million units from the origin, zoomed in and turned. */
void scene_tiles_turned(dip_renderer *renderer)
{
    add_island(renderer, (dip_point){0}, square_map(renderer, ISLAND));
    use_camera(renderer, (dip_camera){.position = {1000100.25, -999979.5},
                                      .anchor = {0.5F, 0.5F},
                                      .zoom = 1.375,
                                      .rotation_degrees = 25});
}

void scene_tiles_far(dip_renderer *renderer)
{
    add_island(renderer, (dip_point){0}, square_map(renderer, ISLAND));
    use_camera(renderer, (dip_camera){.position = {-90, -50}, .zoom = 0.28125});
}

/* Three maps of many islands, as overviews: square cells of a third of a pixel, isometric ones of
 * three pixels, and hexagons of one under the nearest sampler. */
void scene_tiles_overviews(dip_renderer *renderer)
{
    const dip_tilemap_desc maps[] = {
        square_map(renderer, 0),
        {.atlas = cut_atlas(renderer, SIDE / 2, diamond_texel),
         .grid = {.shape = DIP_GRID_ISOMETRIC, .cell = {SIDE, SIDE / 2}}},
        {.atlas = cut_atlas(renderer, SIDE, hexagon_texel),
         .grid = {.shape = DIP_GRID_HEXAGONAL, .cell = {SIDE, SIDE}, .hex_side = SIDE / 2}}};
    const dip_node_desc nodes[] = {
        {.position = {14, 2}, .scale = &(dip_vec2){0.02F, 0.02F}, .rotation_degrees = 12},
        {.position = {80, 66}, .scale = &(dip_vec2){0.19F, 0.19F}},
        {.position = {86, 4},
         .scale = &(dip_vec2){0.0625F, 0.0625F},
         .material =
             dip_material_create(renderer, &(dip_material_desc){.sampler = DIP_SAMPLER_NEAREST})}};
    const int32_t sides[] = {180, 70, 70};
    for (int i = 0; i < 3; i++) {
        dip_node map = dip_tilemap_create(renderer, &nodes[i], &maps[i]);
        for (int32_t at = 0; at < sides[i] * sides[i]; at++) {
            dip_cell cell = {at % sides[i], at / sides[i]};
            int32_t dx = from_middle(cell.x, 3 * ISLAND);
            int32_t dy = from_middle(cell.y, 3 * ISLAND);
            int32_t square = dx * dx + dy * dy;
            set_tile(renderer, map, cell,
                     square < 20    ? 4
                     : square < 270 ? 1
                     : square < 540 ? 3
                                    : 2);
        }
    }
}

/* The camera pans by whole pixels between paints, and a cell changes on the way. */
void scene_tiles_scrolled(dip_renderer *renderer)
{
    use_nearest(renderer);
    dip_node map = add_island(renderer, (dip_point){0}, square_map(renderer, ISLAND));
    for (int32_t i = 0; i < 4; i++) {
        ASSERT_OK(renderer, dip_paint(renderer, 0));
        use_camera(renderer, (dip_camera){.position = {13 * (i + 1), -7 * (i + 1)}});
        set_tile(renderer, map, (dip_cell){4 + i, 1}, 4);
    }
}

/* Two trees, each twice as tall as a cell: a green one, and one in autumn. */
static dip_color tree_texel(int32_t x, int32_t y)
{
    int32_t dx = from_middle(x, SIDE);
    if (y >= 24)
        return dx < 4 ? (dip_color){110, 70, 50, 255} : (dip_color){0};
    if (dx > y / 3 + y % 8 + 1)
        return (dip_color){0};
    return (dip_color){x < SIDE ? 20 : 200, (uint8_t)(70 + 8 * (y % 8)), 60, 255};
}

/* Birds stand behind and before tall tiles by turns. The lower row of trees is animated. */
void scene_tiles_y_sorted(dip_renderer *renderer)
{
    static const dip_animation_step steps[] = {{0, 0.5}, {1, 0.5}};
    use_nearest(renderer);
    add_island(renderer, (dip_point){0, -20}, square_map(renderer, 0));
    dip_layer layer = add_layer(renderer, (dip_layer_desc){.order = 1, .flags = DIP_LAYER_Y_SORT});
    dip_texture trees = art_compute(renderer, (dip_size){2 * SIDE, 2 * SIDE}, tree_texel);
    dip_frame_desc frames[] = {
        {.texture = trees, .rect = {0, 0, SIDE, 2 * SIDE}},
        {.texture = trees, .rect = {SIDE, 0, SIDE, 2 * SIDE}},
        {.texture = trees, .rect = {0, 0, SIDE, 2 * SIDE}, .tile_animation = &(int32_t){0}}};
    dip_atlas atlas = dip_atlas_create(
        renderer,
        &(dip_atlas_desc){.frames = frames,
                          .frame_count = 3,
                          .animations = &(dip_animation_desc){.steps = steps, .step_count = 2},
                          .animation_count = 1});
    dip_node forest =
        dip_tilemap_create(renderer, &(dip_node_desc){.layer = layer},
                           &(dip_tilemap_desc){.atlas = atlas, .grid.cell = {SIDE, SIDE}});
    dip_texture bird = art_bird(renderer);
    for (int32_t i = 0; i < 4; i++) {
        set_tile(renderer, forest, (dip_cell){2 * i + 1, 2}, 1);
        set_tile(renderer, forest, (dip_cell){2 * i + 2, 5}, 3);
        rig_sprite(renderer, (dip_sprite_desc){.texture = bird,
                                               .layer = layer,
                                               .position = {28 + 32 * i, i % 2 ? 51 : 45},
                                               .pivot = {0.5F, 1},
                                               .scale = &(dip_vec2){2, 2}});
    }
}
