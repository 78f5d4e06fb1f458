/* A window on a thread of its own, which is slow and so misses frames, ends up with the picture
 * that one thread draws. */
#include "core/base/clock.h"
#include "present/hosts/render_thread/render_thread.h"
#include "property/world.h"

#include <math.h>

enum {
    SCENES = 3,
    ROUNDS = 30,
    GL_LEVELS = 2 /* How far GL may differ from the bitmap backend where colours are blended. */
};

typedef struct Run {
    RenderThread render_thread;
    HostOps slow_ops; /* The window's own host operations, except for `acquire`. */
    dip_result (*acquire)(Host *self, Destination *destination);
    uint64_t seed;
    dip_config config;
    Style style;
    uint64_t missed;
    /* The window stalls at its next frame, from raising `stalled` until `resumed`. */
    atomic_bool stalls;
    Signal stalled, resumed;
    int32_t blank; /* How many of the compared pictures, two a round, were blank. */
} Run;

static dip_result acquire_slowly(Host *host, Destination *destination)
{
    Run *run = (Run *)(void *)((char *)host->ops - offsetof(Run, slow_ops));
    if (atomic_exchange(&run->stalls, false)) {
        dip_signal_raise(&run->stalled);
        dip_signal_wait(&run->resumed, INFINITY);
    }
    dip_sleep(0.01);
    return run->acquire(host, destination);
}

static void compare(Picture threaded, Picture single, Run *run, int round)
{
    Difference found = picture_difference(&threaded, &single);
    bool may_round = run->config.backend == DIP_BACKEND_GPU && !run->style.exact;
    ck_assert_msg(found.worst <= (may_round ? GL_LEVELS : 0),
                  "scene %llu, round %d: %zu pixels differ, such as (%d, %d)",
                  (unsigned long long)run->seed, round, found.pixels, found.x, found.y);
    run->blank += picture_is_blank(&single);
    picture_free(&threaded);
    picture_free(&single);
}

static void run_engine(void *argument)
{
    Run *run = argument;
    World threaded;
    World single;
    dip_renderer *engine = rig_create((dip_renderer_desc){.config = run->config});
    ASSERT_OK(engine, dip_render_thread_attach(engine, &run->render_thread, false));
    world_build(&threaded, engine, run->seed, run->style);
    dip_renderer *renderer =
        rig_open(DIP_BACKEND_BITMAP, run->style.size.width, run->style.size.height);
    world_build(&single, renderer, run->seed, run->style);

    Random random = {~run->seed};
    for (int round = 0; round < rounds_of(ROUNDS); round++) {
        for (int32_t frames = random_int(&random, 1, 8); frames > 0; frames--) {
            world_edit(&threaded);
            world_edit(&single);
            rig_paint(engine);
            rig_paint(renderer);
        }
        compare(picture_of_backbuffer(engine), picture_of_backbuffer(renderer), run, round);
        compare(picture_of_destination(engine), picture_of_destination(renderer), run, round);
    }
    ASSERT_OK(engine, dip_render_thread_flush(engine));
    run->missed += dip_get_stats(engine)->presents < dip_get_stats(engine)->scene_frames;
    dip_renderer_destroy(renderer);
    dip_renderer_destroy(engine);
    dip_render_thread_close(&run->render_thread);
}

static void serve(Run *run, void (*engine)(void *run))
{
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){.config = run->config});
    Host *host = dip_current_host(renderer);
    run->slow_ops = *host->ops;
    run->acquire = host->ops->acquire;
    run->slow_ops.acquire = acquire_slowly;
    host->ops = &run->slow_ops;

    dip_render_thread_init(&run->render_thread, renderer);
    Thread thread;
    ck_assert(dip_thread_start(&thread, engine, run));
    dip_render_thread_serve(&run->render_thread);
    dip_thread_join(&thread);
    dip_render_thread_free(&run->render_thread);
    dip_renderer_destroy(renderer);
}

START_TEST(frames_that_are_missed_leave_nothing_behind)
{
    uint64_t first = test_seed(9000);
    uint64_t scenes = _i == DIP_BACKEND_GPU ? SCENES + 1 : SCENES; /* The last has shapes. */
    Run run = {.style = {.misses_frames = true, .size = {240, 160}, .sprites = 20, .shapes = 8}};
    for (run.seed = first; run.seed < first + scenes; run.seed++) {
        run.style.exact = _i == DIP_BACKEND_GPU && run.seed < first + SCENES;
        run.style.far = run.seed % 3 == 0;
        run.style.groups = run.seed % 3 == 1 ? WORLD_GROUPS : 0;
        run.config = (dip_config){
            .backend = (dip_backend)_i, .logical = run.style.size, .on_demand = run.seed % 2};
        serve(&run, run_engine);
    }
    ck_assert_uint_gt(run.missed, 0);
    ck_assert_int_lt(run.blank, SCENES * rounds_of(ROUNDS));
}
END_TEST

/* Each frame damages every row of cells, so the stall gathers more rectangles than the render
 * thread keeps.
 */
static void outrun_the_window(void *argument)
{
    Run *run = argument;
    dip_renderer *engine = rig_create((dip_renderer_desc){.config = run->config});
    ASSERT_OK(engine, dip_render_thread_attach(engine, &run->render_thread, false));
    dip_texture line = rig_solid_texture(engine, 1, run->config.logical.height, PIXEL_WHITE);
    dip_sprite blinking = rig_sprite(engine, (dip_sprite_desc){.texture = line});
    rig_paint(engine);
    ASSERT_OK(engine, dip_render_thread_flush(engine));

    atomic_store(&run->stalls, true);
    for (int frame = 0; frame < 1000; frame++) {
        ASSERT_OK(engine, dip_sprite_set_visible(engine, blinking, frame % 2));
        if (frame == 100)
            rig_sprite(engine, (dip_sprite_desc){.texture = line, .position = {99, 0}});
        rig_paint(engine);
        if (frame == 0)
            dip_signal_wait(&run->stalled, INFINITY);
    }
    dip_signal_raise(&run->resumed);
    Picture picture = picture_of_backbuffer(engine);
    ck_assert_uint_eq(picture_count(&picture, PIXEL_WHITE), 2 * (size_t)picture.size.height);
    picture_free(&picture);
    dip_renderer_destroy(engine);
    dip_render_thread_close(&run->render_thread);
}

START_TEST(a_change_early_in_a_long_stall_shows_after_it)
{
    Run run = {.config = {.backend = DIP_BACKEND_BITMAP, .logical = {100, 640}}};
    dip_signal_init(&run.stalled);
    dip_signal_init(&run.resumed);
    serve(&run, outrun_the_window);
    dip_signal_destroy(&run.stalled);
    dip_signal_destroy(&run.resumed);
}
END_TEST

static void add_a_level(dip_renderer *renderer, void *target)
{
    ASSERT_OK(renderer, dip_script_use_target(renderer, *(dip_texture *)target));
    ASSERT_OK(renderer, dip_script_draw(renderer, NULL));
    ASSERT_OK(renderer, dip_script_use_target(renderer, (dip_texture){0}));
    ASSERT_OK(renderer,
              dip_canvas_image(renderer, &(dip_stamp){.texture = *(dip_texture *)target}));
}

static void count_frames_on_a_target(void *argument)
{
    Run *run = argument;
    dip_renderer *engine = rig_create((dip_renderer_desc){.config = run->config});
    ASSERT_OK(engine, dip_render_thread_attach(engine, &run->render_thread, false));
    dip_texture target = dip_target_create(engine, run->config.logical);
    ASSERT_OK(engine, dip_target_set(engine, target, &(dip_target_desc){.keeps_contents = true}));
    dip_material adding = dip_material_create(engine, &(dip_material_desc){.blend = DIP_BLEND_ADD});
    rig_sprite(engine,
               (dip_sprite_desc){.texture = rig_solid_texture(engine, 1, 1, OPAQUE(1, 0, 0)),
                                 .material = adding});
    ASSERT_OK(engine, dip_set_script(engine, add_a_level, &target));
    for (int frame = 0; frame < 30; frame++) {
        if (frame == 10)
            ASSERT_OK(engine, dip_set_logical_size(engine, (dip_size){50, 50}));
        if (frame == 20 && run->config.backend == DIP_BACKEND_GPU)
            ASSERT_OK(engine, dip_configure(engine, "backend", "bitmap"));
        rig_paint(engine);
        ck_assert(!dip_last_paint(engine)->lost_targets);
    }
    Picture picture = picture_of_backbuffer(engine);
    ck_assert_uint_eq(picture.pixels[0], OPAQUE(30, 0, 0));
    picture_free(&picture);
    dip_renderer_destroy(engine);
    dip_render_thread_close(&run->render_thread);
}

START_TEST(no_frame_that_adds_to_a_target_is_missed)
{
    serve(&(Run){.config = {.backend = THIS_BACKEND, .logical = {40, 40}}},
          count_frames_on_a_target);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, frames_that_are_missed_leave_nothing_behind);
    ADD_ON_BOTH_BACKENDS(tests, no_frame_that_adds_to_a_target_is_missed);
    tcase_add_test(tests, a_change_early_in_a_long_stall_shows_after_it);
}
