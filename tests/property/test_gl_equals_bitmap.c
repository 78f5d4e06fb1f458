/* GL equals bitmap: exactly for nearest sampling of cut-out art under any transform, and otherwise
 * within two levels in every channel of every pixel. */
#include "property/world.h"

#include <stdio.h>

enum {
    SCENES = 8,
    FAR_SCENES = 5,
    MOVING_SCENES = 3,
    FRAMES = 12,
    EDITS_PER_FRAME = 15
};

typedef struct Case {
    bool exact, wild, far;
    int32_t groups;
    int32_t tolerance;
    bool is_lit, moves, refits;
} Case;

static const Case cases[] = {{.exact = true},
                             {.exact = true, .wild = true},
                             {.tolerance = 2},
                             {.wild = true, .tolerance = 2},
                             {.exact = true, .far = true},
                             {.far = true, .tolerance = 2},
                             {.exact = true, .groups = WORLD_GROUPS},
                             {.groups = WORLD_GROUPS, .tolerance = 2},
                             {.exact = true, .groups = 2, .moves = true},
                             {.groups = 2, .tolerance = 2, .is_lit = true, .moves = true},
                             {.exact = true, .groups = 2, .moves = true, .refits = true},
                             {.groups = 2, .tolerance = 2, .moves = true, .refits = true}};

typedef struct Tally {
    int32_t worst;
    int32_t blank;
} Tally;

static void compare(Picture bitmap, Picture gpu, const Case *test, uint64_t seed, Tally *tally)
{
    Difference found = picture_difference(&bitmap, &gpu);
    if (found.worst > test->tolerance)
        ck_abort_msg("scene %llu: %zu pixels differ; (%d, %d) is %08x, but %08x on GL",
                     (unsigned long long)seed, found.pixels, found.x, found.y,
                     picture_at(&bitmap, found.x, found.y), picture_at(&gpu, found.x, found.y));
    tally->worst = found.worst > tally->worst ? found.worst : tally->worst;
    tally->blank += picture_is_blank(&bitmap);
    picture_free(&bitmap);
    picture_free(&gpu);
}

static void start(World *world, dip_backend backend, uint64_t seed, const Case *test)
{
    Random random = {~seed};
    Style style = {.exact = test->exact,
                   .wild = test->wild,
                   .far = test->far,
                   .size = {320, 240},
                   .sprites = 60,
                   .shapes = 16,
                   .groups = test->groups,
                   .is_lit = test->is_lit,
                   .moves = test->moves,
                   .refits = test->refits};
    dip_config config = {.backend = backend, .logical = style.size};
    config.window.width = random_int(&random, 100, 700);
    config.window.height = random_int(&random, 100, 500);
    if (seed % 3 == 0) /* A third of the scenes are shrunk, by any factor down to a pixel. */
        config.window.width = random_int(&random, 160, 319) >> random_int(&random, 0, 7);
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){.config = config});
    world_build(world, renderer, seed, style);
}

START_TEST(random_scenes_look_the_same_on_both_backends)
{
    const Case *test = &cases[_i];
    uint64_t first = test_seed(100 * (uint64_t)(_i + 1));
    int32_t scenes = is_rerun_for_es() ? 1
                                       : rounds_of(test->moves                 ? MOVING_SCENES
                                                   : test->far || test->groups ? FAR_SCENES
                                                                               : SCENES);
    Tally tally = {0};
    for (uint64_t seed = first; seed < first + (uint64_t)scenes; seed++) {
        World bitmap;
        World gpu;
        start(&bitmap, DIP_BACKEND_BITMAP, seed, test);
        start(&gpu, DIP_BACKEND_GPU, seed, test);
        for (int frame = 0; frame < FRAMES; frame++) {
            compare(rig_render(bitmap.renderer), rig_render(gpu.renderer), test, seed, &tally);
            compare(picture_of_destination(bitmap.renderer), picture_of_destination(gpu.renderer),
                    test, seed, &tally);
            for (int edit = 0; edit < EDITS_PER_FRAME; edit++) {
                world_edit(&bitmap);
                world_edit(&gpu);
            }
        }
        ck_assert_int_eq(dip_last_paint(gpu.renderer)->backend, DIP_BACKEND_GPU);
        dip_renderer_destroy(bitmap.renderer);
        dip_renderer_destroy(gpu.renderer);
    }
    ck_assert_int_lt(tally.blank, scenes * FRAMES / 2);
    printf("largest difference: %d levels\n", tally.worst);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, random_scenes_look_the_same_on_both_backends, 0,
                        sizeof cases / sizeof *cases);
}
