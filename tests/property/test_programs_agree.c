/* Random GLSL gives what a plain reference evaluator gives: on the bitmap backend with every
 * instruction set and count of threads, and on GL. DIPTYCH_TEST_SEED tries other shaders. */
#include "bitmap/kernels/kernels.h"
#include "property/shader_tree.h"
#include "support/random.h"
#include "support/rig.h"

#include <stdio.h>

enum {
    BATCHES = 8,
    BATCH = 24, /* The shaders of one picture, each in a strip of its own. */
    SHADERS_ON_GL = 2
};

#define BACKGROUND OPAQUE(0, 0, 0)

typedef struct Strip {
    uint64_t seed;
    char *glsl;
    Pixel tile[TILE_HEIGHT][TILE_WIDTH];
} Strip;

typedef struct Strips {
    Strip items[BATCH];
    int32_t count;
} Strips;

/* Takes only shaders whose pictures are not all one colour. */
static void make_strips(Strips *strips, uint64_t own_seed, int32_t count)
{
    strips->count = 0;
    for (uint64_t seed = test_seed(own_seed) * 1000; strips->count < count; seed++) {
        Strip *strip = &strips->items[strips->count];
        ShaderTree *tree = shader_tree_create(seed);
        for (int32_t i = 0; i < TILE_WIDTH * TILE_HEIGHT; i++)
            strip->tile[i / TILE_WIDTH][i % TILE_WIDTH] =
                BACKGROUND | shader_tree_evaluate(tree, i % TILE_WIDTH, i / TILE_WIDTH);
        if (!picture_is_blank(&(Picture){{TILE_WIDTH, TILE_HEIGHT}, (Pixel *)strip->tile})) {
            strip->seed = seed;
            strip->glsl = shader_tree_glsl(tree);
            strips->count++;
        }
        free(tree);
    }
}

static void free_strips(Strips *strips)
{
    for (int32_t i = 0; i < strips->count; i++)
        free(strips->items[i].glsl);
}

static void check_strip(const Strip *strip, Picture drawn, dip_config config)
{
    Picture expected = picture_create(drawn.size);
    for (int32_t i = 0; i < drawn.size.width * TILE_HEIGHT; i++)
        expected.pixels[i] = strip->tile[i / drawn.size.width][i % TILE_WIDTH];
    Difference difference = picture_difference(&drawn, &expected);
    picture_free(&expected);
    if (difference.worst <= (config.backend == DIP_BACKEND_GPU ? 2 : 0))
        return;
    puts(strip->glsl);
    fflush(stdout);
    ck_abort_msg(
        "shader %llu, backend %d, simd %d, %d threads: %zu pixels differ, such as (%d, %d)",
        (unsigned long long)strip->seed, config.backend, config.simd, config.threads,
        difference.pixels, difference.x, difference.y);
}

static void check_strips(const Strips *strips, dip_config config, int32_t width)
{
    config.logical = (dip_size){width, strips->count * TILE_HEIGHT};
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){.config = config});
    dip_texture texture = rig_solid_texture(renderer, width, TILE_HEIGHT, PIXEL_WHITE);
    for (int32_t i = 0; i < strips->count; i++) {
        dip_material_desc desc = {.constants = &(dip_constant){"knob", .value = {KNOB}},
                                  .constant_count = 1,
                                  .shader = &(dip_shader){.glsl = strips->items[i].glsl}};
        dip_material material = {must_exist(renderer, dip_material_create(renderer, &desc).id)};
        rig_sprite(renderer, (dip_sprite_desc){.texture = texture,
                                               .material = material,
                                               .position = {0, i * TILE_HEIGHT}});
    }
    Picture picture = rig_render(renderer);
    for (int32_t i = 0; i < strips->count; i++)
        check_strip(&strips->items[i],
                    (Picture){{width, TILE_HEIGHT}, picture.pixels + i * TILE_HEIGHT * width},
                    config);
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}

START_TEST(random_shaders_give_what_the_reference_gives)
{
    Strips strips;
    make_strips(&strips, 100 + (uint64_t)_i, BATCH);
    check_strips(&strips, (dip_config){.backend = DIP_BACKEND_BITMAP}, TILE_WIDTH);
    free_strips(&strips);
}
END_TEST

START_TEST(every_instruction_set_and_thread_count_gives_it)
{
    Strips strips;
    make_strips(&strips, 200, BATCH / 2);
    for (dip_simd simd = DIP_SIMD_SCALAR; simd <= DIP_SIMD_WASM; simd++) {
        for (int32_t threads = 1; dip_choose_kernels(simd) && threads <= 3; threads += 2)
            check_strips(
                &strips,
                (dip_config){.backend = DIP_BACKEND_BITMAP, .simd = simd, .threads = threads},
                (threads == 1 ? 1 : 8) * TILE_WIDTH);
    }
    free_strips(&strips);
}
END_TEST

START_TEST(gl_gives_it_too)
{
    Strips strips;
    make_strips(&strips, 300 + is_rerun_for_es(), SHADERS_ON_GL);
    check_strips(&strips, (dip_config){.backend = DIP_BACKEND_GPU}, TILE_WIDTH);
    free_strips(&strips);
}
END_TEST

void add_tests(TCase *tests)
{
    if (!is_rerun_for_es())
        tcase_add_test(tests, every_instruction_set_and_thread_count_gives_it);
    if (!is_rerun_for_es() && !is_rerun_for_races())
        tcase_add_loop_test(tests, random_shaders_give_what_the_reference_gives, 0, BATCHES);
    if (TESTS_HAVE_GL && !is_rerun_for_races())
        tcase_add_test(tests, gl_gives_it_too);
}
