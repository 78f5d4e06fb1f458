/* A build without image files. */
#include "core/assets/images.h"

START_TEST(image_files_are_refused_with_the_build_option)
{
    Heap heap = {0};
    dip_renderer *renderer = renderer_on(&heap);
    ck_assert_uint_eq(dip_texture_load(renderer, "hero.png").id, 0);
    assert_last_error(renderer, DIP_ERROR_UNSUPPORTED, "DIPTYCH_IMAGES");
    ck_assert_uint_eq(dip_texture_decode(renderer, "BM", 2).id, 0);
    ck_assert_uint_eq(dip_texture_import(renderer, &(dip_image_file){.path = "a.png"}).id, 0);
    ck_assert_int_eq(dip_save_png(renderer, "shot.png", (dip_size){1, 1}, "RGBA"),
                     DIP_ERROR_UNSUPPORTED);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, image_files_are_refused_with_the_build_option);
}
