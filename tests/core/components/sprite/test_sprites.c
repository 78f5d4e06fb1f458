/* What each property of a sprite does to the picture. */
#include "support/mosaic.h"

START_TEST(a_sprite_moves_hides_and_goes_without_a_trace)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 4, 2);
    dip_sprite sprite = mosaic_sprite(renderer, "RG|BY", (dip_sprite_desc){.hidden = true});
    ASSERT_SHOWS(renderer, "....|....");
    ASSERT_OK(renderer, dip_sprite_set_visible(renderer, sprite, true));
    ASSERT_SHOWS(renderer, "RG..|BY..");
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, (dip_point){3, -1}));
    ASSERT_SHOWS(renderer, "...B|....");
    ASSERT_OK(renderer, dip_sprite_set_visible(renderer, sprite, false));
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, (dip_point){-1, 1}));
    ASSERT_SHOWS(renderer, "....|....");
    ASSERT_OK(renderer, dip_sprite_set_visible(renderer, sprite, true));
    ASSERT_SHOWS(renderer, "....|G...");
    ASSERT_OK(renderer, dip_sprite_destroy(renderer, sprite));
    ASSERT_SHOWS(renderer, "....|....");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_frame_picks_texels_and_all_zero_means_the_whole_texture)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 3, 2);
    dip_sprite sprite =
        mosaic_sprite(renderer, "RGB|CMY", (dip_sprite_desc){.frame = {1, 1, 2, 1}});
    ASSERT_SHOWS(renderer, "MY.|...");
    ASSERT_OK(renderer, dip_sprite_set_frame(renderer, sprite, (dip_rect){2, 0, 1, 2}));
    ASSERT_SHOWS(renderer, "B..|Y..");
    ASSERT_OK(renderer, dip_sprite_set_frame(renderer, sprite, (dip_rect){0}));
    ASSERT_SHOWS(renderer, "RGB|CMY");
    ASSERT_OK(renderer, dip_sprite_set_texture(renderer, sprite, mosaic_texture(renderer, "WR"),
                                               (dip_rect){0}));
    ASSERT_SHOWS(renderer, "WR.|...");
    ASSERT_OK(renderer, dip_sprite_set_texture(renderer, sprite, mosaic_texture(renderer, "GBC"),
                                               (dip_rect){0, 0, 2, 1}));
    ASSERT_SHOWS(renderer, "GB.|...");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_pivot_is_put_at_the_position_even_from_outside_the_frame)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 5, 3);
    dip_sprite sprite = mosaic_sprite(
        renderer, "WWWW|WRGW|WBYW",
        (dip_sprite_desc){.frame = {1, 1, 2, 2}, .position = {2, 2}, .pivot = {0.5F, 1}});
    ASSERT_SHOWS(renderer, ".RG..|.BY..|.....");
    ASSERT_OK(renderer, dip_sprite_set_pivot(renderer, sprite, (dip_vec2){-0.5F, 0.5F}));
    ASSERT_SHOWS(renderer, ".....|...RG|...BY");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_flip_mirrors_in_place_and_a_negative_scale_about_the_pivot)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 4, 2);
    dip_sprite sprite =
        mosaic_sprite(renderer, "RG|BY", (dip_sprite_desc){.position = {2, 0}, .flip = DIP_FLIP_X});
    ASSERT_SHOWS(renderer, "..GR|..YB");
    ASSERT_OK(renderer, dip_sprite_set_flip(renderer, sprite, DIP_FLIP_Y));
    ASSERT_SHOWS(renderer, "..BY|..RG");
    ASSERT_OK(renderer, dip_sprite_set_flip(renderer, sprite, DIP_FLIP_XY));
    ASSERT_SHOWS(renderer, "..YB|..GR");
    ASSERT_OK(renderer, dip_sprite_set_flip(renderer, sprite, DIP_FLIP_NONE));
    ASSERT_OK(renderer, dip_sprite_set_scale(renderer, sprite, (dip_vec2){-1, 1}));
    ASSERT_SHOWS(renderer, "GR..|YB..");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(scale_stretches_each_axis_about_the_pivot_and_zero_draws_nothing)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 6, 2);
    dip_sprite sprite = mosaic_sprite(
        renderer, "RG",
        (dip_sprite_desc){.position = {3, 0}, .pivot = {0.5F, 0}, .scale = &(dip_vec2){3, 1}});
    ASSERT_SHOWS(renderer, "RRRGGG|......");
    ASSERT_OK(renderer, dip_sprite_set_scale(renderer, sprite, (dip_vec2){1, 2}));
    ASSERT_SHOWS(renderer, "..RG..|..RG..");
    ASSERT_OK(renderer, dip_sprite_set_scale(renderer, sprite, (dip_vec2){0, 2}));
    ASSERT_SHOWS(renderer, "......|......");
    ASSERT_OK(renderer,
              dip_sprite_set_scale(renderer, sprite, (dip_vec2){DIP_MAX_FACTOR, DIP_MAX_FACTOR}));
    ASSERT_SHOWS(renderer, "RRRGGG|RRRGGG");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(rotation_is_clockwise_about_the_pivot_and_follows_the_flip_and_the_scale)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 4, 4);
    dip_sprite sprite = mosaic_sprite(
        renderer, "RG", (dip_sprite_desc){.position = {2, 2}, .rotation_degrees = 90});
    ASSERT_SHOWS(renderer, "....|....|.R..|.G..");
    ASSERT_OK(renderer, dip_sprite_set_rotation(renderer, sprite, 180));
    ASSERT_SHOWS(renderer, "....|GR..|....|....");
    ASSERT_OK(renderer, dip_sprite_set_rotation(renderer, sprite, -90 - 3600));
    ASSERT_SHOWS(renderer, "..G.|..R.|....|....");
    ASSERT_OK(renderer, dip_sprite_set_flip(renderer, sprite, DIP_FLIP_X));
    ASSERT_OK(renderer, dip_sprite_set_scale(renderer, sprite, (dip_vec2){1, 2}));
    ASSERT_SHOWS(renderer, "..RR|..GG|....|....");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(tint_multiplies_the_texels_and_its_alpha_fades_them_like_opacity)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 3, 1);
    dip_sprite sprite =
        mosaic_sprite(renderer, "WYB", (dip_sprite_desc){.tint = &(dip_color){0, 255, 255, 255}});
    ASSERT_SHOWS(renderer, "CGB");
    ASSERT_OK(renderer, dip_sprite_set_tint(renderer, sprite, (dip_color){255, 255, 0, 128}));
    ASSERT_SHOWS(renderer, "yy.");
    ASSERT_OK(renderer, dip_sprite_set_tint(renderer, sprite, (dip_color){0}));
    ASSERT_SHOWS(renderer, "...");

    /* An alpha of 0.8 x 0.5 over blue. */
    ASSERT_OK(renderer, dip_set_clear_color(renderer, mosaic_color('B')));
    ASSERT_OK(renderer, dip_sprite_set_tint(renderer, sprite, (dip_color){200, 100, 0, 204}));
    ASSERT_OK(renderer, dip_sprite_set_opacity(renderer, sprite, 0.5F));
    assert_blended(renderer, 0, 0, OPAQUE(80, 40, 153), 1);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(opacity_may_start_at_zero_and_is_clamped)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 2, 1);
    dip_sprite sprite = mosaic_sprite(renderer, "RG", (dip_sprite_desc){.opacity = &(float){0}});
    ASSERT_SHOWS(renderer, "..");
    ASSERT_OK(renderer, dip_sprite_set_opacity(renderer, sprite, 0.5F));
    ASSERT_SHOWS(renderer, "rg");
    ASSERT_OK(renderer, dip_sprite_set_opacity(renderer, sprite, 1e30F));
    ASSERT_SHOWS(renderer, "RG");
    ASSERT_OK(renderer, dip_sprite_set_opacity(renderer, sprite, -1));
    ASSERT_SHOWS(renderer, "..");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_sprite_changes_its_z_layer_and_material)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 3, 1);
    dip_layer beneath = mosaic_layer(renderer, (dip_layer_desc){.order = -1, .offset = {1, 0}});
    dip_sprite sprite = mosaic_sprite(renderer, "RR", (dip_sprite_desc){0});
    mosaic_sprite(renderer, "_G", (dip_sprite_desc){0});
    ASSERT_SHOWS(renderer, "RG.");
    ASSERT_OK(renderer, dip_sprite_set_z(renderer, sprite, 0.5F));
    ASSERT_SHOWS(renderer, "RR.");
    dip_material glow = mosaic_material(renderer, (dip_material_desc){.blend = DIP_BLEND_ADD});
    ASSERT_OK(renderer, dip_sprite_set_material(renderer, sprite, glow));
    ASSERT_SHOWS(renderer, "RY.");
    ASSERT_OK(renderer, dip_sprite_set_layer(renderer, sprite, beneath));
    ASSERT_SHOWS(renderer, ".GR");

    ASSERT_OK(renderer, dip_sprite_set_visible(renderer, sprite, false));
    ASSERT_OK(renderer, dip_sprite_set_layer(renderer, sprite, dip_default_layer(renderer)));
    ASSERT_SHOWS(renderer, ".G.");
    dip_renderer_destroy(renderer);
}
END_TEST

static dip_sprite_desc unusual_sprite(dip_renderer *renderer)
{
    static const dip_vec2 scale = {8, -9};
    static const dip_color tint = {10, 20, 30, 240};
    static const float opacity = 0.75F;
    return (dip_sprite_desc){
        .texture = mosaic_texture(renderer, "RGB|CMY"),
        .frame = {1, 0, 2, 1},
        .layer = mosaic_layer(renderer, (dip_layer_desc){0}),
        .material = mosaic_material(renderer, (dip_material_desc){0}),
        .position = {30.1, 20.2},
        .pivot = {0.25F, 0.5F},
        .scale = &scale,
        .rotation_degrees = 400,
        .flip = DIP_FLIP_Y,
        .tint = &tint,
        .opacity = &opacity,
        .z = -6,
        .user = UINT64_MAX - 1,
    };
}

static void set_everything(dip_renderer *renderer, dip_sprite sprite, const dip_sprite_desc *desc)
{
    ASSERT_OK(renderer, dip_sprite_set_texture(renderer, sprite, desc->texture, desc->frame));
    ASSERT_OK(renderer, dip_sprite_set_frame(renderer, sprite, desc->frame));
    ASSERT_OK(renderer, dip_sprite_set_layer(renderer, sprite, desc->layer));
    ASSERT_OK(renderer, dip_sprite_set_material(renderer, sprite, desc->material));
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, desc->position));
    ASSERT_OK(renderer, dip_sprite_set_pivot(renderer, sprite, desc->pivot));
    ASSERT_OK(renderer, dip_sprite_set_scale(renderer, sprite, *desc->scale));
    ASSERT_OK(renderer, dip_sprite_set_rotation(renderer, sprite, desc->rotation_degrees));
    ASSERT_OK(renderer, dip_sprite_set_flip(renderer, sprite, desc->flip));
    ASSERT_OK(renderer, dip_sprite_set_tint(renderer, sprite, *desc->tint));
    ASSERT_OK(renderer, dip_sprite_set_opacity(renderer, sprite, *desc->opacity));
    ASSERT_OK(renderer, dip_sprite_set_z(renderer, sprite, desc->z));
    ASSERT_OK(renderer, dip_sprite_set_visible(renderer, sprite, !desc->hidden));
    ASSERT_OK(renderer, dip_sprite_set_user(renderer, sprite, desc->user));
}

static void assert_reads_back(dip_renderer *renderer, dip_sprite sprite,
                              const dip_sprite_desc *desc)
{
    dip_sprite_info info;
    ASSERT_OK(renderer, dip_sprite_get(renderer, sprite, &info));
    ck_assert(info.texture.id == desc->texture.id && info.material.id == desc->material.id);
    ck_assert(info.layer.id == desc->layer.id && info.z == desc->z);
    ck_assert_mem_eq(&info.frame, &desc->frame, sizeof info.frame);
    ck_assert(info.position.x == desc->position.x && info.position.y == desc->position.y);
    ck_assert(info.pivot.x == desc->pivot.x && info.pivot.y == desc->pivot.y);
    ck_assert(info.scale.x == desc->scale->x && info.scale.y == desc->scale->y);
    ck_assert(info.rotation_degrees == desc->rotation_degrees && info.flip == desc->flip);
    ck_assert_mem_eq(&info.tint, desc->tint, sizeof info.tint);
    ck_assert(info.opacity == *desc->opacity && info.visible == !desc->hidden);
    ck_assert_uint_eq(info.user, desc->user);
}

START_TEST(a_sprite_reads_back_its_defaults_its_descriptor_and_its_setters)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    dip_sprite_desc defaults = {
        .texture = mosaic_texture(renderer, "RG"),
        .frame = {0, 0, 2, 1},
        .layer = dip_default_layer(renderer),
        .material = dip_default_material(renderer),
        .scale = &(dip_vec2){1, 1},
        .tint = &(dip_color){255, 255, 255, 255},
        .opacity = &(float){1},
    };
    dip_sprite sprite = rig_sprite(renderer, (dip_sprite_desc){.texture = defaults.texture});
    assert_reads_back(renderer, sprite, &defaults);

    dip_sprite_desc desc = unusual_sprite(renderer);
    desc.hidden = true;
    assert_reads_back(renderer, rig_sprite(renderer, desc), &desc);
    set_everything(renderer, sprite, &desc);
    assert_reads_back(renderer, sprite, &desc);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(setting_what_a_sprite_already_has_repaints_nothing)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 64, 64);
    dip_sprite_desc desc = unusual_sprite(renderer);
    dip_sprite sprite = rig_sprite(renderer, desc);
    rig_paint(renderer);
    desc.user = 7;
    set_everything(renderer, sprite, &desc);
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    desc.flip = DIP_FLIP_X;
    set_everything(renderer, sprite, &desc);
    ck_assert_uint_gt(rig_repaint(renderer), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_sprite_moves_hides_and_goes_without_a_trace);
    ADD_ON_BOTH_BACKENDS(tests, a_frame_picks_texels_and_all_zero_means_the_whole_texture);
    ADD_ON_BOTH_BACKENDS(tests, the_pivot_is_put_at_the_position_even_from_outside_the_frame);
    ADD_ON_BOTH_BACKENDS(tests, a_flip_mirrors_in_place_and_a_negative_scale_about_the_pivot);
    ADD_ON_BOTH_BACKENDS(tests, scale_stretches_each_axis_about_the_pivot_and_zero_draws_nothing);
    ADD_ON_BOTH_BACKENDS(tests,
                         rotation_is_clockwise_about_the_pivot_and_follows_the_flip_and_the_scale);
    ADD_ON_BOTH_BACKENDS(tests, tint_multiplies_the_texels_and_its_alpha_fades_them_like_opacity);
    ADD_ON_BOTH_BACKENDS(tests, opacity_may_start_at_zero_and_is_clamped);
    ADD_ON_BOTH_BACKENDS(tests, a_sprite_changes_its_z_layer_and_material);
    tcase_add_test(tests, a_sprite_reads_back_its_defaults_its_descriptor_and_its_setters);
    tcase_add_test(tests, setting_what_a_sprite_already_has_repaints_nothing);
}
