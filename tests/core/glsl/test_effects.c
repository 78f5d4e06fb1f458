/* Effects as people write them look the same on both backends. The fuzzer starts from them too. */
#include "support/rig.h"

#include <stdio.h>

enum {
    SIDE = 48,
    LONGEST_SOURCE = 4096
};

static const char *const names[] = {"blur", "clouds", "mandelbrot", "palette", "shapes"};

static Picture draw(dip_backend backend, const char *source)
{
    Pixel texels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        texels[i] = OPAQUE(i % SIDE * 5, i / SIDE * 5, (i / 6 + i / SIDE / 6) % 2 * 200);
    dip_renderer *renderer = rig_open(backend, SIDE, SIDE);
    dip_material_desc desc = {.constants = &(dip_constant){"given", .value = {1.25F, 3}},
                              .constant_count = 1,
                              .shader = &(dip_shader){.glsl = source}};
    dip_material material = {must_exist(renderer, dip_material_create(renderer, &desc).id)};
    rig_sprite(renderer, (dip_sprite_desc){.texture = rig_texture(renderer, SIDE, SIDE, texels),
                                           .material = material});
    Picture picture = rig_render(renderer);
    dip_renderer_destroy(renderer);
    return picture;
}

static void compare_backends(const char *source)
{
    Picture bitmap = draw(DIP_BACKEND_BITMAP, source);
    Picture gl = draw(DIP_BACKEND_GPU, source);
    assert_pictures_match(&bitmap, &gl, 2);
    picture_free(&bitmap);
    picture_free(&gl);
}

START_TEST(an_effect_is_within_two_levels_of_gl)
{
    char source[LONGEST_SOURCE];
    snprintf(source, sizeof source, "%s/%s.glsl", EFFECTS_FOLDER, names[_i]);
    FILE *file = fopen(source, "rb");
    ck_assert_ptr_nonnull(file);
    source[fread(source, 1, sizeof source - 1, file)] = 0;
    fclose(file);
    compare_backends(source);
}
END_TEST

START_TEST(a_source_works_as_an_editor_on_windows_saves_it)
{
    compare_backends("\xef\xbb\xbf// D\xc3\xa9j\xc3\xa0 vu \xe2\x80\x94 \xf0\x9f\x8e\xa8\r\n"
                     "#define SWAPPED(c) \\\r\n\tc.bgra\r\n"
                     "vec4 shade(vec4 color, vec2 position)\r\n"
                     "{\r\n"
                     "\treturn SWAPPED(color); /* \xe8\x89\xb2 */\r\n"
                     "} // No newline follows.");
}
END_TEST

void add_tests(TCase *tests)
{
    if (!is_rerun_for_es())
        ADD_FOR_EACH(tests, an_effect_is_within_two_levels_of_gl, names);
    tcase_add_test(tests, a_source_works_as_an_editor_on_windows_saves_it);
}
