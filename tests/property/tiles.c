/* A world's atlases, tile maps, animated sprites and following cameras. */
#include "property/values.h"

enum {
    FRAMES = 8,
    ANIMATIONS = 2,
    STEPS = 3,
    FAR_SIDE = 64 /* Of a far map at first, in cells. One more makes it a large one. */
};

static dip_frame_desc any_frame_desc(World *world, bool packed, dip_box *box)
{
    dip_frame_desc frame = {.texture = a_texture(world), .pivot = any_pivot(world)};
    dip_size texture = dip_texture_get_size(world->renderer, frame.texture);
    frame.rect = any_frame(world, texture);
    if (texture.width >= 12 && texture.height >= 12 && !one_in(&world->random, 4))
        frame.rect = (dip_rect){any_int(world, 0, texture.width - 12),
                                any_int(world, 0, texture.height - 12), 12, 12};
    if (packed && frame.rect.width > 0 && one_in(&world->random, 2)) {
        frame.rotated = one_in(&world->random, 2);
        frame.quarter_turns = any_int(world, -1, 2);
        bool sideways = (frame.rotated + frame.quarter_turns) % 2 != 0;
        frame.trim_x = any_int(world, 0, 4);
        frame.trim_y = any_int(world, 0, 4);
        frame.size.width =
            (sideways ? frame.rect.height : frame.rect.width) + frame.trim_x + any_int(world, 0, 4);
        frame.size.height =
            (sideways ? frame.rect.width : frame.rect.height) + frame.trim_y + any_int(world, 0, 4);
    }
    *box = (dip_box){any_int(world, -20, 20) / 2.0, any_int(world, -30, 0), any_int(world, 4, 30),
                     any_int(world, 4, 30)};
    frame.tile_box = one_in(&world->random, 6) ? box : NULL;
    return frame;
}

static dip_atlas new_atlas(World *world)
{
    static const int32_t indices[ANIMATIONS] = {0, 1};
    bool packed = one_in(&world->random, 2);
    dip_box boxes[FRAMES];
    dip_frame_desc frames[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        frames[i] = any_frame_desc(world, packed, &boxes[i]);
        frames[i].tile_animation = i < ANIMATIONS ? &indices[i] : NULL;
    }
    dip_animation_step steps[ANIMATIONS][STEPS];
    dip_animation_desc animations[ANIMATIONS];
    for (int i = 0; i < ANIMATIONS; i++) {
        /* The steps are slow, so that their damage hides few mistakes of the edits. */
        for (int step = 0; step < STEPS; step++)
            steps[i][step] =
                (dip_animation_step){any_int(world, 0, FRAMES - 1), any_int(world, 3, 90) / 60.0};
        animations[i] = (dip_animation_desc){
            .steps = steps[i], .step_count = STEPS, .mode = (dip_play_mode)any_int(world, 0, 3)};
    }
    dip_atlas_desc desc = {.frames = frames,
                           .frame_count = FRAMES,
                           .animations = animations,
                           .animation_count = ANIMATIONS};
    return (dip_atlas){must_exist(world->renderer, dip_atlas_create(world->renderer, &desc).id)};
}

static dip_atlas an_atlas(World *world)
{
    return *PICK(world, atlases, WORLD_ATLASES);
}

dip_atlas_frame an_atlas_frame(World *world)
{
    dip_atlas atlas = an_atlas(world);
    return (dip_atlas_frame){atlas, any_int(world, 0, FRAMES - 1)};
}

static uint32_t any_tile(World *world)
{
    uint32_t flags = one_in(&world->random, 3) ? random_bits(&world->random) & ~DIP_TILE_NUMBER : 0;
    return one_in(&world->random, 2) ? 0 : (uint32_t)any_int(world, 1, FRAMES) | flags;
}

/* Returns the first cell of an edit near the origin, or in a far world anywhere about the map. */
static int32_t any_column(World *world, int32_t low, int32_t high)
{
    return world->style.far ? any_int(world, low - FAR_SIDE / 2, high + FAR_SIDE / 2)
                            : any_int(world, low, high);
}

/* Cells become from 8 pixels to a third of one wide. */
static void move_far_away(World *world, dip_node map)
{
    float scale = (float)(random_real(&world->random, 0.2, 0.4) / (1 << any_int(world, 0, 3)));
    float squeeze = one_in(&world->random, 4) ? (float)random_real(&world->random, -3, 3) : 1;
    MUST(world, dip_node_set_scale, map, (dip_vec2){scale, scale * squeeze});
}

/* Only a few tiles are animated, so that their damage hides few mistakes. */
static void fill_far_map(World *world, dip_node map)
{
    uint32_t row[FAR_SIDE];
    for (int32_t y = 0; y < FAR_SIDE; y++) {
        for (int x = 0; x < FAR_SIDE; x++) {
            row[x] = any_tile(world);
            if ((row[x] & DIP_TILE_NUMBER) <= ANIMATIONS && !one_in(&world->random, 200))
                row[x] = 0;
        }
        dip_rect cells = {-FAR_SIDE / 2, y - FAR_SIDE / 2, FAR_SIDE, 1};
        MUST(world, dip_tilemap_set_tiles, map, cells, row);
    }
    move_far_away(world, map);
}

static void set_some_tiles(World *world, dip_node map)
{
    uint32_t tiles[6 * 6];
    for (int i = 0; i < 6 * 6; i++)
        tiles[i] = any_tile(world);
    dip_rect cells = {any_column(world, -6, 4), any_column(world, -6, 4), any_int(world, 0, 6),
                      any_int(world, 0, 6)};
    MUST(world, dip_tilemap_set_tiles, map, cells, one_in(&world->random, 6) ? NULL : tiles);
}

static dip_node new_tilemap(World *world)
{
    dip_tilemap_desc desc = {.atlas = an_atlas(world), .grid = {.cell = {12, 12}}};
    if (one_in(&world->random, 2))
        desc.grid = (dip_grid){.shape = (dip_grid_shape)any_int(world, 0, DIP_GRID_OBLIQUE),
                               .cell = {any_int(world, 12, 25), any_int(world, 12, 25)},
                               .order = (dip_tile_order)any_int(world, 0, 3),
                               .stagger_columns = one_in(&world->random, 2),
                               .stagger_even = one_in(&world->random, 2),
                               .hex_side = any_int(world, 0, 10),
                               .skew_x = any_int(world, -8, 8),
                               .skew_y = any_int(world, -8, 8)};
    desc.wrap.x = one_in(&world->random, 4) ? any_int(world, 3, 14) : 0;
    desc.wrap.y = one_in(&world->random, 4) ? any_int(world, 3, 14) : 0;
    /* A material that needs the tiles themselves would take too long over an endless plane. */
    if (world->style.far) {
        desc.wrap.x *= 9;
        desc.wrap.y *= desc.wrap.x ? 0 : 9;
    }
    dip_node_desc node = {.layer = a_layer(world),
                          .material = a_material(world),
                          .position = any_position(world),
                          .z = any_z(world)};
    dip_node map = {
        must_exist(world->renderer, dip_tilemap_create(world->renderer, &node, &desc).id)};
    if (world->style.far)
        fill_far_map(world, map);
    else
        set_some_tiles(world, map);
    return map;
}

void tiles_edit_map(World *world)
{
    dip_node *map = PICK(world, tilemaps, WORLD_TILEMAPS);
    int32_t kind = any_int(world, 0, 19);
    if (kind == 0) {
        MUST(world, dip_node_destroy, *map);
        *map = new_tilemap(world);
    } else if (kind < 4) {
        content_edit_node(world, *map);
        if (world->style.far && one_in(&world->random, 2))
            move_far_away(world, *map);
    } else if (kind < 8) {
        set_some_tiles(world, *map);
    } else {
        dip_cell cell = {any_column(world, -9, 9), any_column(world, -9, 9)};
        MUST(world, dip_tilemap_set_tile, *map, cell, any_tile(world));
    }
}

dip_animation an_animation(World *world)
{
    return (dip_animation){an_atlas(world), any_int(world, 0, ANIMATIONS - 1)};
}

void tiles_edit_sprite_animation(World *world)
{
    dip_sprite sprite = *PICK(world, sprites, world->style.sprites);
    dip_animation animation = an_animation(world);
    dip_playback playback = {.mode = (dip_play_mode)any_int(world, 0, 3),
                             .reversed = one_in(&world->random, 2),
                             .speed = any_int(world, 0, 4)};
    dip_atlas *atlas = PICK(world, atlases, WORLD_ATLASES);
    int32_t kind = any_int(world, 0, 9);
    if (kind == 0) {
        MUST(world, dip_atlas_destroy, *atlas);
        *atlas = new_atlas(world);
    } else if (kind < 3) {
        MUST(world, dip_sprite_stop, sprite);
    } else if (kind < 6) {
        MUST(world, dip_sprite_set_atlas_frame, sprite, an_atlas_frame(world));
    } else {
        MUST(world, dip_sprite_play, sprite, animation, &playback);
    }
}

void tiles_edit_camera(World *world)
{
    dip_view view = a_view(world);
    dip_follow follow = {.sprite = *PICK(world, sprites, world->style.sprites),
                         .offset = any_offset(world),
                         .lag_seconds = any_int(world, 0, 1) / 100.0};
    dip_box bounds = {-20, -20, world->style.size.width, 2 * world->style.size.height};
    MUST(world, dip_view_follow, view, one_in(&world->random, 3) ? &follow : NULL);
    MUST(world, dip_view_set_bounds, view, one_in(&world->random, 3) ? &bounds : NULL);
    MUST(world, dip_view_zoom_about, view, (dip_point){40, 30}, any_int(world, 3, 8) / 4.0);
}

void tiles_refill(World *world)
{
    for (int i = 0; i < WORLD_TILEMAPS; i++) {
        if (!dip_node_exists(world->renderer, world->tilemaps[i]))
            world->tilemaps[i] = new_tilemap(world);
    }
}

void tiles_build(World *world)
{
    for (int i = 0; i < WORLD_ATLASES; i++)
        world->atlases[i] = new_atlas(world);
    tiles_refill(world);
    for (int i = 0; i < world->style.sprites / 8; i++)
        tiles_edit_sprite_animation(world);
}
