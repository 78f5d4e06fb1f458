/* Many sprites or particles take paths of their own: runs in the render list, forks of the writer,
 * and blocks that stay on the GPU. None may change a pixel. */
#include "core/base/renderer.h"
#include "support/random.h"
#include "support/rig.h"

#include <stdlib.h>

enum {
    WIDTH = 320,
    HEIGHT = 200,
    SPRITES = 17000,
    SIDE = 16,
    STILL_CROWD = 3000,
    FAR = 5000, /* A view here shows nothing of a view at the origin. */
    STYLES = 7,
    PHASES = 12,
    RESTING_FRAMES = 8 /* Enough for still sprites to become blocks. */
};

typedef struct Flock {
    dip_renderer *renderer;
    Random random;
    bool has_runs;
    dip_texture textures[2];
    dip_material materials[2];
    dip_layer layers[2];
    dip_sprite *sprites;
} Flock;

/* Some places are off the screen. */
static dip_point any_place(Random *random)
{
    double x = random_int(random, -80, 4 * WIDTH + 80) / 4.0;
    return (dip_point){x, random_int(random, -20, HEIGHT + 20)};
}

/* The styles take in copied, stretched, flipped, turned and minified sprites. */
static dip_sprite add_sprite(Flock *flock, int32_t style)
{
    static const dip_vec2 scales[STYLES] = {{1, 1},       {1, 1}, {1.5F, 1},   {1, 1},
                                            {0.4F, 0.4F}, {1, 1}, {0.8F, 0.8F}};
    Random *random = &flock->random;
    dip_color tint = {255, (uint8_t)random_int(random, 99, 255), 255, 255};
    int32_t side = style == 4 ? 8 : 3;
    dip_sprite_desc desc = {.texture = flock->textures[style == 5],
                            .frame = {random_int(random, 0, SIDE - side), style, side, side},
                            .material = flock->materials[style % 2],
                            .layer = flock->layers[style == 6],
                            .position = any_place(random),
                            .scale = &scales[style],
                            .rotation_degrees = style == 3 ? 30 : 0,
                            .flip = style == 1 ? DIP_FLIP_X : DIP_FLIP_NONE,
                            .tint = style > 1 ? &tint : NULL};
    if (!flock->has_runs)
        dip_new_serial(flock->renderer);
    return rig_sprite(flock->renderer, desc);
}

static Flock open_empty(uint64_t seed, dip_config config, bool has_runs)
{
    config.logical = (dip_size){WIDTH, HEIGHT};
    config.cache_kib = 4096;
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){.config = config});
    Flock flock = {renderer, {seed}, has_runs, .sprites = calloc(SPRITES, sizeof(dip_sprite))};
    for (int i = 0; i < 2; i++) {
        Pixel texels[SIDE * SIDE];
        for (int texel = 0; texel < SIDE * SIDE; texel++)
            texels[texel] = random_bits(&flock.random) | OPAQUE(0, 0, 0);
        flock.textures[i] = rig_texture(renderer, SIDE, SIDE, texels);
        flock.materials[i] =
            dip_material_create(renderer, &(dip_material_desc){.sampler = i ? DIP_SAMPLER_NEAREST
                                                                            : DIP_SAMPLER_LINEAR});
        flock.layers[i] = dip_layer_create(
            renderer, &(dip_layer_desc){.order = i, .flags = i ? DIP_LAYER_SNAP : 0});
    }
    return flock;
}

/* Most sprites share a batch, and only now and then is one of them minified. */
static Flock open_flock(uint64_t seed, dip_config config, bool has_runs)
{
    Flock flock = open_empty(seed, config, has_runs);
    for (int32_t i = 0; i < SPRITES; i++) {
        int32_t style = i < SPRITES - 2000 ? i / 700 % 2 * 2 : i / 100 % STYLES;
        bool is_odd = i / 5120 == (int32_t)(seed % 3) && i % 999 == 0;
        flock.sprites[i] = add_sprite(&flock, is_odd ? 4 : style);
    }
    return flock;
}

static void close_flock(const Flock *flock)
{
    dip_renderer_destroy(flock->renderer);
    free(flock->sprites);
}

static void edit_sprite(Flock *flock, dip_sprite *sprite, int32_t kind)
{
    dip_renderer *renderer = flock->renderer;
    Random *random = &flock->random;
    switch (kind) {
    case 0:
        ASSERT_OK(renderer, dip_sprite_set_position(renderer, *sprite, any_place(random)));
        break;
    case 1:
        ASSERT_OK(renderer, dip_sprite_set_z(renderer, *sprite, 1));
        break;
    case 2:
        ASSERT_OK(renderer, dip_sprite_set_visible(renderer, *sprite, one_in(random, 3)));
        break;
    case 3:
        ASSERT_OK(renderer, dip_sprite_set_layer(renderer, *sprite, flock->layers[1]));
        break;
    case 4:
        ASSERT_OK(renderer, dip_sprite_set_material(renderer, *sprite, flock->materials[1]));
        break;
    case 5:
        ASSERT_OK(renderer, dip_sprite_set_texture(renderer, *sprite, flock->textures[1],
                                                   (dip_rect){0, 0, 5, 5}));
        break;
    case 6:
        ASSERT_OK(renderer, dip_sprite_set_opacity(renderer, *sprite, 0.5F));
        break;
    default:
        ASSERT_OK(renderer, dip_sprite_destroy(renderer, *sprite));
        *sprite = add_sprite(flock, 0);
    }
}

/* Each phase makes one kind of change. */
static void stir(Flock *flock, int32_t phase)
{
    dip_renderer *renderer = flock->renderer;
    if (phase == 8)
        ASSERT_OK(renderer, dip_view_set_camera(renderer, dip_default_view(renderer),
                                                &(dip_camera){.position = {10, -7}}));
    else if (phase == 9)
        ASSERT_OK(renderer, dip_layer_set_opacity(renderer, flock->layers[0], 0.75F));
    else if (phase == 10)
        ASSERT_OK(renderer,
                  dip_material_set_sampler(renderer, flock->materials[0], DIP_SAMPLER_NEAREST));
    for (int32_t i = 0; phase == 11 && i < SPRITES; i++)
        edit_sprite(flock, &flock->sprites[i], 0);
    for (int32_t i = 0; phase < 8 && i < 12; i++)
        edit_sprite(flock, &flock->sprites[random_int(&flock->random, 0, SPRITES - 1)], phase);
}

static void expect_same(dip_renderer *renderer, const Picture *expected)
{
    Picture picture = rig_render(renderer);
    assert_pictures_match(&picture, expected, 0);
    picture_free(&picture);
}

START_TEST(runs_forks_and_blocks_draw_what_single_sprites_do)
{
    uint64_t seed = test_seed(1);
    Flock plain = open_flock(
        seed, (dip_config){.backend = THIS_BACKEND, .threads = 1, .full_redraw = true}, false);
    Flock fast = open_flock(seed, (dip_config){.backend = THIS_BACKEND, .threads = 3}, true);
    for (int32_t phase = -1; phase < PHASES; phase++) {
        if (phase >= 0) {
            stir(&plain, phase);
            stir(&fast, phase);
        }
        Picture expected = rig_render(plain.renderer);
        expect_same(fast.renderer, &expected);
        for (int32_t frame = 0; frame < RESTING_FRAMES; frame++)
            rig_paint(fast.renderer);
        expect_same(fast.renderer, &expected);
        picture_free(&expected);
    }
    close_flock(&plain);
    close_flock(&fast);
}
END_TEST

static Visits visits_of_a_frame(dip_renderer *renderer)
{
    renderer->visits = (Visits){0};
    rig_paint(renderer);
    return renderer->visits;
}

START_TEST(a_crowd_is_registered_by_runs_and_on_gl_only_its_movers_are_written)
{
    Flock flock = open_empty(1, (dip_config){.backend = THIS_BACKEND}, true);
    for (int32_t i = 0; i < SPRITES; i++)
        flock.sprites[i] = add_sprite(&flock, 0);
    ck_assert_uint_lt(visits_of_a_frame(flock.renderer).members, SPRITES / 100);
    for (int32_t frame = 0; frame < RESTING_FRAMES; frame++)
        rig_paint(flock.renderer);
    ck_assert_uint_lt(visits_of_a_frame(flock.renderer).primitives, 10);
    edit_sprite(&flock, &flock.sprites[SPRITES - 1], 0);
    ck_assert_uint_lt(visits_of_a_frame(flock.renderer).primitives, SPRITES / 4);
    close_flock(&flock);
}
END_TEST

/* The clear colour changes, so that each frame is rendered even on demand. */
static void rest_at(dip_renderer *renderer, double x, int32_t frames)
{
    ASSERT_OK(renderer, dip_view_set_camera(renderer, dip_default_view(renderer),
                                            &(dip_camera){.position = {x, 0}}));
    for (int32_t frame = 0; frame < frames; frame++) {
        ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){(uint8_t)frame, 0, 0, 255}));
        rig_paint(renderer);
    }
}

static Pixel corner_pixel(dip_renderer *renderer)
{
    Picture picture = rig_render(renderer);
    Pixel pixel = picture.pixels[0];
    picture_free(&picture);
    return pixel;
}

/* Adds a crowd of single texels that covers the corner of a view at `x`. */
static void add_still_crowd(dip_renderer *renderer, dip_texture texture, int32_t texel, double x)
{
    for (int32_t i = 0; i < STILL_CROWD; i++)
        rig_sprite(renderer, (dip_sprite_desc){.texture = texture,
                                               .frame = {texel, texel, 1, 1},
                                               .position = {x + i % 100, i % 101}});
}

static void set_texel(dip_renderer *renderer, dip_texture texture, int32_t texel, Pixel color)
{
    ASSERT_OK(renderer, dip_texture_update(renderer, texture, texel, texel,
                                           &(dip_image){.size = {1, 1}, .pixels = &color}));
}

START_TEST(on_demand_shows_an_update_of_texels_that_only_a_block_reads)
{
    Flock flock = open_empty(1, (dip_config){.backend = THIS_BACKEND, .on_demand = true}, true);
    dip_renderer *renderer = flock.renderer;
    dip_texture texture = flock.textures[0];
    add_still_crowd(renderer, texture, SIDE - 1, 0);
    add_still_crowd(renderer, texture, 0, FAR);
    rest_at(renderer, 0, RESTING_FRAMES);
    rest_at(renderer, FAR, 1);
    set_texel(renderer, texture, 0, OPAQUE(1, 2, 3));
    ck_assert_uint_eq(corner_pixel(renderer), OPAQUE(1, 2, 3));
    rest_at(renderer, 0, 1); /* The first crowd's block is still in the cache. */
    set_texel(renderer, texture, SIDE - 1, OPAQUE(4, 5, 6));
    ck_assert_uint_eq(corner_pixel(renderer), OPAQUE(4, 5, 6));
    close_flock(&flock);
}
END_TEST

/* The first step of the animation changes nothing, and is where the sprite falls asleep. */
START_TEST(a_sprite_in_a_block_wakes_with_its_new_frame)
{
    Flock flock = open_empty(1, (dip_config){.backend = THIS_BACKEND}, true);
    dip_renderer *renderer = flock.renderer;
    const Pixel colors[] = {OPAQUE(1, 2, 3), OPAQUE(4, 5, 6)};
    dip_texture texture = rig_texture(renderer, 2, 1, colors);
    const dip_animation_step steps[] = {{0, 0.25}, {0, 0.25}, {1, 100}};
    dip_animation_desc animation = {
        .name = "blink", .steps = steps, .step_count = 3, .mode = DIP_PLAY_LOOP};
    dip_atlas atlas =
        dip_atlas_create(renderer, &(dip_atlas_desc){.grid = {.texture = texture, .size = {1, 1}},
                                                     .animations = &animation,
                                                     .animation_count = 1});
    add_still_crowd(renderer, texture, 0, 0);
    dip_sprite top = rig_sprite(renderer, (dip_sprite_desc){.texture = texture});
    ASSERT_OK(renderer, dip_sprite_play(renderer, top, (dip_animation){atlas, 0}, NULL));
    rest_at(renderer, 0, RESTING_FRAMES);
    ck_assert_uint_eq(corner_pixel(renderer), colors[0]);
    rest_at(renderer, FAR, 30);
    rest_at(renderer, 0, 0);
    ck_assert_uint_eq(corner_pixel(renderer), colors[1]);
    close_flock(&flock);
}
END_TEST

START_TEST(particles_are_the_same_with_any_number_of_threads)
{
    Flock flocks[2];
    for (int i = 0; i < 2; i++) {
        flocks[i] =
            open_empty(1, (dip_config){.backend = THIS_BACKEND, .threads = 1 + 2 * i}, true);
        dip_emitter_desc desc = {.texture = flocks[i].textures[0],
                                 .capacity = 40000,
                                 .life_seconds = {1, 2},
                                 .size = {1, 14},
                                 .spawn = DIP_SPAWN_BOX,
                                 .spawn_size = {3 * WIDTH, 3 * HEIGHT}};
        dip_node emitter = dip_emitter_create(flocks[i].renderer, NULL, &desc);
        ASSERT_OK(flocks[i].renderer,
                  dip_emitter_burst(flocks[i].renderer, emitter, desc.capacity));
    }
    for (int frame = 0; frame < 2; frame++) {
        Picture expected = rig_render(flocks[0].renderer);
        ck_assert_uint_gt(flocks[0].renderer->visits.primitives, 4000);
        expect_same(flocks[1].renderer, &expected);
        picture_free(&expected);
    }
    close_flock(&flocks[0]);
    close_flock(&flocks[1]);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, runs_forks_and_blocks_draw_what_single_sprites_do);
    ADD_ON_BOTH_BACKENDS(tests,
                         a_crowd_is_registered_by_runs_and_on_gl_only_its_movers_are_written);
    ADD_ON_BOTH_BACKENDS(tests, on_demand_shows_an_update_of_texels_that_only_a_block_reads);
    ADD_ON_BOTH_BACKENDS(tests, a_sprite_in_a_block_wakes_with_its_new_frame);
    ADD_ON_BOTH_BACKENDS(tests, particles_are_the_same_with_any_number_of_threads);
}
