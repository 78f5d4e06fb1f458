/* A build without the XML, JSON and compression libraries. */
#include "core/assets/images.h"

START_TEST(maps_and_atlas_files_are_refused_with_the_build_option)
{
    Heap heap = {0};
    dip_renderer *renderer = renderer_on(&heap);
    ck_assert_uint_eq(dip_map_load(renderer, "village.tmx", NULL).id, 0);
    assert_last_error(renderer, DIP_ERROR_UNSUPPORTED, "dip_map_load");
    assert_last_error(renderer, DIP_ERROR_UNSUPPORTED, "DIPTYCH_MAPS");
    ck_assert_uint_eq(dip_atlas_load(renderer, "hero.json").id, 0);
    assert_last_error(renderer, DIP_ERROR_UNSUPPORTED, "dip_atlas_load");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, maps_and_atlas_files_are_refused_with_the_build_option);
}
