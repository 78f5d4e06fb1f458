/* Custom materials: their two halves, their constants and textures, and their errors. */
#include "support/mosaic.h"

#include <stdio.h>
#include <string.h>

/* Takes the image's texel `shift.x` along, unless the material's last texture is not white there.
 */
static const char shift_glsl[] =
    "vec4 shade(vec4 color, vec2 position)\n"
    "{\n"
    "    vec4 other = dip_texel(dip_textures[3], ivec2(gl_FragCoord.xy));\n"
    "    return other.g < 1.0 ? other : dip_sample(dip_image, position + shift.xy);\n"
    "}\n";

static void shift_span(const dip_span *span)
{
    for (int32_t i = 0; i < span->count; i++) {
        dip_pixel other = dip_texel(&span->textures[3], span->x + i, span->y);
        dip_vec2 at = {span->positions[i].x + span->constants[0].value[0], span->positions[i].y};
        span->colors[i] = other.g < 255 ? other : dip_sample(&span->image, at);
    }
}

static const dip_shader shift_shader = {.glsl = shift_glsl, .span = shift_span};

static dip_material create_shifter(dip_renderer *renderer, dip_shader shader)
{
    dip_constant shift = {"shift", .value = {1}};
    return dip_material_create(renderer, &(dip_material_desc){.name = "shifter",
                                                              .constants = &shift,
                                                              .constant_count = 1,
                                                              .shader = &shader});
}

static dip_material add_shifted(dip_renderer *renderer, dip_shader shader)
{
    dip_material material = {must_exist(renderer, create_shifter(renderer, shader).id)};
    mosaic_sprite(renderer, "RGB", (dip_sprite_desc){.material = material});
    return material;
}

START_TEST(both_halves_read_the_same_constants_and_textures)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 3, 1);
    dip_material material = add_shifted(renderer, shift_shader);
    ASSERT_SHOWS(renderer, "GBB");
    ASSERT_OK(renderer, dip_material_set_constant(renderer, material,
                                                  &(dip_constant){"shift", .value = {-1}}));
    ASSERT_SHOWS(renderer, "RRG");
    dip_texture mask = mosaic_texture(renderer, "WMW");
    ASSERT_OK(renderer, dip_material_set_texture(renderer, material, 3, mask));
    ASSERT_SHOWS(renderer, "RMG");
    ASSERT_OK(renderer, dip_texture_update(
                            renderer, mask, 2, 0,
                            &(dip_image){.size = {1, 1}, .pixels = &(Pixel){OPAQUE(0, 0, 255)}}));
    ASSERT_SHOWS(renderer, "RMB");
    ASSERT_OK(renderer, dip_material_set_constant(renderer, material,
                                                  &(dip_constant){"tint", .value = {1, 1, 0, 1}}));
    ASSERT_SHOWS(renderer, "RR.");
    assert_refused(renderer, dip_material_set_texture(renderer, material, 4, mask),
                   DIP_ERROR_ARGUMENT, "index");
    dip_renderer_destroy(renderer);
}
END_TEST

static uint64_t repaint_for_one_texel(const int32_t *reach)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 256, 32);
    dip_shader shader = {.span = shift_span, .reach = reach};
    dip_texture texture = rig_solid_texture(renderer, 256, 32, OPAQUE(9, 9, 9));
    rig_sprite(renderer,
               (dip_sprite_desc){.texture = texture, .material = create_shifter(renderer, shader)});
    rig_paint(renderer);
    ASSERT_OK(renderer,
              dip_texture_update(renderer, texture, 64, 9,
                                 &(dip_image){.size = {1, 1}, .pixels = &(Pixel){PIXEL_WHITE}}));
    uint64_t repainted = rig_repaint(renderer);
    assert_blended(renderer, 63, 9, PIXEL_WHITE, 0);
    dip_renderer_destroy(renderer);
    return repainted;
}

START_TEST(a_changed_texel_repaints_as_far_as_the_shader_reaches)
{
    ck_assert_uint_eq(repaint_for_one_texel(&(int32_t){1}), 64 * 32);
    ck_assert_uint_eq(repaint_for_one_texel(NULL), 256 * 32);
}
END_TEST

static void count_warnings(dip_log_level level, const char *message, void *user)
{
    *(int *)user += level == DIP_LOG_WARNING && strstr(message, "\"shifter\"");
}

START_TEST(gl_draws_a_span_function_alone_as_the_built_in_material_and_warns_once)
{
    int warnings = 0;
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {.backend = (dip_backend)_i, .logical = {3, 1}, .full_redraw = true},
        .logger = {count_warnings, &warnings}});
    add_shifted(renderer, (dip_shader){.span = shift_span});
    for (int i = 0; i < 2; i++)
        ASSERT_SHOWS(renderer, _i == DIP_BACKEND_GPU ? "RGB" : "GBB");
    ck_assert_int_eq(warnings, _i == DIP_BACKEND_GPU);
    dip_renderer_destroy(renderer);
}
END_TEST

static void constant_span(const dip_span *span)
{
    const float *value = span->constants[0].value;
    for (int32_t i = 0; i < span->count; i++)
        span->colors[i] = (dip_pixel){(uint8_t)(255 * value[0]), (uint8_t)(255 * value[1]),
                                      (uint8_t)(255 * value[2]), (uint8_t)(255 * value[3])};
}

START_TEST(a_constant_s_name_does_not_clash_with_the_built_in_shaders)
{
    static const char *const names[] = {"placement",  "taps",      "color",  "MARGIN",
                                        "COLOR_BITS", "UNCHANGED", "CHOOSES"};
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 3, 1);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char glsl[80];
        snprintf(glsl, sizeof glsl, "vec4 shade(vec4 c, vec2 p) { return %s; }", names[i]);
        dip_material_desc desc = {.constants = &(dip_constant){names[i], .value = {0, 1, 0, 1}},
                                  .constant_count = 1,
                                  .shader = &(dip_shader){.glsl = glsl, .span = constant_span}};
        dip_material material = {must_exist(renderer, dip_material_create(renderer, &desc).id)};
        dip_color white = {255, 255, 255, 255};
        ASSERT_OK(renderer, dip_canvas_begin(renderer, dip_default_layer(renderer)));
        ASSERT_OK(renderer, dip_canvas_set_material(renderer, material));
        ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){0, 0, 1, 1}, white));
        ASSERT_OK(renderer, dip_canvas_outline(renderer, (dip_box){2, 0, 1, 1}, 1, white));
        ASSERT_SHOWS(renderer, "G.G");
    }
    dip_renderer_destroy(renderer);
}
END_TEST

static const dip_shader broken = {
    .glsl = "vec4 shade(vec4 color, vec2 position) { return undeclared_thing; }",
    .span = shift_span};

START_TEST(a_compile_error_comes_back_with_the_driver_s_log)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_GPU, 3, 1);
    ck_assert(!create_shifter(renderer, broken).id);
    ck_assert_ptr_nonnull(strstr(dip_last_error(renderer)->message, "undeclared_thing"));
    add_shifted(renderer, shift_shader);
    ASSERT_SHOWS(renderer, "GBB");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_compile_error_after_a_switch_fails_one_paint)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 3, 1);
    add_shifted(renderer, broken);
    ASSERT_SHOWS(renderer, "GBB");
    ASSERT_OK(renderer, dip_configure(renderer, "backend", "gpu"));
    ck_assert_int_ne(dip_paint(renderer, 0.02), DIP_OK);
    ck_assert_ptr_nonnull(strstr(dip_last_error(renderer)->message, "undeclared_thing"));
    ASSERT_SHOWS(renderer, "RGB");
    dip_renderer_destroy(renderer);
}
END_TEST

static void matrix_span(const dip_span *span)
{
    const float *red_column = span->constants[0].value;
    for (int32_t i = 0; i < span->count; i++)
        span->colors[i] =
            (dip_pixel){(uint8_t)(red_column[0] * 255), (uint8_t)(red_column[1] * 255),
                        (uint8_t)(red_column[2] * 255), 255};
}

START_TEST(a_matrix_reaches_both_halves_column_by_column)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 2, 1);
    dip_shader shader = {.glsl = "vec4 shade(vec4 color, vec2 at) { return turn * color; }",
                         .span = matrix_span};
    dip_constant turn = {"turn", DIP_CONSTANT_MAT4, {[1] = 1, [6] = 1, [8] = 1, [15] = 1}};
    dip_material material = mosaic_material(
        renderer, (dip_material_desc){.shader = &shader, .constants = &turn, .constant_count = 1});
    mosaic_sprite(renderer, "R", (dip_sprite_desc){.material = material});
    ASSERT_SHOWS(renderer, "G.");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, both_halves_read_the_same_constants_and_textures);
    tcase_add_test(tests, a_changed_texel_repaints_as_far_as_the_shader_reaches);
    ADD_ON_BOTH_BACKENDS(tests,
                         gl_draws_a_span_function_alone_as_the_built_in_material_and_warns_once);
    ADD_ON_BOTH_BACKENDS(tests, a_constant_s_name_does_not_clash_with_the_built_in_shaders);
    if (TESTS_HAVE_GL)
        tcase_add_test(tests, a_compile_error_comes_back_with_the_driver_s_log);
    if (TESTS_HAVE_GL)
        tcase_add_test(tests, a_compile_error_after_a_switch_fails_one_paint);
    ADD_ON_BOTH_BACKENDS(tests, a_matrix_reaches_both_halves_column_by_column);
}
