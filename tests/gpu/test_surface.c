/* When a surface is made, and what happens when it cannot be. */
#include "gpu/sketch.h"
#include "support/suite.h"

#include <stdlib.h>

static bool makes_new(Sketch *sketch, dip_size size, int32_t samples)
{
    bool is_new = false;
    ck_assert_int_eq(sketch_ensure(sketch, size, samples, &is_new), DIP_OK);
    return is_new;
}

START_TEST(a_surface_is_new_only_for_a_new_size_or_count_of_samples)
{
    Sketch sketch;
    sketch_open(&sketch, (dip_size){0}, 1);
    ck_assert(makes_new(&sketch, (dip_size){1, 1}, 1));
    ck_assert(makes_new(&sketch, (dip_size){30, 20}, 1));
    ck_assert(!makes_new(&sketch, (dip_size){30, 20}, 1));
    ck_assert(makes_new(&sketch, (dip_size){30, 20}, 4));
    ck_assert_int_eq(sketch.gpu->samples, 4);
    ck_assert(!makes_new(&sketch, (dip_size){30, 20}, 4));
    ck_assert(makes_new(&sketch, (dip_size){30, 20}, 1));
    ck_assert_int_eq(sketch.gpu->samples, 1);
    sketch_close(&sketch);
}
END_TEST

/* The count that the driver gives when asked for this one, or zero if that is too many. */
static GLint samples_given(const Owner *owner, GLint asked)
{
    GLint given = 0;
    owner->gl.GetIntegerv(GL_MAX_SAMPLES, &given);
    if (asked > given)
        return 0;
    owner->gl.BindFramebuffer(GL_FRAMEBUFFER,
                              owner_framebuffer(owner, (dip_size){4, 4}, GL_RGBA8, asked));
    owner->gl.GetIntegerv(GL_SAMPLES, &given);
    return given;
}

START_TEST(a_count_that_the_driver_lacks_steps_down_and_is_not_tried_again)
{
    Sketch sketch;
    dip_size size = {16, 16};
    sketch_open(&sketch, size, 1);
    int32_t supported = 1;
    for (int32_t asked = 2; asked <= DIP_MAX_MSAA; asked++) {
        if (samples_given(&sketch.owner, asked) == asked)
            supported = asked;
        ck_assert_int_eq(makes_new(&sketch, size, asked), supported == asked);
        ck_assert_int_eq(sketch.gpu->samples, supported);
        ck_assert(!makes_new(&sketch, size, asked));
    }
    ck_assert_int_ge(supported, 4);
    sketch_close(&sketch);
}
END_TEST

START_TEST(a_failed_creation_names_its_cause_and_keeps_the_old_surface)
{
    static const struct {
        Spy faults;
        int32_t samples;
        dip_result code;
        const char *words;
    } cases[] = {
        {{.max_texture_side = 64}, 1, DIP_ERROR_LIMIT, "100x50 is too large"},
        {{.memory_in_pixels = 4000}, 1, DIP_ERROR_MEMORY, "100x50: the GPU is out of memory"},
        {{.memory_in_pixels = 6000}, 4, DIP_ERROR_MEMORY, "multisampled surface of 100x50"},
        {{.incomplete_framebuffers = true}, 1, DIP_ERROR_BACKEND, "incomplete"}};
    Sketch sketch;
    sketch_open(&sketch, (dip_size){0}, 1);
    spy()->max_texture_side = cases[_i].faults.max_texture_side;
    sketch_restart(&sketch);
    ck_assert(makes_new(&sketch, (dip_size){30, 20}, 1));
    sketch_begin(&sketch);
    sketch_clear(&sketch, (Rect){3, 4, 10, 12}, 0x80402010);
    Pixel *before = sketch_render(&sketch);

    spy()->memory_in_pixels = cases[_i].faults.memory_in_pixels;
    spy()->incomplete_framebuffers = cases[_i].faults.incomplete_framebuffers;
    bool is_new = true;
    dip_result result = sketch_ensure(&sketch, (dip_size){100, 50}, cases[_i].samples, &is_new);
    assert_refused(&sketch.renderer, result, cases[_i].code, cases[_i].words);
    ck_assert(!is_new);
    ck_assert_int_eq(sketch.gpu->samples, 1);
    ck_assert(!makes_new(&sketch, (dip_size){30, 20}, 1));

    Pixel *after = sketch_read(&sketch);
    assert_same_picture(after, before, sketch.size, 0);
    free(before);
    free(after);
    sketch_close(&sketch);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_surface_is_new_only_for_a_new_size_or_count_of_samples);
    tcase_add_test(tests, a_count_that_the_driver_lacks_steps_down_and_is_not_tried_again);
    tcase_add_loop_test(tests, a_failed_creation_names_its_cause_and_keeps_the_old_surface, 0, 4);
}
