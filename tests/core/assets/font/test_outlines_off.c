/* A build without FreeType and HarfBuzz. */
#include "support/rig.h"

START_TEST(outline_fonts_are_refused_with_the_build_option)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    ck_assert(!dip_font_decode(renderer, "OTTO", 4, NULL).id);
    assert_refused(renderer, dip_last_error(renderer)->code, DIP_ERROR_UNSUPPORTED, "DIPTYCH_TEXT");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, outline_fonts_are_refused_with_the_build_option);
}
