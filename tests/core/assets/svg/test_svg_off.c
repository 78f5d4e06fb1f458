/* A build without the XML and compression libraries. */
#include "support/rig.h"

START_TEST(an_svg_is_refused_with_the_build_option)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    ck_assert_uint_eq(dip_svg_load(renderer, "icon.svg").id, 0);
    assert_refused(renderer, DIP_ERROR_UNSUPPORTED, DIP_ERROR_UNSUPPORTED, "dip_svg_load");
    ck_assert_uint_eq(dip_svg_import(renderer, &(dip_svg_file){.bytes = "<svg/>", .size = 6}).id,
                      0);
    assert_refused(renderer, DIP_ERROR_UNSUPPORTED, DIP_ERROR_UNSUPPORTED, "DIPTYCH_MAPS=OFF");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_svg_is_refused_with_the_build_option);
}
