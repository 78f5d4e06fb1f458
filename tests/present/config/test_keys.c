/* Single keys: the values that each takes and refuses. */
#include "present/config/keys.h"
#include "present/config/settings.h"

#include <math.h>

static const struct {
    const char *key, *value;
    dip_config expected;
} accepted[] = {
    {"backend", "gpu", {.backend = DIP_BACKEND_GPU}},
    {" BackEnd ", " BITMAP\r", {.backend = DIP_BACKEND_BITMAP}},
    {"gl-api", "core", {.gl_api = DIP_GL_API_CORE}},
    {"GL_API", "es", {.gl_api = DIP_GL_API_ES}},
    {"window", "640x480", {.window = {640, 480}}},
    {"window", "1 X 16384", {.window = {1, 16384}}},
    {"logical", "320x180", {.logical = {320, 180}}},
    {"render-scale", "0.1", {.render_scale = 0.1}},
    {"render-scale", ".5", {.render_scale = 0.5}},
    {"render-scale", "+2.", {.render_scale = 2}},
    {"render-scale", "1.25E-3", {.render_scale = 0.00125}},
    {"filter", "nearest", {.filter = DIP_FILTER_NEAREST}},
    {"filter", "sharp", {.filter = DIP_FILTER_SHARP}},
    {"fit", "integer", {.fit = DIP_FIT_INTEGER}},
    {"fit", "cover", {.fit = DIP_FIT_COVER}},
    {"resize", "follow", {.resize = DIP_RESIZE_FOLLOW}},
    {"resolution", "native", {.resolution = DIP_RESOLUTION_NATIVE}},
    {"dither", "on", {.dither = true}},
    {"fps", "030", {.fps = 30}},
    {"fps", "10000.0", {.fps = 10000}},
    {"fps", "0", {.fps = DIP_FPS_EVERY_PAINT}},
    {"msaa", "4", {.msaa = 4}},
    {"threads", "64", {.threads = 64}},
    {"simd", "scalar", {.simd = DIP_SIMD_SCALAR}},
    {"simd", "AVX2", {.simd = DIP_SIMD_AVX2}},
    {"simd", "wasm", {.simd = DIP_SIMD_WASM}},
    {"cache-kib", "2097152", {.cache_kib = DIP_MAX_CACHE_KIB}},
    {"vsync", "off", {.no_vsync = true}},
    {"full-redraw", "on", {.full_redraw = true}},
    {"show_dirty", "True", {.show_dirty = true}},
    {"on-demand", "on", {.on_demand = true}},
    {"loop", "threaded", {.loop = DIP_LOOP_THREADED}},
    {"headless", "yes", {.headless = true}},
    {"stats", "1", {.stats = true}},
    {"frames", "2147483647", {.frames = INT32_MAX}},
    {"screenshot", "My Shots/Größe_1.PNG", {.screenshot = "My Shots/Größe_1.PNG"}},
};

START_TEST(a_key_sets_its_own_field_alone)
{
    dip_config config = {0};
    ck_assert_int_eq(dip_config_set(&config, accepted[_i].key, accepted[_i].value, NULL), DIP_OK);
    assert_config(&config, &accepted[_i].expected);
    ck_assert_int_eq(dip_config_check(&config, NULL), DIP_OK);
}
END_TEST

START_TEST(a_value_as_text_sets_the_same_value)
{
    const Key *key = dip_key_find(dip_text(accepted[_i].key));
    if (key->kind == KEY_PATH)
        return;
    dip_config config = {0};
    Phrase value = dip_key_value(key, &accepted[_i].expected);
    ck_assert_int_eq(dip_config_set(&config, key->name, value.text, NULL), DIP_OK);
    assert_config(&config, &accepted[_i].expected);
}
END_TEST

static const struct {
    const char *key, *first, *then;
} undone[] = {
    {"backend", "gpu", "auto"},  {"window", "8x8", "auto"},   {"logical", "8x8", "Auto"},
    {"fps", "0", "auto"},        {"threads", "3", "0"},       {"threads", "3", "auto"},
    {"vsync", "no", "on"},       {"stats", "on", "false"},    {"render-scale", "2", "auto"},
    {"frames", "9", "auto"},     {"screenshot", "a.png", ""}, {"msaa", "4", "0"},
    {"cache-kib", "64", "auto"},
};

START_TEST(a_key_can_go_back_to_its_default)
{
    dip_config config = {0};
    ck_assert_int_eq(dip_config_set(&config, undone[_i].key, undone[_i].first, NULL), DIP_OK);
    ck_assert_int_eq(dip_config_set(&config, undone[_i].key, undone[_i].then, NULL), DIP_OK);
    assert_config(&config, &(dip_config){0});
}
END_TEST

static const struct {
    const char *key, *value, *allowed;
} refused[] = {
    {"backend", "vulkan", "auto, bitmap or gpu"},
    {"backend", "", "auto, bitmap or gpu"},
    {"filter", "near", "linear, nearest or sharp"},
    {"loop", "double", "single or threaded"},
    {"fps", "-1", "from 0 to 10000"},
    {"fps", "10001", "from 0 to 10000"},
    {"fps", "59.94", "whole number"},
    {"fps", "60 Hz", "whole number"},
    {"fps", "0x10", "whole number"},
    {"fps", "6e", "whole number"},
    {"msaa", "65", "from 0 to 64"},
    {"threads", "4294967297", "from 0 to 64"},
    {"cache-kib", "2097153", "from 0 to 2097152"},
    {"cache-kib", "2 MiB", "whole number"},
    {"frames", "0", "from 1 to 2147483647"},
    {"render-scale", "0", "above 0"},
    {"render-scale", "-0.5", "above 0"},
    {"render-scale", "nan", "above 0"},
    {"render-scale", "inf", "above 0"},
    {"render-scale", "1e999", "at most 1000000"},
    {"render-scale", "1e-99999999999999999999", "above 0"},
    {"render-scale", "0,5", "such as 0.5"},
    {"render-scale", ".", "such as 0.5"},
    {"window", "640", "such as 1280x720"},
    {"window", "640x", "such as 1280x720"},
    {"window", "x480", "such as 1280x720"},
    {"window", "640x480x2", "such as 1280x720"},
    {"window", "640x0", "from 1 to 16384"},
    {"logical", "16385x10", "from 1 to 16384"},
    {"vsync", "maybe", "on or off"},
};

START_TEST(a_bad_value_is_named_and_changes_nothing)
{
    const dip_config before = {.backend = DIP_BACKEND_GPU,
                               .window = {3, 4},
                               .logical = {5, 6},
                               .render_scale = 2,
                               .fps = 7,
                               .no_vsync = true};
    dip_config config = before;
    dip_error error = {0};
    ck_assert_int_eq(dip_config_set(&config, refused[_i].key, refused[_i].value, &error),
                     DIP_ERROR_ARGUMENT);
    ASSERT_CONTAINS(error.message, refused[_i].key);
    ASSERT_CONTAINS(error.message, refused[_i].value);
    ASSERT_CONTAINS(error.message, refused[_i].allowed);
    assert_config(&config, &before);
}
END_TEST

START_TEST(an_unknown_key_lists_the_known_ones)
{
    dip_error error = {0};
    ck_assert_int_eq(dip_config_set(&(dip_config){0}, "bakend", "gpu", &error), DIP_ERROR_ARGUMENT);
    ASSERT_CONTAINS(error.message, "unknown key \"bakend\"; the keys are backend, ");
    ASSERT_CONTAINS(error.message, ", stats");
}
END_TEST

START_TEST(a_path_is_never_cut_short)
{
    dip_config config = {0};
    char path[sizeof config.screenshot + 1] = "";
    memset(path, 'a', sizeof path - 1);
    ck_assert_int_eq(dip_config_set(&config, "screenshot", path, NULL), DIP_ERROR_ARGUMENT);
    ck_assert_int_eq(dip_config_set(&config, "screenshot", path + 1, NULL), DIP_OK);
    ck_assert_str_eq(config.screenshot, path + 1);
}
END_TEST

START_TEST(a_render_scale_replaces_an_earlier_logical_size)
{
    dip_config config = {.logical = {320, 180}};
    ck_assert_int_eq(dip_config_set(&config, "render-scale", "2", NULL), DIP_OK);
    assert_config(&config, &(dip_config){.render_scale = 2});
}
END_TEST

static const struct {
    dip_config config;
    const char *cause;
} out_of_range[] = {
    {{.backend = (dip_backend)3}, "backend must be auto, bitmap or gpu, not 3"},
    {{.fit = (dip_fit)3}, "fit must be"},
    {{.simd = (dip_simd)-1}, "simd must be"},
    {{.window = {640, 0}}, "not 640x0"},
    {{.logical = {-1, -1}}, "logical must be"},
    {{.logical = {1, DIP_MAX_SIZE + 1}}, "logical must be"},
    {{.render_scale = NAN}, "render-scale must be"},
    {{.render_scale = INFINITY}, "not inf"},
    {{.fps = -2}, "fps must be"},
    {{.msaa = -1}, "msaa must be"},
    {{.threads = DIP_MAX_THREADS + 1}, "threads must be"},
    {{.cache_kib = -1}, "cache-kib must be"},
    {{.frames = -1}, "frames must be"},
};

START_TEST(fields_set_by_hand_have_the_same_ranges)
{
    dip_error error = {0};
    ck_assert_int_eq(dip_config_check(&out_of_range[_i].config, &error), DIP_ERROR_ARGUMENT);
    ASSERT_CONTAINS(error.message, out_of_range[_i].cause);
}
END_TEST

START_TEST(a_path_set_by_hand_must_end)
{
    dip_config config = {0};
    memset(config.screenshot, 'a', sizeof config.screenshot);
    ck_assert_int_eq(dip_config_check(&config, NULL), DIP_ERROR_ARGUMENT);
}
END_TEST

START_TEST(null_pointers_are_named)
{
    dip_config config = {0};
    dip_error error = {0};
    ck_assert_int_eq(dip_config_set(NULL, "fps", "1", &error), DIP_ERROR_ARGUMENT);
    ASSERT_CONTAINS(error.message, "config is NULL");
    ck_assert_int_eq(dip_config_set(&config, NULL, "1", &error), DIP_ERROR_ARGUMENT);
    ASSERT_CONTAINS(error.message, "key is NULL");
    ck_assert_int_eq(dip_config_set(&config, "fps", NULL, &error), DIP_ERROR_ARGUMENT);
    ASSERT_CONTAINS(error.message, "value is NULL");
}
END_TEST

START_TEST(backends_are_named_as_the_key_spells_them)
{
    ck_assert_str_eq(dip_backend_name(DIP_BACKEND_AUTO), "auto");
    ck_assert_str_eq(dip_backend_name(DIP_BACKEND_BITMAP), "bitmap");
    ck_assert_str_eq(dip_backend_name(DIP_BACKEND_GPU), "gpu");
    ck_assert_str_eq(dip_backend_name((dip_backend)3), "unknown");
    ck_assert_str_eq(dip_backend_name((dip_backend)-1), "unknown");
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, a_key_sets_its_own_field_alone, accepted);
    ADD_FOR_EACH(tests, a_value_as_text_sets_the_same_value, accepted);
    ADD_FOR_EACH(tests, a_key_can_go_back_to_its_default, undone);
    ADD_FOR_EACH(tests, a_bad_value_is_named_and_changes_nothing, refused);
    tcase_add_test(tests, an_unknown_key_lists_the_known_ones);
    tcase_add_test(tests, a_path_is_never_cut_short);
    tcase_add_test(tests, a_render_scale_replaces_an_earlier_logical_size);
    ADD_FOR_EACH(tests, fields_set_by_hand_have_the_same_ranges, out_of_range);
    tcase_add_test(tests, a_path_set_by_hand_must_end);
    tcase_add_test(tests, null_pointers_are_named);
    tcase_add_test(tests, backends_are_named_as_the_key_spells_them);
}
