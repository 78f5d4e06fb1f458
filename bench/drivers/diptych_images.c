/* Diptych's drivers of sprites, maps and presentation. */
#include "drivers/diptych.h"
#include "support.h"

#include <stdlib.h>

static void add_sheets(Diptych *diptych, const Scene *scene)
{
    dip_renderer *renderer = diptych->renderer;
    const Workload *workload = scene->workload;
    dip_material material = dip_default_material(renderer);
    require(diptych, dip_material_set_sampler(renderer, material, workload->sampler) == DIP_OK &&
                         dip_material_set_blend(renderer, material, workload->blend) == DIP_OK);
    for (size_t i = 0; i < scene->sheet_count; i++) {
        Picture sheet = scene_sheet(scene, i);
        diptych->sheets[i] = diptych_texture(diptych, &sheet);
    }
}

void diptych_add_sprites(Diptych *diptych, const Scene *scene)
{
    dip_renderer *renderer = diptych->renderer;
    add_sheets(diptych, scene);
    if (scene->workload->y_sorted)
        require(diptych, dip_layer_set_flags(renderer, dip_default_layer(renderer),
                                             DIP_LAYER_Y_SORT) == DIP_OK);
    diptych->sprites = allocate(scene->sprite_count, sizeof *diptych->sprites);
    for (size_t i = 0; i < scene->sprite_count; i++) {
        dip_sprite_desc desc = {.texture = diptych->sheets[scene_sheet_of(scene, i)],
                                .frame = scene->frames[i],
                                .position = scene->centers[i],
                                .pivot = {0.5F, 0.5F},
                                .scale = &scene->scales[i],
                                .flip = scene_flip_of(scene, i)};
        diptych->sprites[i] = dip_sprite_create(renderer, &desc);
        require(diptych, diptych->sprites[i].id != 0);
    }
}

void diptych_move_sprites(Diptych *diptych, const Scene *scene)
{
    const Workload *workload = scene->workload;
    bool sets_movers_only = workload->mover_count && !workload->sets_still_sprites;
    size_t count = sets_movers_only ? workload->mover_count : scene->sprite_count;
    dip_sprite_arrays values = {
        .positions = scene->centers,
        .frames = sets_movers_only || workload->keeps_cells ? NULL : scene->frames,
        .scales = workload->turned ? scene->scales : NULL,
        .rotations_degrees = workload->turned ? scene->rotations_degrees : NULL,
        .tints = workload->tinted ? scene->tints : NULL,
    };
    require(diptych,
            dip_sprites_set(diptych->renderer, diptych->sprites, count, &values) == DIP_OK);
}

static void add_tile_layer(Diptych *diptych, dip_atlas atlas, int32_t layer, int32_t side)
{
    uint32_t *tiles = allocate((size_t)side * (size_t)side, sizeof *tiles);
    for (int32_t i = 0; i < side * side; i++)
        tiles[i] = (uint32_t)(map_kind_at(layer, i % side, i / side) + 1);
    dip_node map = dip_tilemap_create(
        diptych->renderer, &(dip_node_desc){.z = -1},
        &(dip_tilemap_desc){.atlas = atlas, .grid.cell = {TILE_SIDE, TILE_SIDE}});
    require(diptych, dip_tilemap_set_tiles(diptych->renderer, map, (dip_rect){0, 0, side, side},
                                           tiles) == DIP_OK);
    free(tiles);
}

static void add_map(Diptych *diptych, const Scene *scene)
{
    dip_atlas atlases[TILE_SHEETS];
    for (int i = 0; i < TILE_SHEETS; i++) {
        dip_texture texture = diptych_texture(diptych, &scene->map.sheets[i]);
        atlases[i] = dip_atlas_create(
            diptych->renderer,
            &(dip_atlas_desc){.grid = {.texture = texture, .size = {TILE_SIDE, TILE_SIDE}}});
    }
    for (int32_t layer = 0; layer < scene->workload->map_layers; layer++)
        add_tile_layer(diptych, atlases[layer > 0 ? SHEET_CUTOUT : SHEET_GROUND], layer,
                       scene->workload->map_side);
}

static void *open_sprites(const Stage *stage)
{
    Diptych *diptych = diptych_open(stage);
    diptych_add_sprites(diptych, stage->scene);
    if (stage->scene->map.tiles)
        add_map(diptych, stage->scene);
    return diptych;
}

static void draw_sprites(void *state, const Scene *scene)
{
    Diptych *diptych = state;
    dip_renderer *renderer = diptych->renderer;
    const Map *map = &scene->map;
    if (map->tiles) {
        dip_camera camera = {.position.x = (double)map->camera_x / map->zoom, .zoom = map->zoom};
        require(diptych,
                dip_view_set_camera(renderer, dip_default_view(renderer), &camera) == DIP_OK);
    }
    diptych_move_sprites(diptych, scene);
    diptych_paint(diptych, scene);
}

static void *open_stamps(const Stage *stage)
{
    Diptych *diptych = diptych_open(stage);
    add_sheets(diptych, stage->scene);
    return diptych;
}

static void draw_stamps(void *state, const Scene *scene)
{
    Diptych *diptych = state;
    dip_renderer *renderer = diptych->renderer;
    dip_stamp stamp = {.texture = diptych->sheets[0], .pivot = {0.5F, 0.5F}};
    if (scene->workload->scale > 0)
        stamp.scale = &scene->scales[0];
    bool succeeded = dip_canvas_begin(renderer, (dip_layer){0}) == DIP_OK;
    for (size_t i = 0; i < scene->sprite_count && succeeded; i++) {
        stamp.frame = scene->frames[i];
        stamp.position = scene->centers[i];
        succeeded = dip_canvas_image(renderer, &stamp) == DIP_OK;
    }
    require(diptych, succeeded);
    diptych_paint(diptych, scene);
}

/* The art fills the backbuffer, as one still sprite. */
static void *open_stretch(const Stage *stage)
{
    const Scene *scene = stage->scene;
    dip_config config = stage->config;
    bool linear = scene->workload->sampler == DIP_SAMPLER_LINEAR;
    config.filter = linear ? DIP_FILTER_LINEAR : DIP_FILTER_NEAREST;
    Diptych *diptych =
        diptych_create(stage, (dip_renderer_desc){.config = config}, scene->art.size);
    dip_sprite_desc desc = {.texture = diptych_texture(diptych, &scene->art)};
    require(diptych, dip_sprite_create(diptych->renderer, &desc).id != 0);
    return diptych;
}

/* Handing the buffer over again, with an age of zero, makes the paint write all of it. */
static void draw_stretch(void *state, const Scene *scene)
{
    Diptych *diptych = state;
    diptych_use_screen(diptych);
    diptych_paint(diptych, scene);
}

const Driver diptych_sprites = {.open = open_sprites,
                                .draw = draw_sprites,
                                .read = diptych_read,
                                .close = diptych_close,
                                .keeps_screen = true};
const Driver diptych_stamps = {.open = open_stamps,
                               .draw = draw_stamps,
                               .read = diptych_read,
                               .close = diptych_close,
                               .keeps_screen = true};
const Driver diptych_stretch = {.open = open_stretch, .draw = draw_stretch, .close = diptych_close};
