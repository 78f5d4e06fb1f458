/* Panels: nine slices, and repeats. */
#include "core/base/geometry.h"
#include "core/base/memory.h"
#include "support/mosaic.h"
#include "support/random.h"

static dip_node add_panel(dip_renderer *renderer, dip_node_desc node, dip_panel panel)
{
    return (dip_node){must_exist(renderer, dip_panel_create(renderer, &node, &panel).id)};
}

START_TEST(corners_keep_their_size_and_the_rest_stretches_or_repeats)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 7, 4);
    dip_panel panel = {.texture = mosaic_texture(renderer, "MRYCG|MrWwg|MBycM"),
                       .frame = {1, 0, 4, 3},
                       .box = {0, 0, 6, 4},
                       .border = {1, 1, 1, 1}};
    dip_node node = add_panel(renderer, (dip_node_desc){0}, panel);
    ASSERT_SHOWS(renderer, "RYYCCG.|rWWwwg.|rWWwwg.|ByyccM.");
    panel.tiled = true;
    panel.box.width = 7;
    ASSERT_OK(renderer, dip_panel_set(renderer, node, &panel));
    ASSERT_SHOWS(renderer, "RYCYCYG|rWwWwWg|rWwWwWg|BycycyM");
    panel.scroll.x = -1001;
    ASSERT_OK(renderer, dip_panel_set(renderer, node, &panel));
    ASSERT_SHOWS(renderer, "RCYCYCG|rwWwWwg|rwWwWwg|BcycycM");
    panel.texel_size = 3;
    panel.box = (dip_box){4, 2, -4, -2};
    ASSERT_OK(renderer, dip_panel_set(renderer, node, &panel));
    ASSERT_SHOWS(renderer, "RRGG...|BBMM...|.......|.......");
    ASSERT_OK(renderer, dip_node_set_position(renderer, node, (dip_point){2, 0}));
    ASSERT_OK(renderer, dip_node_set_rotation(renderer, node, 90));
    ASSERT_SHOWS(renderer, "BR.....|BR.....|MG.....|MG.....");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_trimmed_frame_is_sliced_as_the_whole_picture)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 8, 1);
    dip_frame_desc frame = {.texture = mosaic_texture(renderer, "RGB"),
                            .rect = {0, 0, 3, 1},
                            .size = {7, 1},
                            .trim_x = 3};
    dip_atlas atlas =
        dip_atlas_create(renderer, &(dip_atlas_desc){.frames = &frame, .frame_count = 1});
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer,
              dip_canvas_panel(renderer, &(dip_panel){.atlas_frame = {atlas, 0},
                                                      .box = {0, 0, 8, 1},
                                                      .border = {.left = 4, .right = 2}}));
    ASSERT_OK(renderer, dip_atlas_destroy(renderer, atlas));
    ASSERT_SHOWS(renderer, "...RGGB.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(slices_and_repeats_cover_each_pixel_once_under_any_camera)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, 60, 60);
    Random random = {test_seed(2)};
    dip_texture glass = rig_solid_texture(renderer, 9, 9, 0x80808080);
    add_panel(renderer, (dip_node_desc){0},
              (dip_panel){.texture = glass,
                          .box = {-400, -400, 800, 800},
                          .border = {3, 3, 3, 3},
                          .texel_size = 130});
    add_panel(renderer, (dip_node_desc){0},
              (dip_panel){.texture = glass, .box = {1e4, -1e4, 2e4, 2e4}, .tiled = true});
    for (int round = 0; round < 60; round++) {
        mosaic_look(renderer,
                    (dip_camera){.position = {random_real(&random, -9, 9) + round % 2 * 2e4,
                                              random_real(&random, -9, 9)},
                                 .anchor = {0.5F, 0.5F},
                                 .zoom = random_real(&random, 0.15, 3),
                                 .rotation_degrees = round % 3 ? random_real(&random, 0, 360) : 0});
        Picture picture = rig_render(renderer);
        ck_assert_uint_eq(picture_count(&picture, OPAQUE(128, 128, 128)), 60 * 60);
        picture_free(&picture);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

/* The corner of a panel that is `side` long, and ends at `end`. */
static Picture turned_corner(dip_backend backend, double side, double end)
{
    dip_renderer *renderer = mosaic_open(backend, 40, 40);
    add_panel(renderer, (dip_node_desc){0},
              (dip_panel){.texture = mosaic_texture(renderer, "RGW|BYW|WWM"),
                          .box = {end - side, end - side, side, side},
                          .border = {0, 0, 1, 1},
                          .texel_size = 4,
                          .tiled = true});
    mosaic_look(renderer, (dip_camera){.position = {end - 30, end - 20}, .rotation_degrees = 20});
    Picture picture = rig_render(renderer);
    dip_renderer_destroy(renderer);
    return picture;
}

START_TEST(a_turned_panel_is_the_same_however_large_or_far)
{
    Picture pictures[] = {turned_corner((dip_backend)_i, 80, 0),
                          turned_corner((dip_backend)_i, 8e8, 4e8),
                          turned_corner((dip_backend)_i, 80, 1e9)};
    assert_pictures_match(&pictures[0], &pictures[1], 0);
    assert_pictures_match(&pictures[0], &pictures[2], 0);
    for (int i = 0; i < 3; i++)
        picture_free(&pictures[i]);
}
END_TEST

enum {
    PATTERN = 24, /* Its first quarter is black or trimmed away, so its mean is 191. */
    STRIPE = PATTERN / 4
};

typedef enum PatternSource {
    PATTERN_TEXTURE,
    PATTERN_TRIMMED,
    PATTERN_TARGET,
    PATTERN_SOURCES
} PatternSource;

typedef struct Pattern {
    dip_texture art, target;
} Pattern;

static void draw_pattern_on_target(dip_renderer *renderer, void *user)
{
    const Pattern *pattern = user;
    ASSERT_OK(renderer, dip_script_use_target(renderer, pattern->target));
    ASSERT_OK(renderer, dip_canvas_image(renderer, &(dip_stamp){.texture = pattern->art}));
    ASSERT_OK(renderer, dip_script_use_target(renderer, (dip_texture){0}));
    ASSERT_OK(renderer, dip_script_default(renderer));
}

/* Red has the stripe across, and green has it down. A trimmed pattern is clear in the first. */
static dip_panel striped_panel(dip_renderer *renderer, PatternSource source, Pattern *pattern)
{
    Pixel texels[PATTERN * PATTERN];
    for (int i = 0; i < PATTERN * PATTERN; i++)
        texels[i] = OPAQUE(i % PATTERN < STRIPE ? 0 : 255, i / PATTERN < STRIPE ? 0 : 255, 0);
    pattern->art = rig_texture(renderer, PATTERN, PATTERN, texels);
    dip_panel panel = {.box = {-48000, -48000, 96000, 96000}, .tiled = true};
    if (source == PATTERN_TRIMMED) {
        dip_frame_desc frame = {.texture = pattern->art,
                                .rect = {STRIPE, 0, PATTERN - STRIPE, PATTERN},
                                .size = {PATTERN, PATTERN},
                                .trim_x = STRIPE};
        panel.atlas_frame.atlas =
            dip_atlas_create(renderer, &(dip_atlas_desc){.frames = &frame, .frame_count = 1});
    } else if (source == PATTERN_TARGET) {
        panel.texture = pattern->target = dip_target_create(renderer, (dip_size){PATTERN, PATTERN});
        ASSERT_OK(renderer, dip_set_script(renderer, draw_pattern_on_target, pattern));
    } else {
        panel.texture = pattern->art;
    }
    return panel;
}

static void assert_channel_is_flat(const Picture *picture, int channel, int32_t level)
{
    int32_t worst = 0;
    for (int32_t i = 0; i < picture->size.width * picture->size.height; i++)
        worst = max_int(worst, abs((int32_t)pixel_channel(picture->pixels[i], channel) - level));
    ck_assert_int_le(worst, 2);
}

START_TEST(repeats_under_two_pixels_show_the_mean_of_the_pattern)
{
    static const float scales[] = {1 / 12.1F, 1 / 24.0F, 1 / 500.0F};
    for (PatternSource source = 0; source < PATTERN_SOURCES; source++) {
        dip_renderer *renderer = rig_open(THIS_BACKEND, 48, 48);
        Pattern pattern;
        dip_node node =
            add_panel(renderer, (dip_node_desc){0}, striped_panel(renderer, source, &pattern));
        for (size_t i = 0; i < COUNT_OF(scales) * 4; i++) {
            float scale = scales[i / 4];
            ASSERT_OK(renderer,
                      dip_material_set_sampler(renderer, dip_default_material(renderer),
                                               i & 1 ? DIP_SAMPLER_NEAREST : DIP_SAMPLER_LINEAR));
            ASSERT_OK(renderer, dip_node_set_rotation(renderer, node, i & 2 ? 30 : 0));
            ASSERT_OK(renderer, dip_node_set_scale(renderer, node, (dip_vec2){scale, scale}));
            Picture picture = rig_render(renderer);
            assert_channel_is_flat(&picture, 0, 191);
            assert_channel_is_flat(&picture, 1, source == PATTERN_TRIMMED ? 143 : 191);
            picture_free(&picture);
        }

        /* The other axis keeps its pattern. */
        ASSERT_OK(renderer, dip_node_set_rotation(renderer, node, 0));
        ASSERT_OK(renderer, dip_node_set_scale(renderer, node, (dip_vec2){scales[0], 1}));
        Picture picture = rig_render(renderer);
        assert_channel_is_flat(&picture, 0, 191);
        for (int32_t y = 0; y < 48; y++)
            ck_assert_int_eq(pixel_channel(picture_at(&picture, 9, y), 1) == 0,
                             y % PATTERN < STRIPE);
        picture_free(&picture);
        dip_renderer_destroy(renderer);
    }
}
END_TEST

START_TEST(borders_stay_as_they_are_beside_repeats_that_are_averaged)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 6, 1);
    dip_texture texture = mosaic_texture(renderer, "RRRRW.GGGB");
    add_panel(renderer, (dip_node_desc){0},
              (dip_panel){.texture = texture,
                          .box = {0, 0, 6, 1},
                          .border = {.left = 4, .right = 4},
                          .texel_size = 0.25F,
                          .tiled = true});
    ASSERT_SHOWS(renderer, "RwwwwG");
    ASSERT_OK(renderer, dip_texture_update(
                            renderer, texture, 4, 0,
                            &(dip_image){.size = {1, 1}, .pixels = &(Pixel){OPAQUE(255, 255, 0)}}));
    ASSERT_SHOWS(renderer, "RyyyyG");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(borders_that_leave_no_middle_are_refused)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 2, 1);
    dip_panel panel = {.texture = mosaic_texture(renderer, "RG"), .box = {0, 0, 2, 1}};
    dip_node node = add_panel(renderer, (dip_node_desc){.user = 5}, panel);
    panel.border.left = 2;
    assert_refused(renderer, dip_panel_set(renderer, node, &panel), DIP_ERROR_ARGUMENT,
                   "left and right");
    panel.border.left = 0;
    panel.border.bottom = -1;
    assert_refused(renderer, dip_panel_set(renderer, node, &panel), DIP_ERROR_ARGUMENT,
                   "top and bottom");
    ASSERT_SHOWS(renderer, "RG");
    dip_hit hit;
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){1, 0},
                                 &(dip_pick_desc){.mode = DIP_PICK_ALPHA}, &hit));
    ck_assert_uint_eq(hit.node.id, node.id);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, corners_keep_their_size_and_the_rest_stretches_or_repeats);
    ADD_ON_BOTH_BACKENDS(tests, a_trimmed_frame_is_sliced_as_the_whole_picture);
    ADD_ON_BOTH_BACKENDS(tests, slices_and_repeats_cover_each_pixel_once_under_any_camera);
    ADD_ON_BOTH_BACKENDS(tests, a_turned_panel_is_the_same_however_large_or_far);
    ADD_ON_BOTH_BACKENDS(tests, repeats_under_two_pixels_show_the_mean_of_the_pattern);
    ADD_ON_BOTH_BACKENDS(tests, borders_stay_as_they_are_beside_repeats_that_are_averaged);
    tcase_add_test(tests, borders_that_leave_no_middle_are_refused);
}
