/* Both backbuffers render a record's stages in order, each over what its target holds. */
#include "backends/staging.h"

#include "core/base/region.h"

enum {
    TARGETS = 4 /* The backbuffer is one of them. */
};

static const dip_size screen = {150, 100};

static void open_staging(Staging *staging, dip_backend backend, int32_t samples)
{
    staging_open(staging, (dip_config){.backend = backend, .window = screen, .msaa = samples},
                 test_seed(1510));
    for (uint32_t slot = 1; slot < TARGETS; slot++)
        staging_target(staging, slot, screen, slot > 1);
}

/* A stage of many objects from the noise may be drawn by one call on GL. */
static void add_random_stage(Staging *staging, uint32_t target)
{
    Random *random = &staging->random;
    bool is_uniform = one_in(random, 2);
    staging_stage(staging, target, NULL);
    for (int32_t count = random_int(random, 1, 12); count > 0; count--) {
        Rect bounds = staging_random_rect(staging, (dip_size){60, 40});
        Rect moved = rect_translate(bounds, random_int(random, 0, 90), random_int(random, 0, 60));
        uint32_t source = is_uniform ? NOISE_SLOT : (uint32_t)random_int(random, 1, TARGETS);
        if (source == target)
            staging_clear(staging, moved, random_bits(random) | 0xff000000U);
        else
            staging_copy(staging, moved, source == TARGETS ? NOISE_SLOT : source, bounds.left,
                         bounds.top);
    }
}

static void check_random_stages(dip_backend backend, int32_t samples)
{
    Staging staging;
    open_staging(&staging, backend, samples);
    for (int32_t frame = 0; frame < 24; frame++) {
        if (frame % 3 == 2)
            staging_target(&staging, (uint32_t)random_int(&staging.random, 1, TARGETS - 1), screen,
                           true);
        staging_stage(&staging, MAIN_TARGET, NULL);
        staging_copy(&staging, rect_of_size(screen), NOISE_SLOT, 0, 0);
        for (int32_t i = 0; i < 12; i++)
            add_random_stage(&staging, (uint32_t)random_int(&staging.random, 0, TARGETS - 1));
        staging_check(&staging, frame % 2, 0);
    }
    staging_close(&staging);
}

START_TEST(stages_draw_over_what_their_targets_hold_wherever_their_quads_lie)
{
    check_random_stages(THIS_BACKEND, 1);
    check_random_stages(THIS_BACKEND, 4);
}
END_TEST

START_TEST(a_target_counts_once_a_surface_never_and_a_filter_pass_is_a_draw_call)
{
    Staging staging;
    open_staging(&staging, THIS_BACKEND, 1);
    Rect corner = {0, 0, 20, 20};
    FilterPass pass = {.rect = corner, .source = {.target = 2, .rect = corner}, .axes = AXIS_X};
    for (int32_t frame = 0; frame < 2; frame++) {
        for (uint32_t i = 0; i < 9; i++) {
            staging_stage(&staging, i % 3, NULL);
            staging_copy(&staging, corner, NOISE_SLOT, (int32_t)i, 0);
        }
        staging_filter(&staging, 3, &pass);
        staging_check(&staging, true, 0);
        ck_assert_uint_eq(staging.renderer->stats.pixels_repainted,
                          2 * rect_area(rect_of_size(screen)));
        ck_assert_uint_eq(staging.renderer->stats.draw_calls, 10);
    }
    staging_close(&staging);
}
END_TEST

START_TEST(a_partial_stage_draws_its_own_dirty_cells)
{
    Staging staging;
    open_staging(&staging, THIS_BACKEND, 1);
    staging_stage(&staging, MAIN_TARGET, NULL);
    staging_clear(&staging, rect_of_size(screen), OPAQUE(1, 2, 3));
    for (int32_t i = 0; i < 3; i++) {
        Rect cell =
            rect_translate((Rect){0, 0, CELL_SIZE, CELL_SIZE}, i * CELL_SIZE, i * CELL_SIZE);
        staging_stage(&staging, 2, &cell);
        staging_clear(&staging, rect_of_size(screen), OPAQUE(80 * i, 0, 200));
        staging_copy(&staging, (Rect){10, 10, 90, 70}, NOISE_SLOT, i, i);
        staging_stage(&staging, MAIN_TARGET, NULL);
        staging_copy(&staging, cell, 2, cell.left, cell.top);
    }
    staging_check(&staging, false, 0);
    staging_close(&staging);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, stages_draw_over_what_their_targets_hold_wherever_their_quads_lie);
    ADD_ON_BOTH_BACKENDS(tests,
                         a_target_counts_once_a_surface_never_and_a_filter_pass_is_a_draw_call);
    ADD_ON_BOTH_BACKENDS(tests, a_partial_stage_draws_its_own_dirty_cells);
}
