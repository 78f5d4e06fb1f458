/* When a surface is made, and what happens when it cannot be. */
#include "gpu/record_rig.h"
#include "support/suite.h"

#include <stdlib.h>

static bool makes_new(RecordRig *record_rig, dip_size size, int32_t samples)
{
    bool is_new = false;
    ck_assert_int_eq(record_rig_ensure(record_rig, size, samples, &is_new), DIP_OK);
    return is_new;
}

START_TEST(a_surface_is_new_only_for_a_new_size_or_count_of_samples)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){0}, 1);
    ck_assert(makes_new(&record_rig, (dip_size){1, 1}, 1));
    ck_assert(makes_new(&record_rig, (dip_size){30, 20}, 1));
    ck_assert(!makes_new(&record_rig, (dip_size){30, 20}, 1));
    ck_assert(makes_new(&record_rig, (dip_size){30, 20}, 4));
    ck_assert_int_eq(record_rig.gpu->samples, 4);
    ck_assert(!makes_new(&record_rig, (dip_size){30, 20}, 4));
    ck_assert(makes_new(&record_rig, (dip_size){30, 20}, 1));
    ck_assert_int_eq(record_rig.gpu->samples, 1);
    record_rig_close(&record_rig);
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
    RecordRig record_rig;
    dip_size size = {16, 16};
    record_rig_open(&record_rig, size, 1);
    int32_t supported = 1;
    for (int32_t asked = 2; asked <= DIP_MAX_MSAA; asked++) {
        if (samples_given(&record_rig.owner, asked) == asked)
            supported = asked;
        ck_assert_int_eq(makes_new(&record_rig, size, asked), supported == asked);
        ck_assert_int_eq(record_rig.gpu->samples, supported);
        ck_assert(!makes_new(&record_rig, size, asked));
    }
    ck_assert_int_ge(supported, 4);
    record_rig_close(&record_rig);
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
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){0}, 1);
    spy()->max_texture_side = cases[_i].faults.max_texture_side;
    record_rig_restart(&record_rig);
    ck_assert(makes_new(&record_rig, (dip_size){30, 20}, 1));
    record_rig_begin(&record_rig);
    record_rig_clear(&record_rig, (Rect){3, 4, 10, 12}, 0x80402010);
    Pixel *before = record_rig_render(&record_rig);

    spy()->memory_in_pixels = cases[_i].faults.memory_in_pixels;
    spy()->incomplete_framebuffers = cases[_i].faults.incomplete_framebuffers;
    bool is_new = true;
    dip_result result =
        record_rig_ensure(&record_rig, (dip_size){100, 50}, cases[_i].samples, &is_new);
    assert_refused(&record_rig.renderer, result, cases[_i].code, cases[_i].words);
    ck_assert(!is_new);
    ck_assert_int_eq(record_rig.gpu->samples, 1);
    ck_assert(!makes_new(&record_rig, (dip_size){30, 20}, 1));

    Pixel *after = record_rig_read(&record_rig);
    assert_same_picture(after, before, record_rig.size, 0);
    free(before);
    free(after);
    record_rig_close(&record_rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_surface_is_new_only_for_a_new_size_or_count_of_samples);
    tcase_add_test(tests, a_count_that_the_driver_lacks_steps_down_and_is_not_tried_again);
    tcase_add_loop_test(tests, a_failed_creation_names_its_cause_and_keeps_the_old_surface, 0, 4);
}
