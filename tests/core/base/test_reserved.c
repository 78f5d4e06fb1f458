/* A struct whose reserved words are not zero is refused, so a new field changes no old program. */
#include "core/base/memory.h"
#include "core/base/subject.h"

#include <diptych/gl.h>

/* A struct that is right but for the last bit that could be taken for a new field. */
#define SPOILED(type, ...)                                                                         \
    (&(type){__VA_ARGS__, .reserved[COUNT_OF(((type *)0)->reserved) - 1] = 1})

#define BAD(call) assert_refused(renderer, call, DIP_ERROR_ARGUMENT, "`reserved`")
#define BAD_NEW(call) BAD(creation_result(renderer, (call).id))

static void nothing(dip_renderer *renderer, void *user)
{
    (void)renderer, (void)user;
}

static const void *read_nothing(const char *path, size_t *size, void *user)
{
    (void)path, (void)user;
    *size = 0;
    return NULL;
}

START_TEST(the_scene_refuses_stray_bits)
{
    Subject subject;
    dip_renderer *renderer = subject_open(&subject);
    dip_texture texture = subject.texture;
    BAD_NEW(dip_texture_create(renderer, SPOILED(dip_image, .size = {1, 1})));
    BAD_NEW(dip_texture_import(renderer, SPOILED(dip_image_file, .path = "a.png")));
    BAD_NEW(dip_layer_create(renderer, SPOILED(dip_layer_desc, .order = 1)));
    BAD_NEW(dip_view_create(renderer, SPOILED(dip_view_desc, .order = 1)));
    BAD(dip_view_set_camera(renderer, subject.view, SPOILED(dip_camera, .zoom = 1)));
    BAD(dip_view_follow(renderer, subject.view, SPOILED(dip_follow, .sprite = subject.sprite)));
    BAD_NEW(dip_material_create(renderer, SPOILED(dip_material_desc, .name = "")));
    BAD_NEW(dip_material_create(renderer,
                                &(dip_material_desc){.shader = SPOILED(dip_shader, .glsl = "")}));
    BAD_NEW(dip_sprite_create(renderer, SPOILED(dip_sprite_desc, .texture = texture)));
    BAD(dip_sprites_set(renderer, &subject.sprite, 1, SPOILED(dip_sprite_arrays, .z = NULL)));
    BAD_NEW(dip_tween_start(renderer, SPOILED(dip_tween_desc, .sprite = subject.sprite)));
    BAD_NEW(dip_hook_create(renderer, SPOILED(dip_hook_desc, .canvas = nothing)));
    BAD_NEW(dip_component_create(renderer, SPOILED(dip_component_desc, .name = "")));
    BAD(dip_pick(renderer, (dip_point){0, 0}, SPOILED(dip_pick_desc, .layers = NULL),
                 &(dip_hit){0}));
    ASSERT_OK(renderer, dip_canvas_begin(renderer, subject.layer));
    BAD(dip_canvas_image(renderer, SPOILED(dip_stamp, .texture = texture)));
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(nodes_atlases_and_files_refuse_stray_bits)
{
    Subject subject;
    dip_renderer *renderer = subject_open(&subject);
    dip_texture texture = subject.texture;
    BAD_NEW(dip_shape_create(renderer, SPOILED(dip_node_desc, .z = 1), &(dip_shape){0}));
    BAD_NEW(dip_shape_create(renderer, NULL, SPOILED(dip_shape, .radius = 1)));
    BAD_NEW(dip_shape_create(renderer, NULL,
                             &(dip_shape){.gradient = SPOILED(dip_gradient, .to = {1, 1})}));
    BAD_NEW(dip_panel_create(renderer, NULL, SPOILED(dip_panel, .texture = texture)));
    BAD_NEW(dip_mesh_create(renderer, NULL, SPOILED(dip_triangles, .texture = texture)));
    BAD_NEW(dip_emitter_create(renderer, NULL, SPOILED(dip_emitter_desc, .rate = 1)));
    BAD_NEW(dip_light_create(renderer, NULL, SPOILED(dip_light_desc, .radius = 1)));
    BAD_NEW(dip_darkness_create(renderer, NULL, SPOILED(dip_darkness_desc, .box = NULL)));
    BAD_NEW(dip_caster_create(renderer, NULL, SPOILED(dip_caster_desc, .point_count = 2)));
    BAD_NEW(dip_label_create(renderer, NULL, "", SPOILED(dip_text_style, .size = 9)));
    BAD_NEW(dip_label_create(
        renderer, NULL, "",
        &(dip_text_style){.runs = SPOILED(dip_text_run, .size = 9), .run_count = 1}));
    BAD(dip_text_caret(renderer, "", &(dip_text_style){0}, SPOILED(dip_caret, .offset = 0)));
    BAD_NEW(dip_group_create(renderer, NULL, SPOILED(dip_group_desc, .isolated = true)));
    BAD_NEW(dip_group_create(
        renderer, NULL,
        &(dip_group_desc){.effects = SPOILED(dip_effect, .sigma = 1), .effect_count = 1}));

    dip_frame_desc frame = {.texture = texture};
    dip_animation_desc still = {.steps = &(dip_animation_step){0, 1}, .step_count = 1};
    dip_atlas_desc desc = {
        .frames = &frame, .frame_count = 1, .animations = &still, .animation_count = 1};
    dip_atlas atlas = dip_atlas_create(renderer, &desc);
    uint64_t *words[] = {desc.reserved, frame.reserved, still.reserved};
    for (int i = 0; i < 3; i++) {
        *words[i] = 1;
        BAD_NEW(dip_atlas_create(renderer, &desc));
        *words[i] = 0;
    }
    BAD(dip_sprite_play(renderer, subject.sprite, (dip_animation){atlas, 0},
                        SPOILED(dip_playback, .speed = 1)));
    BAD_NEW(dip_tilemap_create(renderer, NULL, SPOILED(dip_tilemap_desc, .atlas = atlas)));
    dip_tilemap_desc tilemap = {.atlas = atlas, .grid = *SPOILED(dip_grid, .cell = {1, 1})};
    BAD_NEW(dip_tilemap_create(renderer, NULL, &tilemap));

    BAD(dip_set_file_reader(renderer, SPOILED(dip_file_reader, .read = read_nothing)));
    BAD_NEW(dip_font_load(renderer, "font", SPOILED(dip_font_desc, .index = 0)));
    BAD_NEW(dip_font_load_bitmap(renderer, "font", SPOILED(dip_font_desc, .index = 0)));
    if (TESTS_HAVE_MAPS)
        BAD_NEW(dip_map_load(renderer, "map", SPOILED(dip_map_desc, .order = 0)));
    dip_renderer_destroy(renderer);
}
END_TEST

static void draw_badly(dip_renderer *renderer, void *runs)
{
    BAD(dip_script_draw(renderer, SPOILED(dip_draw_desc, .tags = "")));
    BAD(dip_script_draw(renderer,
                        &(dip_draw_desc){.frustum = SPOILED(dip_frustum_desc, .matrix = {1})}));
    ++*(int *)runs;
}

START_TEST(scripts_hosts_and_settings_refuse_stray_bits)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 1, 1);
    int runs = 0;
    ASSERT_OK(renderer, dip_set_script(renderer, draw_badly, &runs));
    dip_paint(renderer, 1);
    ck_assert_int_eq(runs, 1);
    BAD(dip_use_pixels(renderer, SPOILED(dip_pixel_buffer, .age = 0)));
    BAD(dip_gl_use_context(renderer, SPOILED(dip_gl_destination, .context = 0)));
    BAD(dip_set_config(renderer, SPOILED(dip_config, .fps = 1)));
    dip_renderer_destroy(renderer);

    dip_config config = {0};
    const char *value = NULL;
    dip_command_line line = {.options = SPOILED(dip_option, .value = &value), .option_count = 1};
    ck_assert_int_eq(dip_config_load(&config, &line, NULL), DIP_ERROR_ARGUMENT);
    ck_assert_int_eq(dip_config_load(&config, SPOILED(dip_command_line, .argc = 0), NULL),
                     DIP_ERROR_ARGUMENT);
    ck_assert_ptr_null(dip_renderer_create(SPOILED(dip_renderer_desc, .max_steps = 1), NULL));
    ck_assert_int_eq(dip_run(SPOILED(dip_app_desc, .config.headless = true), 0, NULL), 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_scene_refuses_stray_bits);
    tcase_add_test(tests, nodes_atlases_and_files_refuse_stray_bits);
    tcase_add_test(tests, scripts_hosts_and_settings_refuse_stray_bits);
}
