/* Targets that keep their contents: each frame's commands take effect once, whatever befalls the
 * backbuffer. */
#include "present/presenter.h"
#include "support/mosaic.h"

#include <stdlib.h>

enum {
    SIDE = 128,
    COAT = 3 /* What one coat adds to a pixel's red. */
};

typedef struct Wall {
    dip_renderer *renderer;
    dip_texture target;
    dip_material adding;
    dip_box box;      /* Where the script puts a coat in each frame. */
    bool shows_first; /* The backbuffer is drawn before the coat. */
    int32_t crowd;    /* How many other rectangles the backbuffer gets. */
    int32_t losses;   /* How many scripts have been told of a loss. */
} Wall;

static void script(dip_renderer *renderer, void *user)
{
    Wall *wall = user;
    wall->losses += dip_last_paint(renderer)->lost_targets;
    if (wall->shows_first)
        dip_script_default(renderer);
    if (wall->box.width > 0) {
        dip_script_use_target(renderer, wall->target);
        dip_canvas_set_material(renderer, wall->adding);
        dip_canvas_rect(renderer, wall->box, (dip_color){COAT, 0, 0, 255});
        dip_script_use_target(renderer, (dip_texture){0});
    }
    if (!wall->shows_first)
        dip_script_default(renderer);
    for (int32_t i = 0; i < wall->crowd; i++)
        dip_canvas_rect(renderer, (dip_box){100, 100, 2, 2}, (dip_color){0, 9, 0, 9});
}

static void build(Wall *wall, dip_renderer *renderer)
{
    *wall = (Wall){.renderer = renderer,
                   .target = dip_target_create(renderer, (dip_size){SIDE, SIDE}),
                   .adding = mosaic_material(renderer, (dip_material_desc){.blend = DIP_BLEND_ADD}),
                   .box = {40, 8, 4, 4}};
    ASSERT_OK(renderer,
              dip_target_set(renderer, wall->target, &(dip_target_desc){.keeps_contents = true}));
    rig_sprite(renderer, (dip_sprite_desc){.texture = wall->target});
    ASSERT_OK(renderer, dip_set_script(renderer, script, wall));
}

/* Returns how many coats the backbuffer shows in the first box. */
static uint32_t coats(const Wall *wall)
{
    Picture picture = picture_of_backbuffer(wall->renderer);
    uint32_t red = picture.pixels[9 * picture.size.width + 41] & 255;
    picture_free(&picture);
    ck_assert_uint_eq(red % COAT, 0);
    return red / COAT;
}

static uint32_t paint(const Wall *wall)
{
    rig_paint(wall->renderer);
    return coats(wall);
}

START_TEST(each_frame_adds_once_under_any_settings)
{
    static const char *const settings[][2] = {
        {"on-demand", "on"}, {"full-redraw", "on"}, {"full-redraw", "off"},
        {"msaa", "4"},       {"logical", "90x70"},  {"msaa", "1"},
        {"msaa", "4"},       {"backend", "bitmap"}, {"backend", TESTS_HAVE_GL ? "gpu" : "bitmap"}};
    Wall wall;
    build(&wall, rig_open(THIS_BACKEND, SIDE, SIDE));
    uint32_t expected = 0;
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        ck_assert_uint_eq(paint(&wall), ++expected);
        ASSERT_OK(wall.renderer, dip_configure(wall.renderer, settings[i][0], settings[i][1]));
        wall.box.width = i % 2 ? 0 : 4;
        expected += i % 2 == 0;
        ck_assert_uint_eq(paint(&wall), expected);
        wall.box.width = 4;
    }
    ck_assert_int_eq(wall.losses, 0);
    dip_renderer_destroy(wall.renderer);
}
END_TEST

START_TEST(the_contents_outlast_a_change_of_host)
{
    Wall wall;
    build(&wall, rig_open(THIS_BACKEND, SIDE, SIDE));
    ck_assert_uint_eq(paint(&wall), 1);
    ASSERT_OK(wall.renderer, dip_open_headless(wall.renderer));
    ck_assert_uint_eq(paint(&wall), 2);
    ASSERT_OK(wall.renderer, dip_close_host(wall.renderer));
    ASSERT_OK(wall.renderer, dip_open_headless(wall.renderer));
    ck_assert_uint_eq(paint(&wall), 3);
    ck_assert_int_eq(wall.losses, 0);
    dip_renderer_destroy(wall.renderer);
}
END_TEST

START_TEST(a_decal_repaints_only_its_cells)
{
    Wall wall;
    build(&wall, mosaic_open(DIP_BACKEND_BITMAP, SIDE, SIDE));
    rig_paint(wall.renderer);
    ck_assert_uint_eq(rig_repaint(wall.renderer), 2 * 32 * 32);
    wall.box.width = 0;
    ck_assert_uint_eq(rig_repaint(wall.renderer), 0);
    ck_assert_uint_eq(coats(&wall), 2);
    dip_renderer_destroy(wall.renderer);
}
END_TEST

START_TEST(what_is_added_after_sampling_shows_in_the_next_frame)
{
    Wall wall;
    build(&wall, rig_open(THIS_BACKEND, SIDE, SIDE));
    ASSERT_OK(wall.renderer, dip_configure(wall.renderer, "on-demand", "on"));
    ck_assert_uint_eq(paint(&wall), 1);
    wall.shows_first = true;
    ck_assert_uint_eq(paint(&wall), 1);
    ck_assert_uint_eq(paint(&wall), 2);
    wall.box.width = 0;
    ck_assert_uint_eq(paint(&wall), 3);
    ck_assert_uint_eq(rig_repaint(wall.renderer), 0);
    dip_renderer_destroy(wall.renderer);
}
END_TEST

START_TEST(a_target_that_begins_to_keep_starts_transparent)
{
    Wall wall;
    build(&wall, rig_open(THIS_BACKEND, SIDE, SIDE));
    dip_renderer *renderer = wall.renderer;
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_target_set(renderer, wall.target, &(dip_target_desc){0}));
    ck_assert_uint_eq(paint(&wall), 1);
    ASSERT_OK(renderer,
              dip_target_set(renderer, wall.target, &(dip_target_desc){.keeps_contents = true}));
    wall.box.width = 0;
    ck_assert_uint_eq(paint(&wall), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

#if TESTS_HAVE_GL
START_TEST(the_script_is_told_once_of_a_lost_context)
{
    Wall wall;
    build(&wall, rig_open(DIP_BACKEND_GPU, SIDE, SIDE));
    rig_paint(wall.renderer);
    wall.renderer->presenter->running.context--; /* The host now seems to have another. */
    ck_assert_uint_eq(paint(&wall), 1);
    ck_assert(dip_last_paint(wall.renderer)->lost_targets);
    ck_assert_uint_eq(paint(&wall), 2);
    ck_assert(!dip_last_paint(wall.renderer)->lost_targets);
    ck_assert_int_eq(wall.losses, 1);
    dip_renderer_destroy(wall.renderer);
}
END_TEST
#endif

/* Refuses the request that brings `*user` down to zero. */
static void *reallocate(void *memory, size_t size, void *user)
{
    int32_t *countdown = user;
    if (size == 0) {
        free(memory);
        return NULL;
    }
    return *countdown > 0 && --*countdown == 0 ? NULL : realloc(memory, size);
}

/* The crowd makes the backbuffer's stage need memory after the target's has been drawn. */
START_TEST(a_frame_that_runs_out_of_memory_adds_nothing)
{
    int32_t countdown = 0;
    int32_t failures = 0;
    for (int32_t request = 1; countdown == 0; request++) {
        dip_config config = {.backend = DIP_BACKEND_BITMAP, .logical = {SIDE, SIDE}, .threads = 1};
        Wall wall;
        build(&wall, rig_open_with((dip_renderer_desc){.config = config,
                                                       .allocator = {reallocate, &countdown}}));
        rig_paint(wall.renderer);
        wall.crowd = 500;
        countdown = request;
        failures += dip_paint(wall.renderer, 1) != DIP_OK;
        uint32_t expected = dip_last_paint(wall.renderer)->rendered ? 3 : 2;
        int32_t left = countdown;
        countdown = 0;
        ck_assert_uint_eq(paint(&wall), expected);
        dip_renderer_destroy(wall.renderer);
        countdown = left;
    }
    ck_assert_int_gt(failures, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, each_frame_adds_once_under_any_settings);
    ADD_ON_BOTH_BACKENDS(tests, the_contents_outlast_a_change_of_host);
    tcase_add_test(tests, a_decal_repaints_only_its_cells);
    ADD_ON_BOTH_BACKENDS(tests, what_is_added_after_sampling_shows_in_the_next_frame);
    ADD_ON_BOTH_BACKENDS(tests, a_target_that_begins_to_keep_starts_transparent);
#if TESTS_HAVE_GL
    tcase_add_test(tests, the_script_is_told_once_of_a_lost_context);
#endif
    tcase_add_test(tests, a_frame_that_runs_out_of_memory_adds_nothing);
}
