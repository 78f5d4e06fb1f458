/* Diptych's bitmap backend, through the public API. */
#include "contestants.h"
#include "support.h"

#include <diptych/diptych.h>

#include <stdlib.h>

typedef struct Diptych {
    dip_renderer *renderer;
    dip_sprite *sprites;
    dip_pixel_buffer destination;
    uint32_t lone_pixel;
} Diptych;

static void require(const Diptych *diptych, bool succeeded)
{
    if (!succeeded)
        give_up("Diptych", dip_last_error(diptych->renderer)->message);
}

/* require() reports the errors, and the rest would break up the progress lines. */
static void ignore_log(dip_log_level level, const char *message, void *user)
{
    (void)level;
    (void)message;
    (void)user;
}

static Diptych *create_diptych(dip_config config, dip_size logical)
{
    config.backend = DIP_BACKEND_BITMAP;
    config.fps = DIP_FPS_EVERY_PAINT;
    config.logical = logical;
    dip_renderer_desc desc = {.config = config, .logger = {.write = ignore_log}};
    dip_error error;
    Diptych *diptych = allocate(1, sizeof *diptych);
    diptych->renderer = dip_renderer_create(&desc, &error);
    if (!diptych->renderer)
        give_up("Diptych", error.message);
    return diptych;
}

static void close_diptych(void *state)
{
    Diptych *diptych = state;
    dip_renderer_destroy(diptych->renderer);
    free(diptych->sprites);
    free(diptych);
}

static dip_texture create_texture(Diptych *diptych, const Picture *art)
{
    Picture bytes = picture_copy(art);
    picture_swap_red_and_blue(&bytes);
    dip_image image = {.size = bytes.size, .pixels = bytes.pixels, .premultiplied = true};
    dip_texture texture = dip_texture_create(diptych->renderer, &image);
    require(diptych, texture.id != 0);
    picture_destroy(&bytes);
    return texture;
}

static void paint(Diptych *diptych)
{
    require(diptych, dip_paint(diptych->renderer, dip_now(diptych->renderer)) == DIP_OK);
}

/* The backbuffer has the screen's size and the destination is one pixel. The peers' sprites also
 * end in a buffer that has yet to be shown, and presenting has workloads of its own. */
static void *open_sprites(const Stage *stage)
{
    const Scene *scene = stage->scene;
    Diptych *diptych = create_diptych(stage->config, stage->screen->size);
    dip_renderer *renderer = diptych->renderer;
    diptych->destination = (dip_pixel_buffer){.pixels = &diptych->lone_pixel, .size = {1, 1}};
    require(diptych, dip_use_pixels(renderer, &diptych->destination) == DIP_OK);
    dip_color background = {channel_of(BACKGROUND, 2), channel_of(BACKGROUND, 1),
                            channel_of(BACKGROUND, 0), 255};
    require(diptych, dip_set_clear_color(renderer, background) == DIP_OK);

    dip_sprite_desc desc = {.texture = create_texture(diptych, &scene->art), .pivot = {0.5F, 0.5F}};
    diptych->sprites = allocate(scene->sprite_count, sizeof *diptych->sprites);
    for (size_t i = 0; i < scene->sprite_count; i++) {
        desc.frame = scene->frames[i];
        desc.position = scene->centers[i];
        diptych->sprites[i] = dip_sprite_create(renderer, &desc);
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
    paint(diptych);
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
        dip_texture texture = create_texture(diptych, &stage->scene->map.sheets[i]);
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
    paint(diptych);
}

static void read_backbuffer(void *state, Picture *screen)
{
    Diptych *diptych = state;
    dip_result result = dip_read_pixels(diptych->renderer, DIP_READ_BACKBUFFER, screen->pixels,
                                        picture_area(screen) * sizeof *screen->pixels);
    require(diptych, result == DIP_OK);
    picture_swap_red_and_blue(screen);
}

/* The art fills the backbuffer, as one still sprite. */
static void *open_stretch(const Stage *stage)
{
    const Scene *scene = stage->scene;
    dip_config config = stage->config;
    bool linear = scene->workload->kind == KIND_STRETCH_LINEAR;
    config.filter = linear ? DIP_FILTER_LINEAR : DIP_FILTER_NEAREST;
    Diptych *diptych = create_diptych(config, scene->art.size);
    dip_sprite_desc desc = {.texture = create_texture(diptych, &scene->art)};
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
    (void)scene;
    Diptych *diptych = state;
    require(diptych, dip_use_pixels(diptych->renderer, &diptych->destination) == DIP_OK);
    paint(diptych);
}

const Painter diptych_sprites = {open_sprites, draw_sprites, read_backbuffer, close_diptych};
const Painter diptych_map = {open_map, draw_map, read_backbuffer, close_diptych};
const Painter diptych_stretch = {open_stretch, draw_stretch, NULL, close_diptych};
