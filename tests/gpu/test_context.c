/* Starting the backend in a context, and refusing those that it cannot use. */
#include "gpu/record_rig.h"
#include "support/suite.h"

#include <string.h>

static void assert_start_fails(RecordRig *record_rig, dip_gl_loader load, dip_result code,
                               const char *words)
{
    GpuDriver driver;
    dip_error error = {0};
    ck_assert_ptr_null(dip_gpu_create(&record_rig->renderer, load, &driver, &error));
    ck_assert_int_eq(error.code, code);
    ck_assert_msg(strstr(error.message, words), "\"%s\" is not in \"%s\"", words, error.message);
    ck_assert_int_eq(record_rig->renderer.error.code, DIP_OK);
}

START_TEST(the_driver_is_named)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){0}, 1);
    GpuDriver driver;
    Backbuffer *gpu = dip_gpu_create(&record_rig.renderer, spy_load, &driver, NULL);
    ck_assert_ptr_nonnull(gpu);
    ck_assert_str_eq(driver.name, (const char *)record_rig.owner.gl.GetString(GL_RENDERER));
    if (strstr(driver.name, "llvmpipe"))
        ck_assert(driver.software);
    gpu->ops->destroy(gpu, false);
    record_rig_close(&record_rig);
}
END_TEST

START_TEST(a_context_that_is_too_old_is_refused_with_its_version)
{
    static const char *const desktop[] = {"1.1.0", "2.1 Mesa 22.3", "3.2.0 NVIDIA 340.108"};
    static const char *const es[] = {"OpenGL ES-CM 1.1", "OpenGL ES 2.0 Mesa", "OpenGL ES"};
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){0}, 1);
    for (size_t i = 0; i < COUNT_OF(desktop); i++) {
        spy()->version = record_rig.owner.es ? es[i] : desktop[i];
        assert_start_fails(&record_rig, spy_load, DIP_ERROR_UNSUPPORTED,
                           "needs OpenGL 3.3 or OpenGL ES 3.0");
        assert_start_fails(&record_rig, spy_load, DIP_ERROR_UNSUPPORTED, spy()->version);
    }
    /* A core context objects to how glad asks an old one for its extensions. */
    record_rig.owner.complaints = 0;
    record_rig_close(&record_rig);
}
END_TEST

static void *find_nothing(const char *name)
{
    (void)name;
    return NULL;
}

static void *refuse_memory(void *memory, size_t size, void *user)
{
    (void)memory, (void)size, (void)user;
    return NULL;
}

START_TEST(starting_without_functions_a_context_or_memory_fails_quietly)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){0}, 1);
    assert_start_fails(&record_rig, find_nothing, DIP_ERROR_BACKEND, "cannot find glGetString");
    owner_set_current(&record_rig.owner, false);
    assert_start_fails(&record_rig, spy_load, DIP_ERROR_BACKEND, "no GL context is current");
    owner_set_current(&record_rig.owner, true);
    record_rig.renderer.allocator.reallocate = refuse_memory;
    assert_start_fails(&record_rig, spy_load, DIP_ERROR_MEMORY, "out of memory");
    record_rig.renderer.allocator.reallocate = NULL;
    record_rig_close(&record_rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_driver_is_named);
    tcase_add_test(tests, a_context_that_is_too_old_is_refused_with_its_version);
    tcase_add_test(tests, starting_without_functions_a_context_or_memory_fails_quietly);
}
