/* Panning over tile maps moves the old picture. Whatever else is in the scene, and whatever changes
 * meanwhile, the result is that of a full redraw, in the backbuffer and in the destination. */
#include "support/random.h"
#include "support/rig.h"

enum {
    SCENES = 40,
    FRAMES = 60,
    WIDTH = 520,
    HEIGHT = 390,
    TILE = 12,
    KINDS = 6,
    SIDE = 16, /* The side of a map, in cells. */
    MAPS = 3,
    LAYERS = 3,
    SPRITES = 3
};

typedef struct Side {
    dip_renderer *renderer;
    Random random;
    dip_layer layers[LAYERS]; /* The world's, one with parallax, and an overlay. */
    dip_node maps[MAPS];
    dip_sprite sprites[SPRITES];
    dip_camera camera;
    Picture destination;
} Side;

static int32_t any(Side *side, int32_t low, int32_t high)
{
    return random_int(&side->random, low, high);
}

static dip_point any_point(Side *side)
{
    double x = side->camera.position.x + random_real(&side->random, 0, WIDTH);
    return (dip_point){x, side->camera.position.y + random_real(&side->random, 0, HEIGHT)};
}

static uint32_t any_tile(Side *side)
{
    uint32_t flags = one_in(&side->random, 3) ? random_bits(&side->random) & ~DIP_TILE_NUMBER : 0;
    return one_in(&side->random, 3) ? 0 : (uint32_t)any(side, 1, KINDS) | flags;
}

static dip_texture add_art(Side *side)
{
    Pixel texels[KINDS * TILE * TILE];
    for (int i = 0; i < KINDS * TILE * TILE; i++) {
        uint32_t bits = random_bits(&side->random);
        texels[i] = bits % 4 ? bits | OPAQUE(0, 0, 0) : (bits & 0x3f3f3f) | 0x80000000U;
    }
    return rig_texture(side->renderer, KINDS * TILE, TILE, texels);
}

/* One frame is trimmed, and one rarely is animated, or stands between units. */
static dip_atlas add_atlas(Side *side, dip_texture art)
{
    static const dip_animation_step steps[] = {{2, 0.3}, {3, 0.2}};
    static const dip_box loose = {0.5, -TILE, TILE, TILE};
    static const int32_t first = 0;
    dip_frame_desc frames[KINDS];
    for (int32_t i = 0; i < KINDS; i++)
        frames[i] = (dip_frame_desc){.texture = art, .rect = {i * TILE, 0, TILE, TILE}};
    frames[1] =
        (dip_frame_desc){.texture = art, .rect = {3, 2, 7, 8}, .size = {TILE, TILE}, .trim_x = 2};
    frames[0].tile_animation = one_in(&side->random, 3) ? &first : NULL;
    frames[4].tile_box = one_in(&side->random, 12) ? &loose : NULL;
    dip_atlas_desc desc = {.frames = frames,
                           .frame_count = KINDS,
                           .animation_count = 1,
                           .animations = &(dip_animation_desc){.steps = steps, .step_count = 2}};
    return (dip_atlas){must_exist(side->renderer, dip_atlas_create(side->renderer, &desc).id)};
}

/* The last map is small, and may be on any layer, clipped or between pixels. */
static dip_node add_map(Side *side, dip_atlas atlas, bool is_last)
{
    dip_tilemap_desc desc = {.atlas = atlas, .grid.cell = {TILE, TILE}};
    if (one_in(&side->random, 4))
        desc.grid.shape = (dip_grid_shape)any(side, 0, DIP_GRID_OBLIQUE);
    dip_node_desc node = {.position.x = any(side, 0, 40)};
    static const dip_rect clip = {20, 10, 90, 100};
    if (is_last) {
        node.layer = side->layers[any(side, 0, LAYERS - 1)];
        node.clip = one_in(&side->random, 3) ? &clip : NULL;
        node.position.y = any(side, 0, 60) / 4.0;
    } else {
        desc.wrap.x = desc.wrap.y = SIDE;
    }
    dip_node map = dip_tilemap_create(side->renderer, &node, &desc);
    uint32_t tiles[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        tiles[i] = any_tile(side);
    dip_rect cells = {0, 0, is_last ? 6 : SIDE, is_last ? 6 : SIDE};
    ASSERT_OK(side->renderer, dip_tilemap_set_tiles(side->renderer, map, cells, tiles));
    return map;
}

static void stripe(const dip_raw_surface *surface, void *user)
{
    (void)user;
    dip_rect rect = surface->rect;
    for (int32_t x = rect.x; x < rect.x + rect.width; x++)
        surface->pixels[rect.y * surface->stride + x] = (dip_pixel){255, 0, 255, 255};
}

static void add_others(Side *side, dip_texture art)
{
    dip_renderer *renderer = side->renderer;
    for (int i = 0; i < SPRITES; i++)
        side->sprites[i] =
            rig_sprite(renderer, (dip_sprite_desc){.texture = art,
                                                   .frame = {0, 0, 20, TILE},
                                                   .layer = side->layers[i],
                                                   .position = any_point(side),
                                                   .rotation_degrees = 20.0F * (float)i});
    dip_emitter_desc sparks = {
        .rate = 30, .life_seconds = {0.2F, 0.4F}, .speed = {10, 30}, .size = {3, 5}};
    must_exist(
        renderer,
        dip_emitter_create(renderer, &(dip_node_desc){.position = any_point(side)}, &sparks).id);
    dip_view_desc inset = {.viewport = &(dip_rect){400, 9, 60, 40},
                           .background = {0, 0, 90, 200},
                           .layers = &side->layers[2],
                           .layer_count = 1};
    if (one_in(&side->random, 4))
        must_exist(renderer, dip_view_create(renderer, &inset).id);
    dip_hook_desc hook = {.raw = stripe, .rect = &(dip_rect){256, 192, 32, 1}};
    if (one_in(&side->random, 4))
        must_exist(renderer, dip_hook_create(renderer, &hook).id);
}

static void open_side(Side *side, uint64_t seed, bool full_redraw)
{
    dip_config config = {
        .backend = DIP_BACKEND_BITMAP, .logical = {WIDTH, HEIGHT}, .full_redraw = full_redraw};
    dip_renderer *renderer = rig_create((dip_renderer_desc){.config = config});
    *side = (Side){
        .renderer = renderer, .random = {seed}, .destination = picture_create(config.logical)};
    dip_pixel_buffer buffer = {.pixels = side->destination.pixels, .size = config.logical};
    ASSERT_OK(renderer, dip_use_pixels(renderer, &buffer));
    side->layers[0] = dip_default_layer(renderer);
    side->layers[1] =
        dip_layer_create(renderer, &(dip_layer_desc){.parallax = &(dip_point){0.5, 2}});
    side->layers[2] = dip_layer_create(renderer, &(dip_layer_desc){.flags = DIP_LAYER_OVERLAY});
    static const uint32_t flags[] = {0, DIP_LAYER_SNAP, DIP_LAYER_Y_SORT};
    ASSERT_OK(renderer, dip_layer_set_flags(renderer, side->layers[0], flags[seed % 3]));
    ASSERT_OK(renderer,
              dip_material_set_sampler(renderer, dip_default_material(renderer),
                                       seed % 2 ? DIP_SAMPLER_NEAREST : DIP_SAMPLER_LINEAR));
    dip_texture art = add_art(side);
    dip_atlas atlas = add_atlas(side, art);
    for (int i = 0; i < MAPS; i++)
        side->maps[i] = add_map(side, atlas, i == MAPS - 1);
    add_others(side, art);
}

static void edit(Side *side)
{
    dip_renderer *renderer = side->renderer;
    int32_t kind = any(side, 0, 19);
    dip_node map = side->maps[any(side, 0, MAPS - 1)];
    dip_sprite sprite = side->sprites[any(side, 0, SPRITES - 1)];
    dip_point point = any_point(side);
    if (kind < 4) {
        dip_cell cell = {any(side, 0, 5), 3};
        ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, map, cell, any_tile(side)));
    } else if (kind < 8) {
        ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, point));
    } else if (kind < 10) {
        ASSERT_OK(renderer, dip_sprite_set_visible(renderer, sprite, kind % 2));
    } else if (kind < 12) {
        ASSERT_OK(renderer, dip_canvas_begin(renderer, side->layers[any(side, 0, LAYERS - 1)]));
        ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){point.x, point.y, 20, 9},
                                            (dip_color){9, 200, 9, 99}));
    } else if (kind == 12) {
        ASSERT_OK(renderer, dip_node_set_position(renderer, side->maps[MAPS - 1],
                                                  (dip_point){(int32_t)point.x, (int32_t)point.y}));
    }
}

static void pan(Side *side)
{
    int32_t reach = one_in(&side->random, 20) ? 600 : 9;
    side->camera.position.x += any(side, -reach, reach);
    side->camera.position.y += one_in(&side->random, 2) ? any(side, -reach, reach) : 0;
    if (one_in(&side->random, 8))
        side->camera.position.x =
            (int32_t)side->camera.position.x + (one_in(&side->random, 3) ? 0.375 : 0);
    ASSERT_OK(side->renderer,
              dip_view_set_camera(side->renderer, dip_default_view(side->renderer), &side->camera));
}

START_TEST(a_scrolled_picture_equals_a_full_redraw)
{
    uint64_t first = test_seed(8100);
    int32_t cheap_frames = 0;
    for (uint64_t seed = first; seed < first + (uint64_t)rounds_of(SCENES); seed++) {
        Side sides[2];
        open_side(&sides[0], seed, false);
        open_side(&sides[1], seed, true);
        for (int frame = 0; frame < FRAMES; frame++) {
            for (int i = 0; i < 2; i++) {
                edit(&sides[i]);
                pan(&sides[i]);
                cheap_frames += rig_repaint(sides[i].renderer) < WIDTH * HEIGHT / 2;
            }
            Difference difference =
                picture_difference(&sides[0].destination, &sides[1].destination);
            ck_assert_msg(difference.pixels == 0, "scene %llu, frame %d: (%d, %d) differs",
                          (unsigned long long)seed, frame, difference.x, difference.y);
        }
        for (int i = 0; i < 2; i++) {
            ck_assert(!picture_is_blank(&sides[i].destination));
            dip_renderer_destroy(sides[i].renderer);
            picture_free(&sides[i].destination);
        }
    }
    ck_assert_int_gt(cheap_frames, rounds_of(SCENES) * FRAMES / 3);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_scrolled_picture_equals_a_full_redraw);
}
