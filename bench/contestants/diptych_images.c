/* Diptych's painters of sprites, maps and presentation. */
#include "contestants/diptych.h"
#include "support.h"

#include <stdlib.h>

static void *open_sprites(const Stage *stage)
{
    const Scene *scene = stage->scene;
    Diptych *diptych = diptych_open(stage);
    dip_sprite_desc desc = {.texture = diptych_texture(diptych, &scene->art),
                            .pivot = {0.5F, 0.5F}};
    diptych->sprites = allocate(scene->sprite_count, sizeof *diptych->sprites);
    for (size_t i = 0; i < scene->sprite_count; i++) {
        desc.frame = scene->frames[i];
        desc.position = scene->centers[i];
        diptych->sprites[i] = dip_sprite_create(diptych->renderer, &desc);
        require(diptych, diptych->sprites[i].id != 0);
    }
    return diptych;
}

static void draw_sprites(void *state, const Scene *scene)
{
    Diptych *diptych = state;
    dip_sprite_arrays values = {.positions = scene->centers, .frames = scene->frames};
    if (scene->workload->kind == KIND_ROTATIONS) {
        values.scales = scene->scales;
        values.rotations_degrees = scene->rotations_degrees;
    }
    dip_result result =
        dip_sprites_set(diptych->renderer, diptych->sprites, scene->sprite_count, &values);
    require(diptych, result == DIP_OK);
    diptych_paint(diptych, scene);
}

static void add_tile_layer(Diptych *diptych, dip_atlas atlas, int32_t layer)
{
    uint32_t *tiles = allocate((size_t)MAP_SIDE * MAP_SIDE, sizeof *tiles);
    for (int32_t i = 0; i < MAP_SIDE * MAP_SIDE; i++)
        tiles[i] = (uint32_t)(map_kind_at(layer, i % MAP_SIDE, i / MAP_SIDE) + 1);
    dip_node map = dip_tilemap_create(
        diptych->renderer, &(dip_node_desc){.z = -1},
        &(dip_tilemap_desc){.atlas = atlas, .grid.cell = {TILE_SIDE, TILE_SIDE}});
    require(diptych, dip_tilemap_set_tiles(diptych->renderer, map,
                                           (dip_rect){0, 0, MAP_SIDE, MAP_SIDE}, tiles) == DIP_OK);
    free(tiles);
}

static void *open_map(const Stage *stage)
{
    Diptych *diptych = open_sprites(stage);
    dip_atlas atlases[TILE_SHEETS];
    for (int i = 0; i < TILE_SHEETS; i++) {
        dip_texture texture = diptych_texture(diptych, &stage->scene->map.sheets[i]);
        atlases[i] = dip_atlas_create(
            diptych->renderer,
            &(dip_atlas_desc){.grid = {.texture = texture, .size = {TILE_SIDE, TILE_SIDE}}});
    }
    for (int32_t layer = 0; layer < MAP_LAYERS; layer++)
        add_tile_layer(diptych, atlases[layer > 0 ? SHEET_CUTOUT : SHEET_GROUND], layer);
    return diptych;
}

static void draw_map(void *state, const Scene *scene)
{
    Diptych *diptych = state;
    dip_renderer *renderer = diptych->renderer;
    dip_camera camera = {.position.x = scene->map.camera_x};
    dip_sprite_arrays values = {.positions = scene->centers};
    require(diptych, dip_view_set_camera(renderer, dip_default_view(renderer), &camera) == DIP_OK &&
                         dip_sprites_set(renderer, diptych->sprites, scene->workload->mover_count,
                                         &values) == DIP_OK);
    diptych_paint(diptych, scene);
}

/* The art fills the backbuffer, as one still sprite. */
static void *open_stretch(const Stage *stage)
{
    const Scene *scene = stage->scene;
    dip_config config = stage->config;
    bool linear = scene->workload->kind == KIND_STRETCH_LINEAR;
    config.filter = linear ? DIP_FILTER_LINEAR : DIP_FILTER_NEAREST;
    Diptych *diptych = diptych_create(config, scene->art.size);
    dip_sprite_desc desc = {.texture = diptych_texture(diptych, &scene->art)};
    require(diptych, dip_sprite_create(diptych->renderer, &desc).id != 0);
    diptych->destination = (dip_pixel_buffer){
        .pixels = stage->screen->pixels,
        .size = stage->screen->size,
        .format = DIP_FORMAT_XRGB,
    };
    return diptych;
}

/* Handing the buffer over again, with an age of zero, makes the paint write all of it. */
static void draw_stretch(void *state, const Scene *scene)
{
    Diptych *diptych = state;
    require(diptych, dip_use_pixels(diptych->renderer, &diptych->destination) == DIP_OK);
    diptych_paint(diptych, scene);
}

const Painter diptych_sprites = {open_sprites, draw_sprites, diptych_read, diptych_close};
const Painter diptych_map = {open_map, draw_map, diptych_read, diptych_close};
const Painter diptych_stretch = {open_stretch, draw_stretch, NULL, diptych_close};
