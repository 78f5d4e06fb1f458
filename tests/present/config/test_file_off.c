/* A build without inih. */
#include "present/config/settings.h"

START_TEST(a_config_file_is_refused_with_the_build_option)
{
    dip_error error = {0};
    ck_assert_int_eq(dip_config_read_file(&(dip_config){0}, "game.ini", &error),
                     DIP_ERROR_UNSUPPORTED);
    ASSERT_CONTAINS(error.message, "DIPTYCH_INI");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_config_file_is_refused_with_the_build_option);
}
