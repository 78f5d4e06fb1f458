/* Emitters: where their particles are over time, and what is refused. */
#include "core/base/ledger.h"
#include "support/mosaic.h"

#include <math.h>

static dip_node add_emitter(dip_renderer *renderer, dip_point position, dip_emitter_desc desc)
{
    dip_node_desc node = {.position = position};
    return (dip_node){must_exist(renderer, dip_emitter_create(renderer, &node, &desc).id)};
}

static dip_emitter_info info_of(dip_renderer *renderer, dip_node emitter)
{
    dip_emitter_info info;
    ASSERT_OK(renderer, dip_emitter_get(renderer, emitter, &info));
    return info;
}

/* The clock starts with the first paint. */
static dip_renderer *open_at_zero(dip_backend backend, int32_t width, int32_t height)
{
    dip_renderer *renderer = mosaic_open(backend, width, height);
    ASSERT_OK(renderer, dip_paint(renderer, 0));
    return renderer;
}

/* Moves the clock to a time, and leaves it paused there. */
static void go_to(dip_renderer *renderer, double seconds)
{
    ASSERT_OK(renderer, dip_set_paused(renderer, false));
    ASSERT_OK(renderer, dip_paint(renderer, seconds));
    ASSERT_OK(renderer, dip_set_paused(renderer, true));
}

START_TEST(a_particle_flies_falls_and_changes_over_its_life)
{
    dip_renderer *renderer = open_at_zero((dip_backend)_i, 7, 4);
    const dip_color colors[] = {mosaic_color('R'), mosaic_color('G'), mosaic_color('G'),
                                mosaic_color('B')};
    dip_node emitter = add_emitter(renderer, (dip_point){0.5, 0.5},
                                   (dip_emitter_desc){.life_seconds = {2, 2},
                                                      .speed = {4, 4},
                                                      .gravity = {0, 4},
                                                      .colors = colors,
                                                      .color_count = 4,
                                                      .scales = (float[]){1, 3, 0},
                                                      .scale_count = 3});
    ASSERT_OK(renderer, dip_emitter_burst(renderer, emitter, 1));
    go_to(renderer, 0);
    Picture born = picture_of_backbuffer(renderer);
    ck_assert_uint_eq(born.pixels[0], OPAQUE(255, 0, 0));
    ck_assert_uint_eq(picture_count(&born, OPAQUE(0, 0, 0)), 27);
    picture_free(&born);
    go_to(renderer, 1);
    ASSERT_SHOWS(renderer, ".......|...GGG.|...GGG.|...GGG.");
    go_to(renderer, 2.1);
    ck_assert_int_eq(info_of(renderer, emitter).count, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(particles_stay_behind_unless_they_are_attached)
{
    dip_renderer *renderer = open_at_zero((dip_backend)_i, 4, 2);
    ASSERT_OK(renderer, dip_set_paused(renderer, true));
    for (int row = 0; row < 2; row++) {
        dip_node emitter =
            add_emitter(renderer, (dip_point){0.5, row + 0.5}, (dip_emitter_desc){.attached = row});
        ASSERT_OK(renderer, dip_emitter_burst(renderer, emitter, 1));
        rig_paint(renderer);
        ASSERT_OK(renderer, dip_node_set_position(renderer, emitter, (dip_point){2.5, row + 0.5}));
    }
    ASSERT_SHOWS(renderer, "W...|..W.");
    dip_hit hit;
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){0, 0}, NULL, &hit));
    ck_assert(hit.node.id);
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){2, 0}, NULL, &hit));
    ck_assert(!hit.found);
    dip_renderer_destroy(renderer);
}
END_TEST

static Picture fountain(uint64_t seed, int frames, float warm_seconds)
{
    dip_renderer *renderer = open_at_zero(DIP_BACKEND_BITMAP, 100, 100);
    add_emitter(renderer, (dip_point){50, 80},
                (dip_emitter_desc){.seed = seed,
                                   .rate = 200,
                                   .warm_seconds = warm_seconds,
                                   .life_seconds = {0.2F, 1},
                                   .speed = {20, 90},
                                   .direction_degrees = {-120, -60},
                                   .size = {1, 4},
                                   .spin = {-90, 90},
                                   .gravity = {0, 60}});
    for (int frame = 1; frame <= frames; frame++)
        ASSERT_OK(renderer, dip_paint(renderer, (4.0 - warm_seconds) * frame / frames));
    Picture picture = picture_of_backbuffer(renderer);
    dip_renderer_destroy(renderer);
    return picture;
}

START_TEST(the_picture_follows_from_the_seed_and_the_time_at_any_frame_rate)
{
    Picture pictures[] = {fountain(1, 256, 0), fountain(1, 1, 0), fountain(2, 1, 0),
                          fountain(1, 1, 3.75F)};
    assert_pictures_match(&pictures[0], &pictures[1], 0);
    assert_pictures_match(&pictures[0], &pictures[3], 0);
    ck_assert_uint_gt(picture_difference(&pictures[0], &pictures[2]).pixels, 100);
    for (int i = 0; i < 4; i++)
        picture_free(&pictures[i]);
}
END_TEST

START_TEST(particles_start_within_their_spawn_shape)
{
    dip_renderer *renderer = open_at_zero(DIP_BACKEND_BITMAP, 50, 50);
    dip_node emitter =
        add_emitter(renderer, (dip_point){25, 25},
                    (dip_emitter_desc){.spawn = (dip_spawn_shape)_i, .spawn_size = {40, 40}});
    ASSERT_OK(renderer, dip_emitter_burst(renderer, emitter, 40000));
    Picture picture = rig_render(renderer);
    const size_t pixels[] = {1600, 1257 + 80, 160}; /* A disc also touches the pixels on its rim. */
    ck_assert_double_eq_tol((double)picture_count(&picture, PIXEL_WHITE), (double)pixels[_i], 25);
    ck_assert_int_eq(picture_at(&picture, 25, 25) == PIXEL_WHITE, _i != DIP_SPAWN_RING);
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_rate_holds_when_it_is_set_in_every_frame_and_a_steady_frame_allocates_nothing)
{
    Ledger ledger = {0};
    dip_renderer *renderer = rig_open_with(
        (dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP, .logical = {320, 320}},
                            .allocator = ledger_allocator(&ledger)});
    dip_node emitter =
        add_emitter(renderer, (dip_point){9, 9}, (dip_emitter_desc){.life_seconds = {2, 2}});
    size_t requests = 0;
    for (int frame = 0; frame < 400; frame++) {
        ASSERT_OK(renderer, dip_emitter_set_rate(renderer, emitter, frame % 2 ? 5 : 15));
        rig_paint(renderer);
        requests = frame == 200 ? ledger.requests : requests;
    }
    ck_assert_double_eq_tol(info_of(renderer, emitter).count, 20, 1.5);
    ck_assert_uint_eq(ledger.requests, requests);
    dip_stats before = *dip_get_stats(renderer);
    ck_assert_uint_eq(rig_repaint(renderer), 32 * 32);
    ck_assert_uint_eq(dip_get_stats(renderer)->entries_registered, before.entries_registered + 1);
    ASSERT_OK(renderer, dip_set_paused(renderer, true));
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_few_scattered_particles_repaint_only_where_they_are)
{
    dip_renderer *renderer = open_at_zero(DIP_BACKEND_BITMAP, 640, 640);
    dip_node emitter = add_emitter(renderer, (dip_point){320, 320},
                                   (dip_emitter_desc){.spawn_size = {600, 600}, .speed = {60, 60}});
    ASSERT_OK(renderer, dip_emitter_burst(renderer, emitter, 6));
    rig_paint(renderer);
    uint64_t repainted = rig_repaint(renderer);
    ck_assert_uint_ge(repainted, 32 * 32);
    ck_assert_uint_le(repainted, 6 * 4 * 32 * 32);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_full_emitter_counts_what_it_drops_and_refuses_a_burst)
{
    dip_renderer *renderer = open_at_zero(DIP_BACKEND_BITMAP, 1, 1);
    dip_emitter_desc desc = {.rate = 100, .capacity = 10, .life_seconds = {9, 9}};
    dip_node emitter = add_emitter(renderer, (dip_point){0, 0}, desc);
    go_to(renderer, 0.995);
    ck_assert_int_eq(info_of(renderer, emitter).count, 10);
    ck_assert_uint_eq(info_of(renderer, emitter).dropped, 90);
    assert_refused(renderer, dip_emitter_burst(renderer, emitter, 1), DIP_ERROR_LIMIT,
                   "the limit is 10");
    assert_refused(renderer, dip_emitter_burst(renderer, emitter, -1), DIP_ERROR_ARGUMENT, "count");
    assert_refused(renderer, dip_emitter_set_rate(renderer, emitter, 1e6F), DIP_ERROR_LIMIT,
                   "4194304");
    assert_refused(renderer, dip_emitter_set_rate(renderer, emitter, NAN), DIP_ERROR_ARGUMENT,
                   "rate");
    assert_refused(renderer,
                   dip_emitter_set(renderer, emitter, &(dip_emitter_desc){.size = {0, -1}}),
                   DIP_ERROR_ARGUMENT, "size");
    assert_refused(renderer,
                   dip_emitter_set(renderer, emitter, &(dip_emitter_desc){.color_count = 1}),
                   DIP_ERROR_ARGUMENT, "colors");
    go_to(renderer, 1e11);
    ck_assert_int_eq(info_of(renderer, emitter).count, 10);
    dip_renderer_destroy(renderer);
}
END_TEST

/* An emitter's first particles start from where it is when first used. A refusal is not a use. */
START_TEST(a_refused_call_leaves_a_warm_emitter_free_to_move)
{
    dip_renderer *renderer = open_at_zero(DIP_BACKEND_BITMAP, 2, 1);
    dip_emitter_desc desc = {
        .rate = 1, .warm_seconds = 2.5F, .capacity = 9, .life_seconds = {9, 9}};
    dip_node emitter = add_emitter(renderer, (dip_point){0.5, 0.5}, desc);
    assert_refused(renderer, dip_emitter_burst(renderer, emitter, 7), DIP_ERROR_LIMIT,
                   "10 particles");
    desc.rate = 1e6F;
    assert_refused(renderer, dip_emitter_set(renderer, emitter, &desc), DIP_ERROR_LIMIT, "4194304");
    ASSERT_OK(renderer, dip_node_set_position(renderer, emitter, (dip_point){1.5, 0.5}));
    ASSERT_OK(renderer, dip_emitter_burst(renderer, emitter, 6));
    ASSERT_SHOWS(renderer, ".W");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_refused_call_leaves_a_warm_emitter_free_to_move);
    ADD_ON_BOTH_BACKENDS(tests, a_particle_flies_falls_and_changes_over_its_life);
    ADD_ON_BOTH_BACKENDS(tests, particles_stay_behind_unless_they_are_attached);
    tcase_add_test(tests, the_picture_follows_from_the_seed_and_the_time_at_any_frame_rate);
    tcase_add_loop_test(tests, particles_start_within_their_spawn_shape, 0, DIP_SPAWN_RING + 1);
    tcase_add_test(tests,
                   a_rate_holds_when_it_is_set_in_every_frame_and_a_steady_frame_allocates_nothing);
    tcase_add_test(tests, a_few_scattered_particles_repaint_only_where_they_are);
    tcase_add_test(tests, a_full_emitter_counts_what_it_drops_and_refuses_a_burst);
}
