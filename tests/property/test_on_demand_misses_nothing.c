/* A renderer that skips unchanged frames shows, after every edit, what one that skips none does. */
#include "property/world.h"

enum {
    SCENES = 6,
    FRAMES = 120
};

static void start(World *world, dip_backend backend, uint64_t seed, bool on_demand)
{
    Style style = {.size = {160, 120},
                   .sprites = 12,
                   .shapes = 4,
                   .groups = seed % 2 ? 3 : 0,
                   .magnifies = true};
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {.backend = backend, .logical = style.size, .on_demand = on_demand}});
    world_build(world, renderer, seed, style);
}

START_TEST(skipping_never_leaves_a_stale_picture)
{
    uint64_t first = test_seed(7000);
    uint64_t skipped = 0;
    int32_t blank = 0;
    for (uint64_t seed = first; seed < first + SCENES; seed++) {
        World worlds[2];
        Random random = {~seed};
        start(&worlds[0], (dip_backend)_i, seed, true);
        start(&worlds[1], (dip_backend)_i, seed, false);
        for (int frame = 0; frame < FRAMES; frame++) {
            bool paused = !one_in(&random, 4);
            const char *name = NULL;
            Picture shown[2];
            for (int i = 0; i < 2; i++) {
                dip_renderer *renderer = worlds[i].renderer;
                name = world_edit(&worlds[i]);
                ASSERT_OK(renderer, dip_set_paused(renderer, paused));
                rig_paint(renderer);
                shown[i] = picture_of_destination(renderer);
            }
            ck_assert_msg(picture_difference(&shown[0], &shown[1]).pixels == 0,
                          "scene %llu, frame %d (%s)", (unsigned long long)seed, frame, name);
            blank += picture_is_blank(&shown[1]);
            picture_free(&shown[0]);
            picture_free(&shown[1]);
        }
        skipped += FRAMES - dip_get_stats(worlds[0].renderer)->scene_frames;
        dip_renderer_destroy(worlds[0].renderer);
        dip_renderer_destroy(worlds[1].renderer);
    }
    ck_assert_uint_gt(skipped, SCENES * FRAMES / 10);
    ck_assert_int_lt(blank, SCENES * FRAMES / 2);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, skipping_never_leaves_a_stale_picture);
}
