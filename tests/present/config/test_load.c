/* Flags and variables, and which of them wins. */
#include "present/config/settings.h"

#define ARGUMENTS(...) ((char *[]){"bin/game", __VA_ARGS__, NULL})

static const char *level, *second_level, *seed, *mute;
static const dip_option options[] = {
    {.value_name = "LEVEL", .help = "the level to play", .value = &level},
    {.name = "seed", .value_name = "N", .help = "for the random numbers", .value = &seed},
    {.name = "mute", .help = "play no sound", .value = &mute},
    {.value_name = "NEXT", .help = "the level after it", .value = &second_level},
};
static dip_error error;

static dip_command_line command_line(char *const *argv)
{
    int argc = 0;
    while (argv[argc])
        argc++;
    return (dip_command_line){
        .argc = argc, .argv = argv, .options = options, .option_count = COUNT_OF(options)};
}

static dip_result load(dip_config *config, char *const *argv)
{
    dip_command_line line = command_line(argv);
    return dip_config_load(config, &line, &error);
}

static bool wants_help(char *const *argv)
{
    dip_command_line line = command_line(argv);
    return dip_config_wants_help(&line);
}

static void start(void)
{
    unset_variables();
    level = second_level = seed = mute = NULL;
}

START_TEST(a_value_follows_a_space_or_an_equals_sign)
{
    dip_config config = {0};
    ck_assert_int_eq(load(&config, ARGUMENTS("--backend", "gpu", "--FPS=30", "--vsync", "off",
                                             "--screenshot=a=b.png", "--fps", "24")),
                     DIP_OK);
    assert_config(&config, &(dip_config){.backend = DIP_BACKEND_GPU,
                                         .fps = 24,
                                         .no_vsync = true,
                                         .screenshot = "a=b.png"});
}
END_TEST

START_TEST(a_switch_stands_alone_or_takes_on_or_off)
{
    dip_config config = {.stats = true};
    ck_assert_int_eq(load(&config, ARGUMENTS("--headless", "cave", "--stats=off", "--show-dirty=on",
                                             "--full_redraw")),
                     DIP_OK);
    assert_config(&config,
                  &(dip_config){.headless = true, .show_dirty = true, .full_redraw = true});
    ck_assert_str_eq(level, "cave");
}
END_TEST

START_TEST(the_program_gets_its_own_flags_and_operands)
{
    char **argv = ARGUMENTS("--seed", "-7", "-", "--mute", "-3");
    ck_assert_int_eq(load(&(dip_config){0}, argv), DIP_OK);
    ck_assert_ptr_eq(seed, argv[2]);
    ck_assert_ptr_eq(level, argv[3]);
    ck_assert_ptr_eq(mute, argv[4]);
    ck_assert_ptr_eq(second_level, argv[5]);
}
END_TEST

START_TEST(an_option_that_is_not_given_keeps_its_default)
{
    seed = "1";
    ck_assert_int_eq(load(&(dip_config){0}, ARGUMENTS("cave")), DIP_OK);
    ck_assert_str_eq(seed, "1");
    ck_assert_ptr_null(mute);
}
END_TEST

START_TEST(two_dashes_end_the_flags)
{
    dip_config config = {0};
    ck_assert_int_eq(load(&config, ARGUMENTS("--stats", "--", "--headless", "--")), DIP_OK);
    assert_config(&config, &(dip_config){.stats = true});
    ck_assert_str_eq(level, "--headless");
    ck_assert_str_eq(second_level, "--");
}
END_TEST

static const struct {
    char *first, *second;
    const char *cause;
} mistakes[] = {
    {"--bakend", "gpu", "unknown flag \"--bakend\"; the flags are --backend, "},
    {"-backend", "gpu", "--stats, --seed, --mute"},
    {"--backend", NULL, "--backend needs a value: auto|bitmap|gpu"},
    {"--screenshot", "--stats", "--screenshot needs a value: FILE"},
    {"--seed", NULL, "--seed needs a value: N"},
    {"--mute=yes", NULL, "--mute takes no value"},
    {"--fps", "-5", "--fps must be auto or a whole number from 0 to 10000, not \"-5\""},
    {"--stats=", NULL, "--stats must be on or off"},
    {"two", "three", "unexpected argument \"three\""},
};

START_TEST(a_mistake_in_the_flags_is_named_and_changes_nothing)
{
    setenv("DIPTYCH_FIT", "integer", 1);
    dip_config config = {0};
    ck_assert_int_eq(
        load(&config, ARGUMENTS("--msaa=4", "one", mistakes[_i].first, mistakes[_i].second)),
        DIP_ERROR_ARGUMENT);
    ASSERT_CONTAINS(error.message, mistakes[_i].cause);
    assert_config(&config, &(dip_config){0});
    ck_assert_ptr_null(level);
}
END_TEST

START_TEST(flags_override_variables_which_override_the_program)
{
    setenv("DIPTYCH_FPS", "20", 1);
    setenv("DIPTYCH_THREADS", "2", 1);
    setenv("DIPTYCH_SHOW_DIRTY", "1", 1);
    dip_config config = {.fps = 10, .threads = 1, .msaa = 4};
    ck_assert_int_eq(load(&config, ARGUMENTS("--fps", "30")), DIP_OK);
    assert_config(&config, &(dip_config){.fps = 30, .threads = 2, .msaa = 4, .show_dirty = true});
}
END_TEST

START_TEST(empty_and_unknown_variables_are_passed_over)
{
    setenv("DIPTYCH_BACKEND", "", 1);
    setenv("DIPTYCH_CONFIG", "", 1);
    setenv("DIPTYCH_HOME", "/opt", 1);
    dip_config config = {.backend = DIP_BACKEND_GPU};
    ck_assert_int_eq(dip_config_load(&config, NULL, &error), DIP_OK);
    assert_config(&config, &(dip_config){.backend = DIP_BACKEND_GPU});
}
END_TEST

START_TEST(a_bad_variable_is_named_and_changes_nothing)
{
    setenv("DIPTYCH_BACKEND", "gpu", 1);
    setenv("DIPTYCH_GL_API", "metal", 1);
    dip_config config = {0};
    ck_assert_int_eq(dip_config_load(&config, NULL, &error), DIP_ERROR_ARGUMENT);
    ck_assert_str_eq(error.message, "DIPTYCH_GL_API must be auto, core or es, not \"metal\"");
    assert_config(&config, &(dip_config){0});
}
END_TEST

START_TEST(the_stronger_source_chooses_between_logical_size_and_render_scale)
{
    setenv("DIPTYCH_LOGICAL", "320x180", 1);
    dip_config config = {0};
    ck_assert_int_eq(load(&config, ARGUMENTS("--render-scale=2")), DIP_OK);
    assert_config(&config, &(dip_config){.render_scale = 2});

    unsetenv("DIPTYCH_LOGICAL");
    setenv("DIPTYCH_RENDER_SCALE", "3", 1);
    ck_assert_int_eq(load(&config, ARGUMENTS("--logical=64x32")), DIP_OK);
    ck_assert_int_eq(config.logical.width, 64);
}
END_TEST

START_TEST(within_one_source_the_logical_size_wins_in_any_order)
{
    const dip_config expected = {.logical = {64, 32}, .render_scale = 2};
    dip_config configs[3] = {0};
    ck_assert_int_eq(load(&configs[0], ARGUMENTS("--logical=64x32", "--render-scale=2")), DIP_OK);
    ck_assert_int_eq(load(&configs[1], ARGUMENTS("--render-scale=2", "--logical=64x32")), DIP_OK);
    setenv("DIPTYCH_LOGICAL", "64x32", 1);
    setenv("DIPTYCH_RENDER_SCALE", "2", 1);
    ck_assert_int_eq(dip_config_load(&configs[2], NULL, NULL), DIP_OK);
    for (size_t i = 0; i < COUNT_OF(configs); i++)
        assert_config(&configs[i], &expected);
}
END_TEST

START_TEST(help_is_found_among_the_flags_only)
{
    ck_assert(wants_help(ARGUMENTS("--nonsense", "--help")));
    ck_assert(wants_help(ARGUMENTS("-h")));
    ck_assert(!wants_help(ARGUMENTS("help", "--", "--help")));
    ck_assert(!dip_config_wants_help(NULL));
}
END_TEST

START_TEST(the_usage_text_has_the_options_and_the_keys)
{
    char text[4096] = "";
    FILE *stream = fmemopen(text, sizeof text, "w");
    dip_command_line line = command_line(ARGUMENTS("--help"));
    dip_config_print_usage(stream, &line);
    fclose(stream);
    ASSERT_CONTAINS(text, "Usage: game [flags] [LEVEL] [NEXT]\n");
    ASSERT_CONTAINS(text, "--seed N ");
    ASSERT_CONTAINS(text, " play no sound\n");
    ASSERT_CONTAINS(text, "--backend auto|bitmap|gpu ");
    ASSERT_CONTAINS(text, "--vsync on|off ");
    ASSERT_CONTAINS(text, "--stats  ");
}
END_TEST

START_TEST(null_pointers_are_refused)
{
    const dip_option nowhere = {.name = "seed", .value_name = "N", .help = ""};
    const dip_command_line lines[] = {
        {.argc = 2}, {.option_count = 1}, {.options = &nowhere, .option_count = 1}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        ck_assert_int_eq(dip_config_load(&(dip_config){0}, &lines[i], &error), DIP_ERROR_ARGUMENT);
        ASSERT_CONTAINS(error.message, "is NULL");
    }
    ck_assert_int_eq(dip_config_load(NULL, NULL, NULL), DIP_ERROR_ARGUMENT);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, start, NULL);
    tcase_add_test(tests, a_value_follows_a_space_or_an_equals_sign);
    tcase_add_test(tests, a_switch_stands_alone_or_takes_on_or_off);
    tcase_add_test(tests, the_program_gets_its_own_flags_and_operands);
    tcase_add_test(tests, an_option_that_is_not_given_keeps_its_default);
    tcase_add_test(tests, two_dashes_end_the_flags);
    ADD_FOR_EACH(tests, a_mistake_in_the_flags_is_named_and_changes_nothing, mistakes);
    tcase_add_test(tests, flags_override_variables_which_override_the_program);
    tcase_add_test(tests, empty_and_unknown_variables_are_passed_over);
    tcase_add_test(tests, a_bad_variable_is_named_and_changes_nothing);
    tcase_add_test(tests, the_stronger_source_chooses_between_logical_size_and_render_scale);
    tcase_add_test(tests, within_one_source_the_logical_size_wins_in_any_order);
    tcase_add_test(tests, help_is_found_among_the_flags_only);
    tcase_add_test(tests, the_usage_text_has_the_options_and_the_keys);
    tcase_add_test(tests, null_pointers_are_refused);
}
