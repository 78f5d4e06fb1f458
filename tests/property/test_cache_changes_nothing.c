/* A renderer with no room to cache draws the same bytes as one with plenty. On GL it also streams
 * the masks of a frame in several parts, where the other needs one. */
#include "core/base/renderer.h"
#include "property/world.h"

enum {
    SCENES = 4,
    FRAMES = 5,
    EDITS_PER_FRAME = 6
};

static void start(World *world, dip_config config, uint64_t seed)
{
    Style style = {.wild = seed % 4 == 3,
                   .size = {560, 400},
                   .sprites = 8,
                   .shapes = WORLD_SHAPES,
                   .groups = seed % 4 == 1 ? 4 : 0,
                   .magnifies = true};
    config.logical = style.size;
    config.msaa = seed % 2 ? 1 : 4;
    config.full_redraw = true;
    world_build(world, rig_open_with((dip_renderer_desc){.config = config}), seed, style);
}

START_TEST(the_budget_changes_no_pixel)
{
    uint64_t first = test_seed(11000);
    uint64_t edges[2] = {0};
    int32_t blank = 0;
    /* Under ThreadSanitizer, Mesa keeps no shaders, and compiles them again for every renderer. */
    int32_t scenes = is_rerun_for_races() && THIS_BACKEND == DIP_BACKEND_GPU ? 1 : SCENES;
    for (uint64_t seed = first; seed < first + (uint64_t)scenes; seed++) {
        World worlds[2];
        start(&worlds[0], (dip_config){.backend = THIS_BACKEND, .threads = 3, .cache_kib = 1},
              seed);
        start(&worlds[1], (dip_config){.backend = THIS_BACKEND, .threads = 1, .cache_kib = 65536},
              seed);
        for (int frame = 0; frame < rounds_of(FRAMES); frame++) {
            Picture pictures[2];
            for (int i = 0; i < 2; i++) {
                pictures[i] = rig_render(worlds[i].renderer);
                for (int edit = 0; edit < EDITS_PER_FRAME; edit++)
                    world_edit(&worlds[i]);
            }
            Difference found = picture_difference(&pictures[0], &pictures[1]);
            ck_assert_msg(found.pixels == 0, "scene %llu, frame %d: %zu pixels differ, as (%d, %d)",
                          (unsigned long long)seed, frame, found.pixels, found.x, found.y);
            blank += picture_is_blank(&pictures[1]);
            picture_free(&pictures[0]);
            picture_free(&pictures[1]);
        }
        for (int i = 0; i < 2; i++) {
            edges[i] += worlds[i].renderer->visits.edges;
            dip_renderer_destroy(worlds[i].renderer);
        }
    }
    /* The test proves nothing unless the two sides took different ways. */
    ck_assert_int_lt(blank, scenes * rounds_of(FRAMES) / 2);
    ck_assert_uint_lt(edges[1], edges[0]);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, the_budget_changes_no_pixel);
}
