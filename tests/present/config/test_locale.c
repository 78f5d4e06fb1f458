/* Settings in a program that has called setlocale(). CTest builds the locale first. */
#include "present/config/settings.h"

#include <locale.h>

START_TEST(numbers_and_letter_case_ignore_the_locale)
{
    ck_assert_ptr_nonnull(setlocale(LC_ALL, "tr_TR"));
    ck_assert_str_eq(localeconv()->decimal_point, ",");

    dip_config config = {0};
    ck_assert_int_eq(dip_config_set(&config, "render-scale", "1,5", NULL), DIP_ERROR_ARGUMENT);
    ck_assert_int_eq(dip_config_set(&config, "render-scale", "1.5", NULL), DIP_OK);
    setenv("DIPTYCH_FIT", "INTEGER", 1);
    ck_assert_int_eq(dip_config_load(&config, NULL, NULL), DIP_OK);
    assert_config(&config, &(dip_config){.render_scale = 1.5, .fit = DIP_FIT_INTEGER});
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, unset_variables, NULL);
    tcase_add_test(tests, numbers_and_letter_case_ignore_the_locale);
}
