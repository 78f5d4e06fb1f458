/* Calls past the stated limits are refused by name, within a second and 1 GiB. */
#include "core/assets/capped.h"
#include "support/fonts.h"
#include "support/scratch.h"

#include <stdlib.h>
#include <string.h>

static void assert_not_created(const dip_renderer *renderer, uint64_t id, const char *words)
{
    assert_refused(renderer, id ? DIP_OK : dip_last_error(renderer)->code, DIP_ERROR_LIMIT, words);
}

#define PAST_NEW(function, words, ...)                                                             \
    assert_not_created(renderer, function(renderer, __VA_ARGS__).id, words)

/* The lists are far shorter than is claimed, so nothing may be read from them first. */
START_TEST(a_count_or_a_size_past_its_limit_is_refused)
{
    Capped capped = capped_open();
    dip_renderer *renderer = capped.renderer;
    size_t excess = _i ? SIZE_MAX / 2 : 1;
    dip_size vast = {DIP_MAX_SIZE, _i ? INT32_MAX : DIP_MAX_SIZE + 1};
    const dip_vertex vertices[3] = {0};
    const dip_point points[2] = {{0, 0}, {1, 1}};
    PAST_NEW(dip_texture_create, "16384", &(dip_image){.size = vast});
    PAST_NEW(dip_target_create, "16384", vast);
    assert_refused(renderer, dip_set_logical_size(renderer, vast), DIP_ERROR_LIMIT, "16384");
    PAST_NEW(dip_texture_decode, "1073741824", "BM", DIP_MAX_IMAGE_BYTES + excess);
    PAST_NEW(dip_font_decode, "268435456", "true", DIP_MAX_FONT_BYTES + excess, NULL);
    PAST_NEW(
        dip_atlas_create, "1048576",
        &(dip_atlas_desc){.frames = &(dip_frame_desc){0}, .frame_count = DIP_MAX_FRAMES + excess});
    PAST_NEW(dip_atlas_create, "1048576",
             &(dip_atlas_desc){.animations = &(dip_animation_desc){0},
                               .animation_count = DIP_MAX_FRAMES + excess});
    PAST_NEW(dip_atlas_create, "1048576",
             &(dip_atlas_desc){.animations =
                                   &(dip_animation_desc){.steps = &(dip_animation_step){0},
                                                         .step_count = DIP_MAX_FRAMES + excess},
                               .animation_count = 1});
    PAST_NEW(dip_mesh_create, "16777216", NULL,
             &(dip_triangles){.vertices = vertices, .vertex_count = DIP_MAX_VERTICES + excess});
    PAST_NEW(dip_mesh_create, "16777216", NULL,
             &(dip_triangles){.vertices = vertices,
                              .vertex_count = 3,
                              .indices = &(uint32_t){0},
                              .index_count = DIP_MAX_VERTICES + excess});
    PAST_NEW(dip_shape_create, "65536", NULL,
             &(dip_shape){
                 .kind = DIP_SHAPE_LINE, .points = points, .point_count = DIP_MAX_POINTS + excess});
    PAST_NEW(dip_shape_create, "256", NULL,
             &(dip_shape){.gradient = &(dip_gradient){.to = {1, 1},
                                                      .stops = &(dip_gradient_stop){0},
                                                      .stop_count = DIP_MAX_STOPS + excess}});
    PAST_NEW(dip_material_create, "32",
             &(dip_material_desc){.constants = &(dip_constant){0},
                                  .constant_count = DIP_MAX_CONSTANTS + excess});
    PAST_NEW(dip_emitter_create, "16", NULL,
             &(dip_emitter_desc){.colors = &(dip_color){0},
                                 .color_count = DIP_MAX_PARTICLE_KEYS + excess});
    capped_close(capped);
}
END_TEST

START_TEST(a_step_a_cell_or_a_zoom_past_its_limit_is_refused)
{
    Capped capped = capped_open();
    dip_renderer *renderer = capped.renderer;
    dip_frame_desc frame = {.texture = rig_solid_texture(renderer, 1, 1, 0)};
    dip_atlas_desc desc = {.frames = &frame, .frame_count = 1};
    dip_tilemap_desc map = {.atlas = dip_atlas_create(renderer, &desc), .grid.cell = {1, 1}};
    dip_rect cells = {DIP_MAX_CELL, 0, 2, 1};
    assert_refused(
        renderer,
        dip_tilemap_set_tiles(renderer, dip_tilemap_create(renderer, NULL, &map), cells, NULL),
        DIP_ERROR_LIMIT, "the width");
    map.wrap.y = DIP_MAX_CELL + 1;
    PAST_NEW(dip_tilemap_create, "1000000000", NULL, &map);
    dip_animation_step step = {0, DIP_MAX_STEP_SECONDS + 1};
    desc.animations = &(dip_animation_desc){.steps = &step, .step_count = 1};
    desc.animation_count = 1;
    PAST_NEW(dip_atlas_create, "86400", &desc);
    assert_refused(renderer,
                   dip_view_zoom_about(renderer, dip_default_view(renderer), (dip_point){0, 0},
                                       DIP_MAX_FACTOR + 1),
                   DIP_ERROR_LIMIT, "1000000");
    capped_close(capped);
}
END_TEST

START_TEST(too_many_particles_are_refused)
{
    Capped capped = capped_open();
    dip_renderer *renderer = capped.renderer;
    PAST_NEW(dip_emitter_create, "4194304", NULL, &(dip_emitter_desc){.capacity = INT32_MAX});
    PAST_NEW(dip_emitter_create, "4194304", NULL,
             &(dip_emitter_desc){.rate = 1e6F, .warm_seconds = 1000, .life_seconds = {1000, 1000}});
    PAST_NEW(dip_emitter_create, "86400", NULL,
             &(dip_emitter_desc){.life_seconds = {1, DIP_MAX_LIFE_SECONDS + 1}});
    dip_node emitter = dip_emitter_create(renderer, NULL, &(dip_emitter_desc){0});
    assert_refused(renderer, dip_emitter_burst(renderer, emitter, INT32_MAX), DIP_ERROR_LIMIT,
                   "4194304");
    capped_close(capped);
}
END_TEST

START_TEST(too_much_text_and_too_many_fonts_are_refused)
{
    Capped capped = capped_open();
    dip_renderer *renderer = capped.renderer;
    dip_text_style style = {.font = pixel_font(renderer, NULL)};
    char *text = calloc((64 << 20) + 1, 1);
    PAST_NEW(dip_label_create, "1048576", NULL, memset(text, 'L', 64 << 20), &style);
    PAST_NEW(dip_material_create, "1048576",
             &(dip_material_desc){.shader = &(dip_shader){.glsl = text}});
    free(text);
    PAST_NEW(dip_label_create, "16384", NULL, "L",
             &(dip_text_style){.font = style.font, .size = DIP_MAX_TEXT_SIZE + 1});

    dip_font_desc desc = {.fallback = style.font};
    for (int i = 0; i < DIP_MAX_FALLBACKS; i++)
        desc.fallback = pixel_font(renderer, &desc);
    PAST_NEW(dip_font_load, "15", "font", &desc);
    for (int count = 1 + DIP_MAX_FALLBACKS; count < DIP_MAX_FONTS; count++)
        pixel_font(renderer, NULL);
    capped.start = own_seconds();
    PAST_NEW(dip_font_load, "the limit is 4096", "font", NULL);
    capped_close(capped);
}
END_TEST

/* Each shape is a picture of 4 MiB. Only drawing them shows their size, so this may take longer. */
START_TEST(a_frame_of_many_huge_gradients_is_drawn_within_the_cap)
{
    Capped capped = capped_open();
    dip_renderer *renderer = capped.renderer;
    ASSERT_OK(renderer, dip_set_logical_size(renderer, (dip_size){1024, 1024}));
    ASSERT_OK(renderer, dip_configure(renderer, "window", "1024x1024"));
    ASSERT_OK(renderer, dip_open_headless(renderer));
    const dip_gradient_stop stops[] = {{0, {255, 0, 0, 255}}, {1, {0, 0, 255, 128}}};
    for (int i = 0; i < 300; i++) {
        dip_gradient gradient = {.to = {1000, 500 + i}, .stops = stops, .stop_count = 2};
        dip_shape shape = {.box = {0, 0, 1024, 1024}, .gradient = &gradient};
        must_exist(renderer, dip_shape_create(renderer, NULL, &shape).id);
    }
    ASSERT_OK(renderer, dip_paint(renderer, 0));
    dip_renderer_destroy(renderer);
}
END_TEST

static uint64_t add_texture(dip_renderer *renderer)
{
    return dip_texture_create(renderer, &(dip_image){.size = {1, 1}}).id;
}

static uint64_t add_atlas(dip_renderer *renderer)
{
    return dip_atlas_create(renderer,
                            &(dip_atlas_desc){.frames = &(dip_frame_desc){0}, .frame_count = 1})
        .id;
}

static void draw_nothing(dip_renderer *renderer, void *user)
{
    (void)renderer, (void)user;
}

static uint64_t add_hook(dip_renderer *renderer)
{
    return dip_hook_create(renderer, &(dip_hook_desc){.canvas = draw_nothing}).id;
}

static const struct {
    uint64_t (*add)(dip_renderer *renderer);
    int32_t limit;
    const char *words;
} crowds[] = {{add_texture, DIP_MAX_TEXTURES, "texture: the limit is 1048576"},
              {add_atlas, DIP_MAX_ATLASES, "atlas: the limit is 65536"},
              {add_hook, DIP_MAX_HOOKS, "the limit is 256"}};

START_TEST(one_too_many_of_a_kind_is_refused)
{
    Capped capped = capped_open();
    int32_t count = 0;
    while (count < crowds[_i].limit && crowds[_i].add(capped.renderer))
        count++;
    ck_assert_int_eq(count, crowds[_i].limit);
    capped.start = own_seconds();
    assert_not_created(capped.renderer, crowds[_i].add(capped.renderer), crowds[_i].words);
    capped_close(capped);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, one_too_many_of_a_kind_is_refused, 0,
                        sizeof crowds / sizeof *crowds);
    tcase_add_loop_test(tests, a_count_or_a_size_past_its_limit_is_refused, 0, 2);
    tcase_add_test(tests, a_frame_of_many_huge_gradients_is_drawn_within_the_cap);
    tcase_add_test(tests, a_step_a_cell_or_a_zoom_past_its_limit_is_refused);
    tcase_add_test(tests, too_many_particles_are_refused);
    tcase_add_test(tests, too_much_text_and_too_many_fonts_are_refused);
}
