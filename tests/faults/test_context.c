/* Every kind of content in a caller's context that is meddled with before each frame. */
#include "faults/tour.h"
#include "gpu/owner.h"
#include "support/scratch.h"

#include <diptych/gl.h>

static Owner owner;
static dip_gl_destination destination = {.load = spy_load, .size = {120, 90}};

static void use_context(const Trial *trial)
{
    ASSERT_OK(trial->renderer, dip_gl_use_context(trial->renderer, &destination));
}

static void play(Trial *trial, TrialProgram *program)
{
    owner_open(&owner);
    trial_create_renderer(trial, DIP_BACKEND_GPU);
    use_context(trial);
    program(trial);
    dip_renderer_destroy(trial->renderer);
    ck_assert_int_eq(spy()->live_objects, 0);
    owner_close(&owner);
}

static void tour_all(Trial *trial)
{
    tour_scene(trial);
    tour_files(trial);
}

static void disturb(Trial *trial)
{
    (void)trial;
    owner_disturb(&owner);
}

START_TEST(no_content_depends_on_the_callers_state)
{
    trial_meddle(play, tour_all, disturb);
    trial_meddle(play, tour_groups, disturb);
    trial_meddle(play, tour_lights, disturb);
}
END_TEST

/* As after a reset of the GPU: the program paints once more before it learns of it. */
static void lose_and_replace(Trial *trial)
{
    dip_renderer *renderer = trial->renderer;
    spy()->context_lost = true;
    destination.exposed = true;
    use_context(trial);
    dip_request_frame(renderer);
    assert_refused(renderer, dip_paint(renderer, trial_seconds(trial)), DIP_ERROR_BACKEND,
                   "context was lost");
    owner_close(&owner);
    owner_open(&owner);
    destination.context++;
    use_context(trial);
}

START_TEST(all_content_outlives_a_context_that_is_lost_unannounced)
{
    trial_meddle(play, tour_all, lose_and_replace);
    trial_meddle(play, tour_groups, lose_and_replace);
    trial_meddle(play, tour_lights, lose_and_replace);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_checked_fixture(tests, tour_write_files, NULL);
    tcase_add_test(tests, no_content_depends_on_the_callers_state);
    tcase_add_test(tests, all_content_outlives_a_context_that_is_lost_unannounced);
}
