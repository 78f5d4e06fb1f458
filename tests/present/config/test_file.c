/* The config file, as people and their editors save it. */
#include "present/config/settings.h"
#include "support/scratch.h"

static dip_error error;

static void save(const char *name, const char *text)
{
    write_scratch_file(name, text, strlen(text));
}

static dip_result read_text(dip_config *config, const char *text)
{
    save("game.ini", text);
    return dip_config_read_file(config, "game.ini", &error);
}

static const char *const spellings[] = {
    "backend = gpu\nfps = 30\n",
    "backend=gpu\nfps=30",
    "backend = gpu\r\n\r\nfps = 30\r\n",
    "backend = gpu\rfps = 30\r",
    "\uFEFFbackend = gpu\nfps = 30\n",
    "\uFEFF  # it's a comment\n; fps = 1\nbackend = gpu\nfps = 30\n\n\n",
    "backend = gpu # or: bitmap\nfps = 30\t; \"half\"\n",
    "\tbackend  =\tgpu  \n    fps = 30\n",
    "backend = \"gpu\" ; quoted\nfps = '30'# too\n",
    "\u00A0backend\u00A0=\u00A0gpu\u00A0\n\u00A0\nfps =\u00A0'30'\u00A0\n",
    "BACKEND = GPU\nFps: 30\n",
    "version = 1\n[diptych]\n  backend = gpu\n  fps = 30\n",
    "\uFEFF[ Diptych ] # ours\r\nVersion = \"1\"\r\nbackend = gpu\r\nfps = 30",
    "fps = 10\nbackend = gpu\nfps = 30\n",
};

START_TEST(every_spelling_reads_like_the_clean_one)
{
    dip_config config = {.msaa = 4};
    ck_assert_msg(read_text(&config, spellings[_i]) == DIP_OK, "%s", error.message);
    assert_config(&config, &(dip_config){.backend = DIP_BACKEND_GPU, .fps = 30, .msaa = 4});
}
END_TEST

static const struct {
    const char *line, *path;
} paths[] = {
    {"screenshot = My Shots/take#1;b.png  # the last", "My Shots/take#1;b.png"},
    {"screenshot = \" take #1 ; b.png\" ; the last", " take #1 ; b.png"},
    {"screenshot = C:\\shots\\a=b.png", "C:\\shots\\a=b.png"},
    {"screenshot = Zoë's.png", "Zoë's.png"},
    {"screenshot = ; none", ""},
    {"screenshot=", ""},
    {"", "old.png"},
};

START_TEST(a_path_keeps_its_characters)
{
    dip_config config = {.screenshot = "old.png"};
    ck_assert_int_eq(read_text(&config, paths[_i].line), DIP_OK);
    ck_assert_str_eq(config.screenshot, paths[_i].path);
}
END_TEST

START_TEST(long_comments_and_values_are_read_whole)
{
    static char text[20000];
    for (int length = 1; length < 4096; length += length < 400 ? 1 : 739) {
        snprintf(text, sizeof text, "# %0*d fps = 1\nscreenshot = %0*d\nmsaa = 2", length, 0,
                 length, 7);
        dip_config config = {0};
        ck_assert_msg(read_text(&config, text) == DIP_OK, "%s", error.message);
        ck_assert_uint_eq(strcspn(config.screenshot, "7") + 1, (size_t)length);
        ck_assert_int_eq(config.fps, 0);
        ck_assert_int_eq(config.msaa, 2);
    }
}
END_TEST

START_TEST(a_line_has_a_limit)
{
    static char text[20000];
    snprintf(text, sizeof text, "#%08191d\n#%08192d\n", 0, 0);
    ck_assert_int_eq(read_text(&(dip_config){0}, text), DIP_ERROR_LIMIT);
    ck_assert_str_eq(error.message, "game.ini:2: the line is longer than 8192 bytes");
}
END_TEST

static const struct {
    const char *text;
    dip_result code;
    const char *cause;
} mistakes[] = {
    {"fps = 30\r\n\r\nbackend = metal\r\nfit = no\r\n", DIP_ERROR_ARGUMENT,
     "game.ini:3: backend must be auto, bitmap or gpu, not \"metal\""},
    {"fps = 30\nrender-scale = NaN", DIP_ERROR_ARGUMENT, "game.ini:2: render-scale must be"},
    {"fps = 30\nmsaa = 128", DIP_ERROR_ARGUMENT, "game.ini:2: msaa must be"},
    {"fps = 30\nfilter =", DIP_ERROR_ARGUMENT, "game.ini:2: filter must be"},
    {"fps = 30\nspeed = 2", DIP_ERROR_ARGUMENT,
     "game.ini:2: unknown key \"speed\"; the keys are backend, "},
    {"fps = 30\n[video]\nfit = integer", DIP_ERROR_ARGUMENT,
     "game.ini:3: fit is in the unknown section [video]"},
    {"fps = 30\nconfig = game.ini", DIP_ERROR_ARGUMENT, "game.ini:2: config cannot be set"},
    {"fps = 30\n  headless\nfit = no", DIP_ERROR_FORMAT, "game.ini:2: expected key = value"},
    {"[diptych\nfps = 30", DIP_ERROR_FORMAT, "game.ini:1: expected key = value"},
    {"fps = 30\nscreenshot = \"a.png", DIP_ERROR_FORMAT, "game.ini:2: the value of screenshot"},
    {"fps = 30\nscreenshot = \"a\".png", DIP_ERROR_FORMAT, "game.ini:2: the value of screenshot"},
    {"fps = 30\nversion = one", DIP_ERROR_ARGUMENT, "game.ini:2: version must be 1"},
    {"fps = 30\nhdr = on\nversion = 2\nwide", DIP_ERROR_UNSUPPORTED,
     "game.ini:3: version 2 needs a newer Diptych"},
};

START_TEST(a_mistake_names_its_line_and_changes_nothing)
{
    dip_config config = {.fps = 10};
    ck_assert_int_eq(read_text(&config, mistakes[_i].text), mistakes[_i].code);
    ck_assert_int_eq(error.code, mistakes[_i].code);
    ASSERT_CONTAINS(error.message, mistakes[_i].cause);
    assert_config(&config, &(dip_config){.fps = 10});
}
END_TEST

/* These are UTF-16 in both byte orders, with and without a mark, and with an empty first line. */
static const char utf16[][9] = {"\xff\xfem\0s\0a\0", "\xfe\xff\0m\0s\0a", "m\0s\0a\0a\0",
                                "\xff\xfe\n\0m\0s\0"};

START_TEST(utf16_is_refused_by_name)
{
    write_scratch_file("game.ini", utf16[_i], sizeof utf16[_i] - 1);
    ck_assert_int_eq(dip_config_read_file(&(dip_config){0}, "game.ini", &error), DIP_ERROR_FORMAT);
    ASSERT_CONTAINS(error.message, "UTF-16");
    ASSERT_CONTAINS(error.message, "save it as UTF-8");
}
END_TEST

START_TEST(a_file_that_cannot_be_read_is_named)
{
    dip_config config = {0};
    ck_assert_int_eq(dip_config_read_file(&config, "absent.ini", &error), DIP_ERROR_FILE);
    ASSERT_CONTAINS(error.message, "\"absent.ini\": No such file");
    ck_assert_int_eq(dip_config_read_file(&config, ".", &error), DIP_ERROR_FILE);
    ASSERT_CONTAINS(error.message, "directory");
    ck_assert_int_eq(dip_config_read_file(&config, NULL, NULL), DIP_ERROR_ARGUMENT);
    ck_assert_int_eq(dip_config_read_file(NULL, "game.ini", NULL), DIP_ERROR_ARGUMENT);
}
END_TEST

START_TEST(the_file_overrides_the_program_and_yields_to_variables_and_flags)
{
    save("game.ini", "fps = 2\nmsaa = 2\nthreads = 2\nrender-scale = 2\n");
    setenv("DIPTYCH_CONFIG", "absent.ini", 1);
    setenv("DIPTYCH_MSAA", "3", 1);
    char *argv[] = {"game", "--threads", "4", "--config", "game.ini"};
    dip_config config = {.frames = 1, .fps = 1, .msaa = 1, .threads = 1, .logical = {8, 8}};
    ck_assert_int_eq(dip_config_load(&config, &(dip_command_line){.argc = 5, .argv = argv}, NULL),
                     DIP_OK);
    assert_config(&config,
                  &(dip_config){.frames = 1, .fps = 2, .msaa = 3, .threads = 4, .render_scale = 2});
}
END_TEST

START_TEST(a_file_or_a_flag_sets_the_budget_of_the_cache)
{
    save("game.ini", "cache-kib = 300\n");
    char *argv[] = {"game", "--config", "game.ini", "--cache-kib", "500"};
    for (int argc = 3; argc <= 5; argc += 2) {
        dip_config config = {0};
        ck_assert_int_eq(
            dip_config_load(&config, &(dip_command_line){.argc = argc, .argv = argv}, NULL),
            DIP_OK);
        assert_config(&config, &(dip_config){.cache_kib = argc == 3 ? 300 : 500});
    }
}
END_TEST

START_TEST(a_variable_or_the_setter_can_name_the_file)
{
    save("game.ini", "logical = 64x32\nrender-scale = 2\n");
    const dip_config expected = {.logical = {64, 32}, .render_scale = 2};
    dip_config set = {0};
    ck_assert_int_eq(dip_config_set(&set, "config", "game.ini", NULL), DIP_OK);
    assert_config(&set, &expected);

    setenv("DIPTYCH_CONFIG", "game.ini", 1);
    dip_config loaded = {0};
    ck_assert_int_eq(dip_config_load(&loaded, NULL, NULL), DIP_OK);
    assert_config(&loaded, &expected);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_checked_fixture(tests, unset_variables, NULL);
    ADD_FOR_EACH(tests, every_spelling_reads_like_the_clean_one, spellings);
    ADD_FOR_EACH(tests, a_path_keeps_its_characters, paths);
    tcase_add_test(tests, long_comments_and_values_are_read_whole);
    tcase_add_test(tests, a_line_has_a_limit);
    ADD_FOR_EACH(tests, a_mistake_names_its_line_and_changes_nothing, mistakes);
    ADD_FOR_EACH(tests, utf16_is_refused_by_name, utf16);
    tcase_add_test(tests, a_file_that_cannot_be_read_is_named);
    tcase_add_test(tests, the_file_overrides_the_program_and_yields_to_variables_and_flags);
    tcase_add_test(tests, a_file_or_a_flag_sets_the_budget_of_the_cache);
    tcase_add_test(tests, a_variable_or_the_setter_can_name_the_file);
}
